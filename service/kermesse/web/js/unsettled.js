// The move that a player has sent at one stall, while it has had no answer. It stays in sight, and
// keeps its Idempotency-Key, across a reload too, so that sending it again cannot play it twice.

import { randomKey } from "./api.js";
import { dismiss, notify } from "./notices.js";
import { thisTab } from "./storage.js";

// The server forgets a key after a day.
const LIFE_MS = 23 * 3600 * 1000;

export class UnsettledMove {
  #player;
  #stall;
  #title;
  #retry;

  /** `title` heads its notice, whose button calls `retry`. */
  constructor(player, stall, title, retry) {
    this.#player = player;
    this.#stall = stall;
    this.#title = title;
    this.#retry = retry;
  }

  get move() {
    const kept = JSON.parse(thisTab.get(`#unsettled-${this.#stall}`));
    return kept?.token === this.#player.token ? kept : null;
  }

  /** True once the server may have forgotten its key, and so would play it anew. */
  get isTooOld() {
    return Date.now() - this.move.sentAt > LIFE_MS;
  }

  /** Gives the move its key, and stores it. */
  keep(move) {
    const { token } = this.#player;
    const kept = { ...move, token, key: randomKey(), sentAt: Date.now() };
    thisTab.set(`#unsettled-${this.#stall}`, JSON.stringify(kept));
    return kept;
  }

  settle() {
    thisTab.set(`#unsettled-${this.#stall}`, null);
    dismiss(this.#title);
  }

  showWaiting() {
    if (this.#player.signal.aborted) return;
    notify(this.#title, `Votre coup (${this.move.label}) attend sa réponse…`, { pinned: true });
  }

  /** Offers to send the move again, or gives it up and says so. */
  review({ hadFollowers = false } = {}) {
    const { move } = this;
    if (!move || this.#player.signal.aborted) return;
    const yours = `Votre coup (${move.label})`;
    const others = hadFollowers ? " Les coups suivants n’ont pas été joués." : "";
    if (this.isTooOld) {
      this.settle();
      const verdict = "est trop ancien pour être renvoyé. S’il a été joué, il est compté.";
      notify(this.#title, `${yours} ${verdict}`);
    } else {
      const doubt = "a peut-être été joué. Réessayez : il ne comptera qu’une fois.";
      notify(this.#title, `${yours} ${doubt}${others}`, { mood: "bad", retry: this.#retry });
    }
  }
}
