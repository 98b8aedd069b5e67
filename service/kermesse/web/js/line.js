// The moves of one player at one stall, one at a time. A move is data, { path, body, label }, and
// belongs to the player and not to the view: its answer goes to that stall if it is on the screen
// by then, and to a notice if it is not. It is only ever sent under the terms on which it was made.

import { ApiError, ignoreFailure, request } from "./api.js";
import { GAMES } from "./catalogue.js";
import { euros } from "./french.js";
import { dismiss, dismissPassing, notify, showFailure, showTrouble } from "./notices.js";
import { refusalOf, resultOf } from "./results.js";
import { room } from "./room.js";
import { UnsettledMove } from "./unsettled.js";

const TITLES = { ...GAMES, refill: { title: "Recharge" } };
const ONE_AT_A_TIME = "Un coup à la fois";
const LEFT_BEHIND = "Vos coups en attente n’ont pas été joués.";

const linesByPlayer = new WeakMap();

/** `name` is a game's, or "refill". */
export function lineOf(player, name) {
  return linesByPlayer.get(player)[name];
}

/** Opens a player's lines, each of which shows the move that a reload may have cut short. */
export function openLines(player) {
  const lines = Object.keys(TITLES).map((name) => [name, new Line(player, name)]);
  linesByPlayer.set(player, Object.fromEntries(lines));
}

class Line {
  #player;
  #title;
  #unsettled;
  #view = null;
  #queue = new Map();
  #running = null;

  constructor(player, name) {
    this.#player = player;
    this.#title = TITLES[name].title;
    this.#unsettled = new UnsettledMove(player, name, this.#title, () => this.#start());
    const review = () => this.#running || this.#unsettled.review();
    room.addEventListener("change", review, { signal: player.signal });
    review();
  }

  /**
   * Until `signal` ends, `show(answer)` presents results, and `reread()` catches the stall up.
   * An answer gains `aside`, which tells those who cannot see the header their new balance.
   */
  attend({ stall, signal, show, reread = async () => {} }) {
    if (signal.aborted) return this;
    this.#view = { stall, show, reread };
    signal.addEventListener("abort", () => (this.#view = null));
    if (this.#running) stall.busyDuring(this.#running);
    return this;
  }

  /** Ends once the move under way, if any, has been shown and counted in the balance. */
  async idle() {
    await this.#running;
  }

  /** Plays a move, unless one is under way. `choose` gives the move, or nothing to pass. */
  play(choose) {
    if (this.#running) notify(ONE_AT_A_TIME, "le précédent est encore en cours.");
    else this.enqueue("", choose);
  }

  /** Plays a move when its turn comes. A stutter, with the same name, counts once. */
  enqueue(name, choose) {
    if (!this.#queue.has(name)) this.#queue.set(name, { choose, view: this.#view });
    this.#start();
  }

  #start() {
    if (this.#running) return;
    if (this.#view) dismissPassing();
    dismiss(this.#title);
    this.#running = this.#run()
      .catch((error) => this.#explain(error))
      .finally(() => {
        this.#unsettled.review({ hadFollowers: this.#queue.size > 1 });
        this.#queue.clear();
        this.#running = null;
        dismiss(ONE_AT_A_TIME);
      });
    this.#view?.stall.busyDuring(this.#running);
  }

  async #run() {
    // Nobody stakes again before knowing what became of their last move.
    const earlier = this.#unsettled.move;
    if (earlier) {
      await this.#unsettled.checkTerms();
      await this.#send(earlier, { isResent: true });
      const instead = `Voici votre coup précédent (${earlier.label}). Aucun autre n’a été joué.`;
      if (this.#queue.size > 0 && this.#view) this.#mention(instead);
      return;
    }
    for (const [name, { choose, view }] of this.#queue) {
      if (view !== this.#view) return showTrouble(LEFT_BEHIND);
      const move = await choose();
      if (move) await this.#make(move, view);
      this.#queue.delete(name);
    }
  }

  async #make(move, view) {
    // The server itself refuses a move on a game that has changed. For the others, the room is read
    // again: if its terms are no longer those of the view, main.js takes the view away.
    if (move.body?.version === undefined) await room.refresh({ signal: this.#player.signal });
    if (view === this.#view) await this.#send(this.#unsettled.keep(move));
    else this.#mention(`Votre coup (${move.label}) n’a pas été joué.`);
  }

  async #send({ path, body = {}, key }, { isResent = false } = {}) {
    const player = this.#player;
    const viewAtFirst = this.#view;
    // An answer that is replayed may be of any age.
    const ticket = isResent ? 0 : player.takeTicket();
    let isFirstTry = !isResent;
    const beforeRetry = () => {
      isFirstTry = false;
      return this.#unsettled.checkTerms();
    };
    let answer;
    try {
      const options = { player, body, key, signal: player.signal, beforeRetry };
      answer = await request("POST", path, options);
    } catch (error) {
      // The rate limit refuses a request without looking at its key.
      const hidesEarlierTry = error.status === 429 && !isFirstTry;
      const isRefused = error instanceof ApiError && !error.worthRetrying && !hidesEarlierTry;
      if (isRefused) this.#unsettled.settle();
      throw error;
    }
    this.#unsettled.settle();
    const { balance } = answer;
    const aside = balance && isFirstTry ? `Votre solde : ${euros(balance)}.` : "";
    await this.#tell({ ...answer, message: resultOf(answer), aside });
    if (balance) {
      player.update({ balance }, ticket);
      player.refreshQuietly();
    }
    if (isResent || this.#view !== viewAtFirst) this.#reread();
  }

  async #tell(answer) {
    const view = this.#view;
    await view?.show(answer);
    this.#player.signal.throwIfAborted();
    if (!view || view !== this.#view) notify(this.#title, answer.message);
  }

  async #explain(error) {
    if (!(error instanceof ApiError)) ignoreFailure(error);
    if (error.name === "AbortError") {
      if (!this.#player.signal.aborted && !this.#unsettled.move) showTrouble(LEFT_BEHIND);
      return;
    }
    const view = this.#view;
    if ([403, 404, 409].includes(error.status)) {
      // The host, or another tab, has changed something.
      await room.refreshQuietly();
      await Promise.all([this.#player.refreshQuietly(), this.#reread()]);
    }
    // A view that has been built again says for itself what has changed.
    if (this.#player.signal.aborted || view !== this.#view) return;
    if (error.worthRetrying) showFailure(error);
    else if (!view) notify(this.#title, refusalOf(error), { mood: "bad", passing: true });
    else showTrouble(`${refusalOf(error)} ${this.#queue.size > 1 ? LEFT_BEHIND : ""}`.trim());
  }

  #mention(message) {
    notify(this.#title, message, { passing: true });
  }

  #reread() {
    return this.#view?.reread().catch(ignoreFailure);
  }
}
