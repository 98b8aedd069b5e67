// Starts, extends and ends contests. The API calls each one, and each spell of free play, a season.

import { secondsUntil, serverNow } from "../clock.js";
import { countdown } from "../french.js";
import { isContest, room } from "../room.js";
import { read, readAll, send } from "./calls.js";
import { inRoom } from "./class-list.js";

const MINUTE_MS = 60_000;

export function isRunning(season = room.season) {
  return isContest(season) && (!season.ends_at || secondsUntil(season.ends_at) > 0);
}

/** Gives the contests, newest first. `ended_at` is when each stopped, or is due to, or null. */
export async function readContests(options, classId = room.id) {
  const seasons = await readAll(inRoom(classId, "seasons"), {}, options);
  const withEnd = (season, place) => {
    const ends = [season.ends_at, seasons[place - 1]?.started_at].filter(Boolean);
    return { ...season, ended_at: ends.sort()[0] ?? null };
  };
  return seasons.map(withEnd).filter(isContest);
}

/** Gives a word contest's list as `items`, and the words that are `left_out` of its report. */
export function readWords({ number }, options, classId = room.id) {
  return read(inRoom(classId, "host/pendu/words"), { season: number }, options);
}

/** Gives what the class made of a word contest: its `words`, its `players` and the `absent`. */
export function readReport({ number }, options) {
  return read("host/pendu/report", { season: number }, options);
}

/** Where the class stands, in a few words. */
export function stateInWords() {
  if (!isContest(room.season)) return "Jeu libre";
  if (room.isOver) return "Concours terminé";
  return room.secondsLeft ? `Fin dans ${countdown(room.secondsLeft)}` : "Concours en cours";
}

/** The boards of the open stalls. Pendu's comes first in a word contest, or if there is none. */
export function openBoards() {
  const needsPendu = room.isWordContest || room.boards.length === 0;
  return needsPendu ? [...new Set(["pendu", ...room.boards])] : room.boards;
}

/**
 * Starts a contest in a room. `words` may be empty, and `minutes` 0. Sent again with its `key`, it
 * starts no second one.
 */
export async function startContest({ id, stalls }, { title, words, spelling, minutes }, key) {
  const body = { title: title || null, ends_at: minutes ? later(serverNow(), minutes) : null };
  if (words.length > 0) Object.assign(body, { words, spelling });
  try {
    await send("POST", inRoom(id, "host/seasons"), body, key);
  } catch (error) {
    // An earlier try, which only differed by its end, got through.
    if (error.code !== "idempotency_key_reused") throw error;
  }
  if (body.words && !stalls.includes("pendu")) {
    await send("PATCH", inRoom(id, "host/room"), { stalls: [...stalls, "pendu"] });
  }
}

export function startFreePlay(key) {
  return send("POST", "host/seasons", { keep_balances: true }, key);
}

/** Gives the end that leaves so many more minutes, counted from now if the time is up. */
export function endAfterMore(minutes) {
  return later(Math.max(Date.parse(room.season.ends_at), serverNow()), minutes);
}

export async function moveEnd(ends_at) {
  await send("PATCH", "host/seasons/current", { ends_at });
  await room.refresh();
}

function later(timeMs, minutes) {
  return new Date(timeMs + minutes * MINUTE_MS).toISOString();
}
