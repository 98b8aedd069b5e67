// What pendu and the duel share: which game is on the screen, and keeping up with other tabs.

import { ignoreFailure } from "../api.js";
import { onReturn } from "../clock.js";
import { enable, html, setText } from "../dom.js";
import { lineOf } from "../line.js";
import { ask } from "../notices.js";
import { room } from "../room.js";
import { thisTab } from "../storage.js";

/** The mood of a game's ending. One that the server closed is no fault of its player's. */
export function moodOf({ status, closed_by }) {
  return closed_by ? "" : { won: "good", lost: "bad", abandoned: "bad" }[status];
}

export class Sitting {
  /** Undefined until the player has begun a game. */
  game;
  /** Says why no game can be started. */
  notice = html("p", { class: "advice" });
  #context;
  #name;
  #path;
  #view;

  /** `name` is the game's, and `path` is "pendu/games" or "rpg/battles". */
  constructor(context, name, path) {
    this.#context = context;
    this.#name = name;
    this.#path = path;
  }

  /** `draw(game, before)` and `greet(game)` present a game, and `show(answer)` a move's result. */
  async open({ stall, start, draw, greet, show }) {
    const { player, signal } = this.#context;
    this.#view = { stall, start, draw, greet };
    const reread = (options) => this.#reread(options);
    const catchUp = () => stall.isBusy || reread({ quiet: true }).catch(ignoreFailure);
    this.#join(await this.#find());
    this.line = lineOf(player, this.#name).attend({ stall, signal, show, reread });
    onReturn(catchUp, signal);
    player.addEventListener("change", () => this.#offerStart(), { signal });
  }

  can(action) {
    return this.game?.actions.includes(action) ?? false;
  }

  /** Gives a move with the version on the screen: the server refuses one that is out of date. */
  move(name, label, body) {
    const { id, version } = this.game;
    return { path: `${this.#path}/${id}/${name}`, body: { ...body, version }, label };
  }

  display(game) {
    const before = this.game;
    if (game && game.id === before?.id && game.version < before.version) return;
    this.game = game;
    thisTab.set(`#${this.#path}`, game?.id);
    this.#view.draw(game, before);
    this.#offerStart();
    if (game?.status !== "playing" && before?.status === "playing") {
      // Not on a button: one more Enter would wipe the verdict.
      this.#view.stall.speech.focus({ preventScroll: true });
    }
    if (game?.id !== before?.id && room.season.games_each) this.#context.player.refreshQuietly();
  }

  /** Starts a game, unless another tab has a game in play, or a win to go on from. */
  start() {
    this.line.play(async () => {
      const other = await this.#find({ prefersPlaying: true });
      const isNews = other && other.id !== this.game?.id;
      if (other?.status !== "playing" && !(isNews && other.actions.includes("next"))) {
        return { path: this.#path, label: "nouvelle partie" };
      }
      this.#join(other);
    });
  }

  async giveUp(wording) {
    const { id } = this.game;
    const isSure = await ask({
      question: "Abandonner la partie ?",
      consequence: "Elle comptera comme perdue.",
      no: "Non, je continue",
      yes: "Oui, j’abandonne",
      ...wording,
    });
    const isStillOn = () => this.game.id === id && this.game.status === "playing";
    if (isSure) this.line.enqueue("forfeit", () => isStillOn() && this.move("forfeit", "abandon"));
  }

  async #reread(options) {
    const before = this.game;
    const found = await this.#find(options);
    const state = (game) => String([game?.id, game?.version, game?.actions]);
    // A move that was answered meanwhile is newer than this read.
    if (this.game === before && state(found) !== state(before)) this.#join(found);
  }

  #join(game) {
    this.display(game);
    this.#view.greet(game);
  }

  /** Finds this tab's game if it is in play or the latest, else the best in play, else the last. */
  async #find({ prefersPlaying = false, quiet = false } = {}) {
    const read = (path, query) => this.#context.get(path, query, { quiet });
    const [{ items: playing }, { items: newest }] = await Promise.all([
      read(this.#path, { status: "playing" }),
      read(this.#path, { limit: 1 }),
    ]);
    const latest = newest.filter(({ season }) => season === room.season.number);
    const ownId = thisTab.get(`#${this.#path}`);
    const own = [...playing, ...(prefersPlaying ? [] : latest)].find(({ id }) => id === ownId);
    const [best] = playing.sort((a, b) => (b.level ?? 0) - (a.level ?? 0));
    if (own || best || !ownId || ownId === latest[0]?.id) return own ?? best ?? latest[0];
    const ended = await read(`${this.#path}/${ownId}`).catch(ignoreFailure);
    return ended?.actions.includes("next") ? ended : latest[0];
  }

  #offerStart() {
    const left = this.#context.player.profile.games_left?.[this.#path.split("/")[0]];
    const isPlaying = this.game?.status === "playing";
    const obstacle = left === 0 && !isPlaying ? "Vous avez joué toutes vos parties." : "";
    setText(this.notice, obstacle);
    this.#view.start.hidden = isPlaying;
    enable(this.#view.start, !obstacle);
  }
}
