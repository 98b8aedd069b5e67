// The move that a player has sent at one stall, while it has had no answer. It stays in sight, and
// keeps its Idempotency-Key, so that sending it again cannot play it twice. It outlasts its tab and
// its token, since a site's fresh link replaces both.

import { randomKey } from "./api.js";
import { dismiss, notify } from "./notices.js";
import { allTabs } from "./storage.js";

// The server forgets a key after a day.
const LIFE_MS = 23 * 3600 * 1000;

export class UnsettledMove {
  #player;
  #name;
  #title;
  #retry;

  /** `title()` heads its notice, whose button calls `retry`. */
  constructor(player, stall, title, retry) {
    this.#player = player;
    this.#name = `#unsettled-${stall}`;
    this.#title = title;
    this.#retry = retry;
    // Another tab may settle it.
    addEventListener("storage", () => this.move || dismiss(this.#name), { signal: player.signal });
  }

  get move() {
    const kept = JSON.parse(allTabs.get(this.#name));
    return kept?.owner === this.#player.profile.id ? kept : null;
  }

  /** True once the server may have forgotten its key, and so would play it anew. */
  get isTooOld() {
    return Date.now() - this.move.sentAt > LIFE_MS;
  }

  /** Gives the move its key, and stores it. */
  keep(move) {
    const kept = { ...move, owner: this.#player.profile.id, key: randomKey(), sentAt: Date.now() };
    allTabs.set(this.#name, JSON.stringify(kept));
    return kept;
  }

  settle({ key }) {
    if (this.move?.key === key) allTabs.set(this.#name, null);
    dismiss(this.#name);
  }

  showWaiting(move) {
    this.#notify(move, "attend sa réponse…", { pinned: true });
  }

  /** Offers to send the move again, or gives it up and says so. */
  review({ hadFollowers = false } = {}) {
    const { move } = this;
    if (this.#player.signal.aborted) return;
    if (!move) return dismiss(this.#name);
    const others = hadFollowers ? " Les coups suivants n’ont pas été joués." : "";
    if (this.isTooOld) {
      this.settle(move);
      const verdict = "est trop ancien pour être renvoyé. S’il a été joué, il est compté.";
      this.#notify(move, verdict, { id: `${this.#name}-too-old` });
    } else {
      const doubt = "a peut-être été joué. Réessayez : il ne comptera qu’une fois.";
      this.#notify(move, `${doubt}${others}`, { mood: "bad", retry: this.#retry });
    }
  }

  #notify({ label }, news, options) {
    if (this.#player.signal.aborted) return;
    notify(this.#title(), `Votre coup (${label}) ${news}`, { id: this.#name, ...options });
  }
}
