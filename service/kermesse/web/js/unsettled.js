// The move that a player has sent at one stall, while it has had no answer. It stays in sight, and
// keeps its Idempotency-Key, across a reload too, so that sending it again cannot play it twice.
// Once its terms have changed it is never sent again: if it was lost, that would play it anew.

import { randomKey } from "./api.js";
import { dismiss, notify } from "./notices.js";
import { room } from "./room.js";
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

  get #hasLapsed() {
    const { terms, sentAt } = this.move;
    return Date.now() - sentAt > LIFE_MS || (room.state && terms !== room.termsOf(this.#stall));
  }

  /** Gives the move its key and today's terms, and stores it. */
  keep(move) {
    const { token } = this.#player;
    const terms = room.termsOf(this.#stall);
    const kept = { ...move, token, terms, key: randomKey(), sentAt: Date.now() };
    thisTab.set(`#unsettled-${this.#stall}`, JSON.stringify(kept));
    return kept;
  }

  settle() {
    thisTab.set(`#unsettled-${this.#stall}`, null);
    dismiss(this.#title);
  }

  /** Reads the room before the move is sent again, and aborts if its terms have changed. */
  async checkTerms() {
    const { signal } = this.#player;
    signal.throwIfAborted();
    notify(this.#title, `Votre coup (${this.move.label}) attend sa réponse…`, { pinned: true });
    await room.refresh({ signal });
    if (this.#hasLapsed) throw new DOMException("New terms", "AbortError");
  }

  /** Offers to send the move again, or gives it up and says so. */
  review({ hadFollowers = false } = {}) {
    const { move } = this;
    if (!move || this.#player.signal.aborted) return;
    const yours = `Votre coup (${move.label})`;
    const others = hadFollowers ? " Les coups suivants n’ont pas été joués." : "";
    if (this.#hasLapsed) {
      this.settle();
      const verdict = "est resté sans réponse. Le jeu a changé depuis : il ne sera pas renvoyé.";
      notify(this.#title, `${yours} ${verdict}`);
    } else {
      const doubt = "a peut-être été joué. Réessayez : il ne comptera qu’une fois.";
      notify(this.#title, `${yours} ${doubt}${others}`, { mood: "bad", retry: this.#retry });
    }
  }
}
