// What all views share: the awning, the stallholder's speech, and looking busy.

import { ApiError, ignoreFailure } from "./api.js";
import { append, html, setText } from "./dom.js";
import { unbroken } from "./french.js";
import { announce, dismissPassing, showFailure } from "./notices.js";

export class Stall {
  speech = html("p", { class: "speech", tabindex: -1 });
  #counter = html("div", { class: "counter" });
  #tasks = 0;

  constructor(name, title) {
    this.heading = html("h1", { class: "sign", tabindex: -1 }, title);
    this.element = html(
      "section",
      { class: `stall ${name}` },
      html("div", { class: "awning" }),
      this.heading,
      this.#counter,
    );
  }

  /** Fills the stall with children as html() takes them, and gives its element. */
  with(...children) {
    append(this.#counter, children);
    return this.element;
  }

  /** Writes and announces. `mood` is "good", "bad" or "". `unseenDetail` is for listeners alone. */
  say(message, mood = "", unseenDetail = "") {
    this.speech.dataset.mood = mood;
    if (this.element.isConnected) announce(`${message} ${unseenDetail}`.trim());
    this.write(message);
  }

  /** Writes the speech without interrupting someone who listens to the page. */
  write(message) {
    setText(this.speech, unbroken(message));
  }

  get isBusy() {
    return this.#tasks > 0;
  }

  async busyDuring(promise) {
    this.element.toggleAttribute("data-busy", ++this.#tasks > 0);
    try {
      return await promise;
    } finally {
      this.element.toggleAttribute("data-busy", --this.#tasks > 0);
    }
  }

  /** For reads and forms: runs the task, and shows its error. Moves go through line.js. */
  async attempt(task) {
    dismissPassing();
    try {
      await this.busyDuring(task());
    } catch (error) {
      if (!(error instanceof ApiError)) return ignoreFailure(error);
      showFailure(error, () => this.submit(task));
    }
  }

  /** Attempts the task unless the stall is busy, so that a form is sent only once. */
  submit(task) {
    if (!this.isBusy) this.attempt(task);
  }
}
