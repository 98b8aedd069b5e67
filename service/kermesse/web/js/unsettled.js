// The moves that were sent and have had no answer, one for each stall at most. Each keeps its
// Idempotency-Key, across a reload too, so that sending it again cannot play it twice.

import { thisTab } from "./storage.js";

const NAME = "#unsettled";
// The server forgets a key after a day.
const LIFE_MS = 23 * 3600 * 1000;

export function unsettledMoves({ token }) {
  function read() {
    const kept = JSON.parse(thisTab.get(NAME));
    if (kept?.token !== token) return [];
    return kept.moves.filter((move) => Date.now() - move.sentAt < LIFE_MS);
  }

  const write = (moves) => thisTab.set(NAME, moves.length && JSON.stringify({ token, moves }));

  return {
    titles: () => read().map((move) => move.title),
    get: (title) => read().find((move) => move.title === title),
    drop: (title) => write(read().filter((move) => move.title !== title)),
    add(title, { path, body }) {
      const move = { title, path, body, key: randomKey(), sentAt: Date.now() };
      write([...read(), move]);
      return move;
    },
  };
}

/** Not crypto.randomUUID(), which a plain-HTTP page on a local network does not have. */
function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
