// The host's key, which this browser keeps until "Sortir": the server's, or else one class's own.

import { ROOT } from "../api.js";
import { allTabs, forgetInEveryRoom, shelf } from "../storage.js";

/** The server's base URL. ROOT is the same on the list of classes, and a class's own elsewhere. */
export const SERVER = new URL(ROOT.href.replace(/\/rooms\/[^/]+\/$/, "/"));
export const isInAClass = SERVER.href !== ROOT.href;

const NAME = "#host-key";
const serverShelf = shelf("localStorage", SERVER);

/** Fires "change" when it is kept or dropped. `wasRefused` tells why it has gone. */
class HostKey extends EventTarget {
  wasRefused = false;

  constructor() {
    super();
    // Another tab may have dropped it.
    addEventListener("storage", ({ key }) => {
      if (key?.endsWith(NAME) && !this.token) this.#changed(false);
    });
  }

  get token() {
    return serverShelf.get(NAME) ?? allTabs.get(NAME);
  }

  get opensEveryClass() {
    return Boolean(serverShelf.get(NAME));
  }

  /** Gives what api.js takes as a request's `player`. */
  asCaller() {
    const { token } = this;
    return { token, reject: () => token === this.token && this.#dropRefused() };
  }

  keep(token, opensEveryClass) {
    (opensEveryClass ? serverShelf : allTabs).set(NAME, token);
    this.#changed(false);
  }

  /** Forgets the keys of the other classes too. */
  forget() {
    // A shelf may hold it in memory, where the browser refuses to store it.
    for (const place of [serverShelf, allTabs]) place.set(NAME, null);
    forgetInEveryRoom(NAME);
    this.#changed(false);
  }

  #dropRefused() {
    (this.opensEveryClass ? serverShelf : allTabs).set(NAME, null);
    this.#changed(true);
  }

  #changed(wasRefused) {
    this.wasRefused = wasRefused;
    this.dispatchEvent(new Event("change"));
  }
}

export const hostKey = new HostKey();

/** Gives the key that ends a host's link, or null. */
export function keyInLink(link) {
  return new URLSearchParams(link.split("#")[1]).get("key");
}

/** Gives the key that the page's address holds, and wipes it from there. */
export function takeKeyFromAddress() {
  const key = keyInLink(location.href);
  if (key !== null) history.replaceState(null, "", location.pathname);
  return key;
}
