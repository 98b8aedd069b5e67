// Keeps a sign-in's token for all the tabs of this browser, until it is closed or for longer.
//
// Only localStorage is shared by tabs, and only a session cookie ends with the browser. So a token
// that must not last is stored masked by random bytes, which that cookie alone holds. The token is
// not the cookie itself, since a cookie is sent to every port of its host.

import { shelf } from "./storage.js";

const COOKIE = "kermesse-mask";
const MASK_BYTES = 96;
const MASKED = "masked:";

/**
 * Gives the place of one token. Other tabs hear of a change by the "storage" event.
 * @param {string} name
 * @param {URL} [root] the room's base URL, if it is not this page's
 */
export function tokenBox(name, root) {
  const place = shelf("localStorage", root);
  return {
    /** @returns {string | null} */
    get() {
      const stored = place.get(name);
      return stored?.startsWith(MASKED) ? unmask(stored) : stored;
    },
    /** True if it holds a token that will outlast the browser. */
    lasts() {
      return place.get(name)?.startsWith(MASKED) === false;
    },
    /**
     * @param {string} token
     * @param {{ lasts: boolean }} how true to keep it once the browser is closed
     */
    keep(token, { lasts }) {
      place.set(name, lasts ? token : `${label()}${btoa(toggleMask(token))}`);
    },
    drop() {
      place.set(name, null);
    },
  };
}

/**
 * Gives null for what was masked before the browser was last closed.
 * @param {string} stored
 */
function unmask(stored) {
  return stored.startsWith(label()) ? toggleMask(atob(stored.slice(label().length))) : null;
}

/** Names the present mask by its last bytes, which no token is long enough to use. */
function label() {
  return `${MASKED}${currentMask().slice(-8)}:`;
}

/** @param {string} text */
function toggleMask(text) {
  const mask = atob(currentMask());
  const codes = Array.from(text, (_, index) => text.charCodeAt(index) ^ mask.charCodeAt(index));
  return String.fromCharCode(...codes);
}

function currentMask() {
  const shared = document.cookie.match(`(?:^|; )${COOKIE}=([\\w+/]{${ownMask.length}})`)?.[1];
  // biome-ignore lint/suspicious/noDocumentCookie: a plain-HTTP page has no cookieStore.
  if (!shared) document.cookie = `${COOKIE}=${ownMask}; path=/; samesite=lax`;
  return shared ?? ownMask;
}

const ownMask = btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(MASK_BYTES))));
// Now, so that every tab has the cookie before any has a token to share.
currentMask();
