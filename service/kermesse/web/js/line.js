// The moves of one player at one stall, one at a time. A move is data, { path, body }, and belongs
// to the player and not to the view: its answer goes to that stall if it is on the screen by then,
// and to a notice if it is not.

import { ApiError, ignoreFailure, request } from "./api.js";
import { clearTrouble, dismiss, notify, showTrouble } from "./notices.js";
import { unsettledMoves } from "./unsettled.js";

const ONE_AT_A_TIME = "Un coup à la fois";
const LEFT_BEHIND = "Vous avez quitté le stand : vos coups en attente n’ont pas été joués.";

const linesByPlayer = new WeakMap();

export function lineOf(player, title) {
  if (!linesByPlayer.has(player)) linesByPlayer.set(player, new Map());
  const lines = linesByPlayer.get(player);
  if (!lines.has(title)) lines.set(title, new Line(player, title));
  return lines.get(title);
}

/** After a reload, offers to find out what became of the moves that it cut short. */
export function recallMoves(player) {
  for (const title of unsettledMoves(player).titles()) lineOf(player, title).offerRetry();
}

class Line {
  #player;
  #title;
  #unsettled;
  #view = null;
  #queue = new Map();
  #running = null;

  constructor(player, title) {
    this.#player = player;
    this.#title = title;
    this.#unsettled = unsettledMoves(player);
  }

  /** Until `signal` ends, `show(answer)` presents results, and `reread()` catches the stall up. */
  attend({ stall, signal, show, reread = async () => {} }) {
    if (signal.aborted) return this;
    this.#view = { stall, show, reread };
    signal.addEventListener("abort", () => (this.#view = null));
    if (this.#running) stall.busyDuring(this.#running);
    return this;
  }

  /** `choose` is called when the move's turn comes. It gives the move, or nothing to pass. */
  play(choose) {
    if (this.#running) notify(ONE_AT_A_TIME, "le précédent est encore en cours.");
    else this.enqueue("", choose);
  }

  /** As play(), but it waits its turn. A stutter, with the same name, counts once. */
  enqueue(name, choose) {
    if (!this.#queue.has(name)) this.#queue.set(name, { choose, view: this.#view });
    this.#start();
  }

  offerRetry(cause = "") {
    const doubt =
      "Votre dernier coup a peut-être été joué : réessayez, il ne comptera qu’une fois.";
    notify(this.#title, `${cause} ${doubt}`, { mood: "bad", retry: () => this.#start() });
  }

  #start() {
    if (this.#running) return;
    if (this.#view) clearTrouble();
    dismiss(this.#title);
    this.#running = this.#run()
      .catch((error) => this.#explain(error))
      .finally(() => {
        this.#queue.clear();
        this.#running = null;
        dismiss(ONE_AT_A_TIME);
      });
    this.#view?.stall.busyDuring(this.#running);
  }

  async #run() {
    // Nobody stakes again before knowing what became of their last move.
    const earlier = this.#unsettled.get(this.#title);
    if (earlier) {
      await this.#send(earlier, { isResent: true });
      const instead = "C’est le résultat de votre coup précédent. Aucun autre n’a été joué.";
      if (this.#queue.size > 0 && this.#view) notify(this.#title, instead);
      return;
    }
    for (const [name, { choose, view }] of this.#queue) {
      if (view !== this.#view) return showTrouble(LEFT_BEHIND);
      const move = await choose();
      if (move) await this.#send(this.#unsettled.add(this.#title, move));
      this.#queue.delete(name);
    }
  }

  async #send({ path, body = {}, key }, { isResent = false } = {}) {
    const player = this.#player;
    const viewAtFirst = this.#view;
    // An answer that is replayed may be of any age.
    const ticket = isResent ? 0 : player.takeTicket();
    let answer;
    try {
      answer = await request("POST", path, { player, body, key, signal: player.signal });
    } catch (error) {
      // The rate limit refuses a request without looking at its key.
      const hidesEarlierTry = error.status === 429 && (isResent || error.followsSilence);
      const isRefused = error instanceof ApiError && !error.worthRetrying && !hidesEarlierTry;
      if (isRefused) this.#unsettled.drop(this.#title);
      throw error;
    }
    this.#unsettled.drop(this.#title);
    const view = this.#view;
    await view?.show(answer);
    player.signal.throwIfAborted();
    if (!view || view !== this.#view) notify(this.#title, answer.message);
    if (answer.balance) {
      player.update({ balance: answer.balance }, ticket);
      player.refreshQuietly();
    }
    if (isResent || view !== viewAtFirst) this.#reread();
  }

  async #explain(error) {
    if (!(error instanceof ApiError)) ignoreFailure(error);
    // Another tab, or the host, has changed something.
    if (error.status === 409) await Promise.all([this.#player.refreshQuietly(), this.#reread()]);
    if (this.#player.signal.aborted) return;
    if (error.name === "AbortError") return showTrouble(LEFT_BEHIND);
    const dropped = this.#queue.size > 1 ? " Les coups suivants n’ont pas été joués." : "";
    const message = error.message + dropped;
    if (this.#unsettled.get(this.#title)) this.offerRetry(message);
    else if (this.#view) showTrouble(message);
    else notify(this.#title, message, { mood: "bad" });
  }

  #reread() {
    return this.#view?.reread().catch(ignoreFailure);
  }
}
