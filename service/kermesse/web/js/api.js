// The only module that talks to the server. Paths are relative, for the sake of path prefixes.

import { session } from "./session.js";

const RETRY_AFTER_MS = [300, 1200];
const TIMEOUT_MS = 20_000;

/** `message` is for the player. `status` is 0 when no readable answer came. */
export class ApiError extends Error {
  constructor({ status = 0, code, message = "La kermesse ne répond pas." } = {}) {
    super(message);
    this.status = status;
    this.code = code;
  }

  get worthRetrying() {
    return this.status === 0 || this.status >= 500;
  }
}

export function get(path, query = {}) {
  const search = String(new URLSearchParams(query));
  return withRetries(() => send("GET", search ? `${path}?${search}` : path));
}

// The last move that did not succeed. The server may have played it all the same.
let unsettled = null;

/** Sends a move. Until it succeeds, the same move keeps its key, and so is played only once. */
export async function post(path, body = {}) {
  const request = JSON.stringify([path, body]);
  if (unsettled?.request !== request) unsettled = { request, key: randomKey() };
  const { key } = unsettled;
  const answer = await withRetries(() => send("POST", path, body, { "Idempotency-Key": key }));
  if (unsettled?.key === key) unsettled = null;
  return answer;
}

/** For when the state is read afresh: the player then sees what became of that move. */
export function forgetUnsettledMove() {
  unsettled = null;
}

/** `path` is "players" to sign up, or "sessions" to sign in. */
export async function enter(path, name, password) {
  session.open(await send("POST", path, { name, password }));
}

export function signOut() {
  // Not awaited: on a shared computer, leaving must work even when the server is away.
  send("DELETE", "sessions/current").catch(() => {});
  session.close();
}

export async function refreshPlayer() {
  if (session.token) session.update(await get("me"));
}

/** The pendu or duel to go on with: one in play, or else a last win that leads to a next level. */
export async function gameToResume(path) {
  const [playing, latest] = await Promise.all([
    get(path, { status: "playing", limit: 1 }),
    get(path, { limit: 1 }),
  ]);
  return playing.items[0] ?? latest.items.find((game) => game.actions.length > 0);
}

async function withRetries(attempt) {
  for (const delay of RETRY_AFTER_MS) {
    try {
      return await attempt();
    } catch (error) {
      if (!error.worthRetrying) throw error;
      await new Promise((resolve) => setTimeout(resolve, delay));
    }
  }
  return attempt();
}

async function send(method, path, body, headers = {}) {
  const { token } = session;
  if (token) headers.Authorization = `Bearer ${token}`;
  if (body) headers["Content-Type"] = "application/json";
  let response, answer;
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    response = await fetch(path, { method, headers, body: JSON.stringify(body), signal });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    throw new ApiError();
  }
  if (response.ok) return answer;
  if (answer.code === "not_signed_in" && token && token === session.token) {
    session.close(answer.message);
  }
  throw new ApiError({ ...answer, status: response.status });
}

/** Not crypto.randomUUID(), which a plain-HTTP page on a local network does not have. */
function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
