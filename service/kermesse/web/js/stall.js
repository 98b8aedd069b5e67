// What all views share: the awning, the stallholder's speech, and one move at a time.

import { ApiError } from "./api.js";
import { html } from "./dom.js";
import { unbroken } from "./french.js";
import { announce, clearTrouble, showTrouble } from "./notices.js";

export class Stall {
  speech = html("p", { class: "speech" });
  #counter = html("div", { class: "counter" });
  #reread;

  /** `reread` fetches the state again when a refusal shows that another tab has changed it. */
  constructor(name, title, reread = async () => {}) {
    this.#reread = reread;
    this.element = html(
      "section",
      { class: `stall ${name}` },
      html("div", { class: "awning" }),
      html("h1", { class: "sign", tabindex: -1 }, title),
      this.#counter,
    );
  }

  /** Fills the stall, and gives its element. */
  with(...children) {
    this.#counter.append(...children);
    return this.element;
  }

  /** `mood` is "good", "bad" or "". `unseenDetail` tells what the others can see on the screen. */
  say(message, mood = "", unseenDetail = "") {
    this.speech.textContent = unbroken(message);
    this.speech.dataset.mood = mood;
    if (this.element.isConnected) announce(`${message} ${unseenDetail}`.trim());
  }

  /** Runs the move unless one is running, and shows its error if it has one. True if it worked. */
  async play(move) {
    if (this.element.hasAttribute("data-busy")) return false;
    this.element.toggleAttribute("data-busy", true);
    clearTrouble();
    try {
      await move();
      return true;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.status === 409) await this.#reread().catch(() => {});
      if (this.element.isConnected) {
        showTrouble(error.message, error.worthRetrying && (() => this.play(move)));
      }
      return false;
    } finally {
      this.element.toggleAttribute("data-busy", false);
    }
  }
}
