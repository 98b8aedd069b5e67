// The room's title and season, kept fresh. It fires "change" each second, for the countdown,
// "season" when one begins or ends, and "gate" when the room is closed or opened.

import { get, ignoreFailure } from "./api.js";
import { every, onReturn, secondsUntil } from "./clock.js";

class Room extends EventTarget {
  title = "Kermesse";
  closed = false;
  season = null;
  #phase = null;
  #lastRead = 0;
  #shownRead = 0;

  start() {
    const refreshQuietly = () => this.refresh({ quiet: true }).catch(ignoreFailure);
    onReturn(refreshQuietly);
    every(15, refreshQuietly);
    every(1, () => this.#tick());
  }

  async refresh(options) {
    const read = ++this.#lastRead;
    const { title, closed, season } = await get("room", {}, options);
    if (read < this.#shownRead) return;
    this.#shownRead = read;
    const hasGateMoved = this.season && closed !== this.closed;
    Object.assign(this, { title, closed, season });
    this.#tick();
    if (hasGateMoved) this.dispatchEvent(new Event("gate"));
  }

  /** Null unless the season is a timed contest. */
  get secondsLeft() {
    return this.season?.ends_at ? secondsUntil(this.season.ends_at) : null;
  }

  get isOver() {
    return this.secondsLeft === 0;
  }

  #tick() {
    if (!this.season) return;
    const before = this.#phase;
    this.#phase = `${this.season.number} ${this.isOver}`;
    this.dispatchEvent(new Event("change"));
    if (before && before !== this.#phase) this.dispatchEvent(new Event("season"));
  }
}

export const room = new Room();
