// One player, from signing in to leaving. Their requests carry their token and end when they
// leave, so none can reach the next player. It fires "change" when the profile does.

import { get, ignoreFailure } from "./api.js";
import { room } from "./room.js";

export class Player extends EventTarget {
  /** The last GET /me, with any later balance. */
  profile = null;
  /** True once their ledger has shown a round of one of a site's own games. */
  playsSiteGames = false;
  #searchedAtBalance = null;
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

  /** False where money means nothing to them, as in a class: none is then shown at all. */
  get hasMoney() {
    return room.hasMoney || this.playsSiteGames;
  }

  /** Reads the ledger where no casino is open, and again only if the balance has moved. */
  async lookForSiteGames(options) {
    const balance = this.profile?.balance;
    if (this.hasMoney || balance === this.#searchedAtBalance) return;
    const how = { player: this, signal: this.signal, ...options };
    const { items } = await get("me/ledger", { limit: 100 }, how);
    this.#searchedAtBalance = balance;
    this.playsSiteGames = items.some(({ round }) => round?.game);
  }

  refreshQuietly() {
    return this.refresh({ quiet: true }).catch(ignoreFailure);
  }
}
