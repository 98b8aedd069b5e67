// The only module that talks to the server.

import { setServerTime } from "./clock.js";
import { whileWaiting } from "./waiting.js";

/** The room's base URL. Not from the page's own address, which may lack its final slash. */
export const ROOT = new URL("../../", import.meta.url);

const PAUSES_MS = [300, 1200];
const TIMEOUT_MS = 10_000;
// A whole class may be queueing for its passwords to be hashed.
const TIMEOUT_OF_A_SINGLE_TRY_MS = 60_000;

/** `message` is for the player. `status` is 0 when no readable answer came. */
export class ApiError extends Error {
  /** True if an earlier try of the same request got no answer, and so may have been played. */
  followsSilence = false;

  constructor({ status = 0, code, message = "La kermesse ne répond pas." } = {}) {
    super(message);
    this.status = status;
    this.code = code;
  }

  get worthRetrying() {
    return this.status === 0 || this.status >= 500;
  }
}

export function get(path, query = {}, options = {}) {
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value));
  return request("GET", String(search) ? `${path}?${search}` : path, options);
}

/**
 * A read, or a move with its `key`, is tried three times, and anything else once.
 * `player` is whose request it is: every try carries that player's token, whoever is there by then.
 * `signal` ends it for good. A `quiet` one is the page's own idea, so nobody is shown waiting.
 */
export function request(method, path, options = {}) {
  const isRepeatable = method === "GET" || options.key;
  const answer = isRepeatable
    ? withRetries(() => send(method, path, TIMEOUT_MS, options))
    : send(method, path, TIMEOUT_OF_A_SINGLE_TRY_MS, options);
  return options.quiet ? answer : whileWaiting(answer);
}

/** For `catch`, where a failed or ended request needs no word. A bug still gets through. */
export function ignoreFailure(error) {
  if (!(error instanceof ApiError) && error.name !== "AbortError") throw error;
}

async function withRetries(attempt) {
  for (let tries = 0; ; tries++) {
    try {
      return await attempt();
    } catch (error) {
      if (error instanceof ApiError) error.followsSilence = tries > 0;
      if (!error.worthRetrying || tries === PAUSES_MS.length) throw error;
      await new Promise((resolve) => setTimeout(resolve, PAUSES_MS[tries]));
    }
  }
}

async function send(method, path, timeoutMs, { player, body, key, signal }) {
  signal?.throwIfAborted();
  const headers = {};
  if (player) headers.Authorization = `Bearer ${player.token}`;
  if (body) headers["Content-Type"] = "application/json";
  if (key) headers["Idempotency-Key"] = key;
  const init = { method, headers, body: JSON.stringify(body), cache: "no-store" };
  const reply = await exchange(new URL(path, ROOT), init, timeoutMs, signal).catch(() => null);
  if (reply?.answer?.code === "not_signed_in") player?.reject?.(reply.answer.message);
  signal?.throwIfAborted();
  if (reply?.ok) return reply.answer;
  throw new ApiError({ ...reply?.answer, status: reply?.status });
}

async function exchange(url, init, timeoutMs, signal) {
  // Not AbortSignal.any(), which the tablets of many schools do not have.
  const line = new AbortController();
  const hangUp = () => line.abort();
  const timer = setTimeout(hangUp, timeoutMs);
  signal?.addEventListener("abort", hangUp);
  try {
    const sentAt = Date.now();
    const response = await fetch(url, { ...init, signal: line.signal });
    setServerTime(response.headers.get("Date"), sentAt);
    const { ok, status } = response;
    return { ok, status, answer: status === 204 ? null : await response.json() };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", hangUp);
  }
}
