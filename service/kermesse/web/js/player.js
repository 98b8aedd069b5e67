// One player, from signing in to leaving. Their requests carry their token and end when they
// leave, so none can reach the next player. It fires "change" when the profile does.

import { get, ignoreFailure } from "./api.js";

export class Player extends EventTarget {
  /** The last GET /me, with any later balance. */
  profile = null;
  #presence = new AbortController();
  #lastTicket = 0;
  #shownTicket = 0;

  /** `reject` is called when the server no longer takes the token. */
  constructor(token, reject) {
    super();
    this.token = token;
    this.reject = reject;
    this.signal = this.#presence.signal;
  }

  leave() {
    this.#presence.abort();
  }

  /** Answers come in any order. Each request takes a ticket, and an older one never wins. */
  takeTicket() {
    return ++this.#lastTicket;
  }

  update(changes, ticket) {
    if (ticket <= this.#shownTicket || this.signal.aborted) return;
    this.#shownTicket = ticket;
    this.profile = { ...this.profile, ...changes };
    this.dispatchEvent(new Event("change"));
  }

  async refresh(options) {
    const ticket = this.takeTicket();
    this.update(await get("me", {}, { player: this, signal: this.signal, ...options }), ticket);
  }

  refreshQuietly() {
    return this.refresh({ quiet: true }).catch(ignoreFailure);
  }
}
