// The moves of one player at one stall, one at a time. A move is data, { path, body, label }, and
// belongs to the player and not to the view: its answer goes to that stall if it is on the screen
// by then, and to a notice if it is not, or is late. Its body names the terms that were shown, or
// its game's version, so it can always be sent again: the server answers as before, plays it, or
// refuses it.

import { ApiError, ignoreFailure, request } from "./api.js";
import { GAMES } from "./catalogue.js";
import { Fate, inWords } from "./fate.js";
import { euros } from "./french.js";
import { dismiss, dismissPassing, notify, showFailure, showTrouble } from "./notices.js";
import { refusalOf, resultOf, seasonOf } from "./results.js";
import { room } from "./room.js";
import { UnsettledMove } from "./unsettled.js";

// The room may have changed while such an answer was on its way, and its result would be wiped.
const SLOW_MS = 3000;
const ONE_AT_A_TIME = "Un coup à la fois";
const BY_THE_WAY = "À savoir";
const LEFT_BEHIND = "Vos coups en attente n’ont pas été joués.";

const linesByPlayer = new WeakMap();

/** `name` is a game's, or "refill". */
export function lineOf(player, name) {
  return linesByPlayer.get(player)[name];
}

/** Opens the lines of a player whose profile is read. Each shows what a reload has cut short. */
export function openLines(player) {
  const lines = [...Object.keys(GAMES), "refill"].map((name) => [name, new Line(player, name)]);
  linesByPlayer.set(player, Object.fromEntries(lines));
}

class Line {
  #player;
  #title;
  #unsettled;
  #fate;
  #view = null;
  #queue = new Map();
  #running = null;

  constructor(player, name) {
    this.#player = player;
    this.#title = () => (name === "refill" ? "Recharge" : room.titleOf(name));
    this.#fate = new Fate(player, name, this.#title);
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
    this.#unsettled.showWaiting(move);
    await this.#send(move, { isResent: true });
    if (this.#queue.size === 0) return;
    this.#mention(`C’était votre coup précédent (${move.label}). Aucun autre n’a été joué.`);
  }

  /** Tells what became of the move, and gives false if it was refused. No answer is an error. */
  async #send(move, { isResent = false } = {}) {
    const { path, body = {}, key, label, sentAt } = move;
    const player = this.#player;
    const viewAtFirst = this.#view;
    // An answer that is replayed may be of any age.
    const ticket = isResent ? 0 : player.takeTicket();
    let isFirstTry = !isResent;
    const beforeRetry = () => {
      isFirstTry = false;
      this.#unsettled.showWaiting(move);
    };
    // A pendu or a duel names no season, and keeps its own record of a slow answer.
    const isLate = () => !isFirstTry || (body.season && Date.now() - sentAt > SLOW_MS);
    let answer;
    try {
      const options = { player, body, key, signal: player.signal, beforeRetry };
      answer = await request("POST", path, options);
    } catch (error) {
      // The rate limit refuses a request without looking at its key.
      const hidesEarlierTry = error.status === 429 && !isFirstTry;
      if (!(error instanceof ApiError) || error.worthRetrying || hidesEarlierTry) throw error;
      this.#unsettled.settle(move);
      await this.#tellRefusal(error, label, isLate());
      return false;
    }
    this.#unsettled.settle(move);
    const { balance } = answer;
    const message = resultOf(answer);
    const season = seasonOf(answer) ?? body.season;
    const outcome = { label, season, result: message };
    const isPast = season < room.season?.number;
    const isTold = isPast || isLate();
    if (isTold) this.#fate.tell(outcome);
    if (isPast) return true;
    // A new game names no terms, and may be the first sign of a contest.
    if (isTold || season > room.season?.number) room.refreshQuietly();
    const aside = balance && !isTold ? `Votre solde : ${euros(balance)}.` : "";
    if (!(await this.#showAtStall({ ...answer, message, aside })) && !isTold) {
      this.#fate.tell(outcome);
    }
    if (balance) {
      player.update({ balance }, ticket);
      player.refreshQuietly();
    }
    if (isResent || this.#view !== viewAtFirst) this.#reread();
    return true;
  }

  /** False if the stall was not on the screen to the end. */
  async #showAtStall(answer) {
    const view = this.#view;
    await view?.show(answer);
    this.#player.signal.throwIfAborted();
    return Boolean(view) && view === this.#view;
  }

  async #tellRefusal(error, label, isLate) {
    const outcome = { label, refusal: refusalOf(error) };
    if (isLate || !this.#view) this.#fate.tell(outcome);
    // It is about what was typed, which a label would only repeat.
    else if (error.status === 422) return showTrouble(error.message);
    else notify(this.#title(), inWords(outcome), { mood: "bad", passing: true });
    // The host, or another tab, may have changed something.
    room.refreshQuietly();
    this.#player.refreshQuietly();
    await this.#reread();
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
