// The state of the room, which every view follows: its open stalls, its rules and its contest.
// It fires "tick" each second, for the countdown, and "change" when `state` does, with the state
// before as its detail. It fires "gone" once the room has been deleted.

import { get, ignoreFailure } from "./api.js";
import { GAMES } from "./catalogue.js";
import { every, onReturn, secondsUntil } from "./clock.js";

// A class should not wait long after its teacher has said "go".
const REFRESH_SECONDS = 5;

/** False for a spell of free play, which the API calls a season too. */
export function isContest({ ends_at, word_count, games_each }) {
  return Boolean(ends_at || word_count || games_each);
}

class Room extends EventTarget {
  id = null;
  title = "Kermesse";
  closed = false;
  allowsSelfDeletion = false;
  /** True for `main` once it is closed with no stall: the server's players are in its classes. */
  isVacant = false;
  /** Who may read the boards: "everyone", "players" or "hosts". */
  boardReaders = "hosts";
  season = null;
  rules = null;
  stalls = [];
  /** All that decides what can be played and seen. Null until the room has been read. */
  state = null;
  #lastRead = 0;
  #shownRead = 0;

  start() {
    onReturn(() => this.refreshQuietly());
    every(REFRESH_SECONDS, () => this.refreshQuietly());
    every(1, () => this.#tick());
  }

  async refresh(options) {
    const read = ++this.#lastRead;
    const [answer, rules] = await Promise.all([
      get("room", {}, options),
      get("rules", {}, options),
    ]).catch((error) => {
      if (error.code === "not_found") this.dispatchEvent(new Event("gone"));
      throw error;
    });
    if (read < this.#shownRead) return;
    this.#shownRead = read;
    const { id, title, closed, season, stalls, boards, self_deletion } = answer;
    Object.assign(this, { id, title, closed, season, rules });
    this.allowsSelfDeletion = self_deletion;
    this.isVacant = id === "main" && closed && stalls.length === 0;
    this.boardReaders = boards ?? (closed ? "players" : "everyone");
    this.stalls = Object.keys(GAMES).filter((name) => stalls.includes(name));
    this.#tick();
  }

  refreshQuietly() {
    return this.refresh({ quiet: true }).catch(ignoreFailure);
  }

  /** Null unless the contest is timed. */
  get secondsLeft() {
    return this.season?.ends_at ? secondsUntil(this.season.ends_at) : null;
  }

  get isOver() {
    return this.secondsLeft === 0;
  }

  get isWordContest() {
    return Boolean(this.season?.word_count);
  }

  titleOf(game) {
    return game === "pendu" && this.season?.spelling ? "Orthographe" : GAMES[game].title;
  }

  /** The names of the boards of the open stalls. */
  get boards() {
    return [...new Set(this.stalls.map((name) => GAMES[name].board))];
  }

  /** False where players are shown no board, and no rank at all. */
  get showsRanks() {
    return this.boardReaders !== "hosts" && this.boards.length > 0;
  }

  /** False where both casino games are closed. */
  get hasMoney() {
    return this.boards.includes("casino");
  }

  #tick() {
    if (!this.season) return;
    const { state: before, season, isOver, closed, rules, stalls } = this;
    const privacy = [this.boardReaders, this.allowsSelfDeletion];
    this.state = { season: season.number, isOver, closed, rules, stalls, privacy };
    this.dispatchEvent(new Event("tick"));
    if (JSON.stringify(before) !== JSON.stringify(this.state)) {
      this.dispatchEvent(new CustomEvent("change", { detail: before }));
    }
  }
}

export const room = new Room();
