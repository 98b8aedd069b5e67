// The only module that talks to the server.

import { setServerTime } from "./clock.js";
import { whileWaiting } from "./waiting.js";

/** The room's base URL. Not from the page's own address, which may lack its final slash. */
export const ROOT = new URL("../../", import.meta.url);

const PAUSES_MS = [300, 1200];
const TIMEOUT_MS = 10_000;
// A whole class may be queueing for its passwords to be hashed.
const TIMEOUT_OF_A_SINGLE_TRY_MS = 60_000;

const server = new EventTarget();

/**
 * A failed request. `message` is for the player, `status` is 0 when no readable answer came, and
 * `pointer` names the first faulty field.
 */
export class ApiError extends Error {
  constructor({ status = 0, code, message = "La kermesse ne répond pas.", errors } = {}) {
    super(message);
    this.status = status;
    this.code = code;
    this.pointer = errors?.[0]?.pointer;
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
 * A read, or a move with its `key`, is tried three times. A download, and anything else, has one
 * long try.
 * `player` is whose request it is: every try carries that player's token, whoever is there by then.
 * A host's key goes the same way, as { token }. `signal` ends it for good. A `quiet` one is the
 * page's own idea, so nobody is shown waiting. `beforeRetry` is awaited before each later try, and
 * may throw to stop there. A `body` that is a file goes as it is, and `asFile` answers with one.
 */
export function request(method, path, options = {}) {
  const isRepeatable = (method === "GET" && !options.asFile) || options.key;
  const answer = isRepeatable
    ? withRetries(() => send(method, path, TIMEOUT_MS, options), options.beforeRetry)
    : send(method, path, TIMEOUT_OF_A_SINGLE_TRY_MS, options);
  return options.quiet ? answer : whileWaiting(answer);
}

/** Makes an Idempotency-Key. A plain-HTTP page on a local network has no crypto.randomUUID(). */
export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** For `catch`, where a failed or ended request needs no word. A bug still gets through. */
export function ignoreFailure(error) {
  if (!(error instanceof ApiError) && error.name !== "AbortError") throw error;
}

/** Calls `action` once, when a request next succeeds. */
export function onNextAnswer(action, signal) {
  server.addEventListener("answer", () => action(), { once: true, signal });
}

async function withRetries(attempt, beforeRetry) {
  for (let tries = 0; ; tries++) {
    try {
      return await attempt();
    } catch (error) {
      if (!error.worthRetrying || tries === PAUSES_MS.length) throw error;
      await new Promise((resolve) => setTimeout(resolve, PAUSES_MS[tries]));
    }
    await beforeRetry?.();
  }
}

async function send(method, path, timeoutMs, { player, body, key, signal, asFile }) {
  signal?.throwIfAborted();
  const headers = {};
  if (player) headers.Authorization = `Bearer ${player.token}`;
  const isFile = body instanceof Blob;
  if (body && !isFile) headers["Content-Type"] = "application/json";
  if (key) headers["Idempotency-Key"] = key;
  const init = { method, headers, body: isFile ? body : JSON.stringify(body), cache: "no-store" };
  const how = { timeoutMs, signal, asFile };
  const reply = await exchange(new URL(path, ROOT), init, how).catch(() => null);
  if (reply?.ok) server.dispatchEvent(new Event("answer"));
  if (reply?.answer?.code === "not_signed_in") player?.reject?.(reply.answer.message);
  signal?.throwIfAborted();
  if (reply?.ok) return reply.answer;
  throw new ApiError({ ...reply?.answer, status: reply?.status });
}

async function exchange(url, init, { timeoutMs, signal, asFile }) {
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
    if (status === 204) return { ok, status, answer: null };
    return { ok, status, answer: await (ok && asFile ? response.blob() : response.json()) };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", hangUp);
  }
}
