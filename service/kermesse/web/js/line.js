// The moves of one player at one stall, one at a time. A move is data, { path, body, label }, and
// belongs to the player and not to the view: its answer goes to that stall if it is on the screen
// by then, and to a notice if it is not. Its body names the terms that were shown, or its game's
// version, so it can always be sent again: the server answers as before, plays it, or refuses it.

import { ApiError, ignoreFailure, request } from "./api.js";
import { GAMES } from "./catalogue.js";
import { euros } from "./french.js";
import { dismiss, dismissPassing, notify, showFailure, showTrouble } from "./notices.js";
import { refusalOf, resultOf, seasonOf } from "./results.js";
import { room } from "./room.js";
import { UnsettledMove } from "./unsettled.js";

const TITLES = { ...GAMES, refill: { title: "Recharge" } };
const ONE_AT_A_TIME = "Un coup à la fois";
const BY_THE_WAY = "À savoir";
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
    this.#unsettled.review();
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
    if (earlier) return this.#resend(earlier);
    for (const [name, { choose, view }] of this.#queue) {
      if (view !== this.#view) return showTrouble(LEFT_BEHIND);
      const move = await choose();
      if (move && !(await this.#send(this.#unsettled.keep(move)))) {
        if (this.#queue.size > 1) this.#mention(LEFT_BEHIND);
        return;
      }
      this.#queue.delete(name);
    }
  }

  async #resend(move) {
    if (this.#unsettled.isTooOld) return;
    this.#unsettled.showWaiting();
    await this.#send(move, { isResent: true });
    if (this.#queue.size === 0) return;
    this.#mention(`C’était votre coup précédent (${move.label}). Aucun autre n’a été joué.`);
  }

  /** Tells what became of the move, and gives false if it was refused. No answer is an error. */
  async #send({ path, body = {}, key, label }, { isResent = false } = {}) {
    const player = this.#player;
    const viewAtFirst = this.#view;
    // An answer that is replayed may be of any age.
    const ticket = isResent ? 0 : player.takeTicket();
    let isFirstTry = !isResent;
    const beforeRetry = () => {
      isFirstTry = false;
      this.#unsettled.showWaiting();
    };
    let answer;
    try {
      const options = { player, body, key, signal: player.signal, beforeRetry };
      answer = await request("POST", path, options);
    } catch (error) {
      // The rate limit refuses a request without looking at its key.
      const hidesEarlierTry = error.status === 429 && !isFirstTry;
      if (!(error instanceof ApiError) || error.worthRetrying || hidesEarlierTry) throw error;
      this.#unsettled.settle();
      await this.#tellRefusal(error, label);
      return false;
    }
    this.#unsettled.settle();
    const { balance } = answer;
    const message = resultOf(answer);
    const season = seasonOf(answer) ?? body.season;
    if (season < room.season?.number) {
      const verdict = `Votre coup (${label}) a été joué avant le changement de concours.`;
      notify(this.#title, `${verdict} ${message}`);
      return true;
    }
    // A new game names no terms, and may be the first sign of a contest.
    if (season > room.season?.number) room.refreshQuietly();
    const aside = balance && isFirstTry ? `Votre solde : ${euros(balance)}.` : "";
    await this.#tell({ ...answer, message, aside });
    if (balance) {
      player.update({ balance }, ticket);
      player.refreshQuietly();
    }
    if (isResent || this.#view !== viewAtFirst) this.#reread();
    return true;
  }

  async #tell(answer) {
    const view = this.#view;
    await view?.show(answer);
    this.#player.signal.throwIfAborted();
    if (!view || view !== this.#view) notify(this.#title, answer.message);
  }

  async #tellRefusal(error, label) {
    // It is about what was typed, which a label would only repeat.
    if (error.status === 422) return showTrouble(error.message);
    // The host, or another tab, may have changed something.
    await room.refreshQuietly();
    await Promise.all([this.#player.refreshQuietly(), this.#reread()]);
    this.#player.signal.throwIfAborted();
    const verdict = `Votre coup (${label}) n’a pas été joué. ${refusalOf(error)}`;
    notify(this.#title, verdict, { mood: "bad", passing: true });
  }

  #explain(error) {
    if (error instanceof ApiError) return showFailure(error);
    ignoreFailure(error);
    if (!this.#player.signal.aborted) showTrouble(LEFT_BEHIND);
  }

  /** Beside the notice that tells of the move itself. */
  #mention(message) {
    notify(BY_THE_WAY, message, { passing: true });
  }

  #reread() {
    return this.#view?.reread().catch(ignoreFailure);
  }
}
