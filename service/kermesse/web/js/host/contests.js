// Starts, extends and ends contests. The API calls each one, and each spell of free play, a season.

import { secondsUntil, serverNow } from "../clock.js";
import { countdown } from "../french.js";
import { isContest, room } from "../room.js";
import { read, send } from "./calls.js";

const MINUTE_MS = 60_000;

export function isRunning(season = room.season) {
  return isContest(season) && (!season.ends_at || secondsUntil(season.ends_at) > 0);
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

/** `words` may be empty, and `minutes` 0. Sent again with its `key`, it starts no second one. */
export async function startContest({ words, minutes }, key) {
  const body = { ends_at: minutes ? later(serverNow(), minutes) : null };
  if (words.length > 0) body.words = words;
  try {
    await send("POST", "host/seasons", body, key);
  } catch (error) {
    // An earlier try, which only differed by its end, got through.
    if (error.code !== "idempotency_key_reused") throw error;
  }
  const { stalls } = await read("room");
  if (body.words && !stalls.includes("pendu")) {
    await send("PATCH", "host/room", { stalls: [...stalls, "pendu"] });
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
