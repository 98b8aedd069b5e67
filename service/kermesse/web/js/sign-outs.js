// Signs this browser out of any of the server's rooms, and ends their tokens as soon as it can.

import { ApiError, request } from "./api.js";
import { knownRooms, shelf } from "./storage.js";
import { tokenBox } from "./tokens.js";

/** What all tabs keep of a room's sign-in. */
export const SIGN_IN = { token: "", name: "#name", stays: "#stays", isRoomOpen: "#open" };
const TOKENS_TO_END = "#ending";

/**
 * False for a room that was closed when it was last read, or was never read.
 * @param {URL} root
 */
export function isKnownOpen(root) {
  return Boolean(shelf("localStorage", root).get(SIGN_IN.isRoomOpen));
}

/**
 * Signs out at once: on a shared computer, that must work even when the server is away.
 * @param {URL[]} roots
 */
export function signOutOf(roots) {
  for (const root of roots) {
    const token = tokenBox(SIGN_IN.token, root).get();
    if (token) setTokensToEnd(root, [...tokensToEnd(root), token]);
    forgetSignIn(root);
  }
  endTokens();
}

/** @param {URL} root */
export function forgetSignIn(root) {
  for (const name of Object.values(SIGN_IN)) shelf("localStorage", root).set(name, null);
}

/** Removes what is left of the sign-ins that ended when the browser was closed. */
export function forgetEndedSignIns() {
  for (const root of knownRooms()) if (!tokenBox(SIGN_IN.token, root).get()) forgetSignIn(root);
}

export function endTokens() {
  /** @type {URL[]} */
  const roots = knownRooms();
  return Promise.all(roots.flatMap((root) => tokensToEnd(root).map((token) => end(root, token))));
}

/**
 * @param {URL} root
 * @param {string} token
 */
async function end(root, token) {
  try {
    await request("DELETE", `${root}sessions/current`, { player: { token }, quiet: true });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    // Either the token or its room is no more.
    if (!["not_signed_in", "not_found"].includes(/** @type {ApiError} */ (error).code)) return;
  }
  const others = tokensToEnd(root).filter((other) => other !== token);
  setTokensToEnd(root, others);
}

/**
 * @param {URL} root
 * @returns {string[]}
 */
function tokensToEnd(root) {
  return shelf("localStorage", root).get(TOKENS_TO_END)?.split(" ") ?? [];
}

/**
 * @param {URL} root
 * @param {string[]} tokens
 */
function setTokensToEnd(root, tokens) {
  shelf("localStorage", root).set(TOKENS_TO_END, tokens.join(" "));
}
