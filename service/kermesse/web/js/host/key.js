// The host's sign-in, which stands for a key: the server's, or else one class's own.

import { ignoreFailure, request, ROOT } from "../api.js";
import { knownRooms } from "../storage.js";
import { tokenBox } from "../tokens.js";

/** The server's base URL. ROOT is the same on the list of classes, and a class's own elsewhere. */
export const SERVER = new URL(ROOT.href.replace(/\/rooms\/[^/]+\/$/, "/"));
export const isInAClass = SERVER.href !== ROOT.href;

const NAME = "#host-sign-in";
const [serverBox, classBox] = [SERVER, ROOT].map((root) => tokenBox(NAME, root));

/** Fires "change" when it begins or ends, in this tab or another. */
class HostKey extends EventTarget {
  // They stay stored: only "Sortir" may cost a tab its unprinted slips.
  #refused = new Set();

  constructor() {
    super();
    addEventListener("storage", ({ key, oldValue, newValue }) => {
      if (key?.endsWith(NAME) && !(oldValue && newValue && this.token)) this.#changed();
    });
  }

  get #box() {
    return [serverBox, classBox].find((box) => box.get() && !this.#refused.has(box.get()));
  }

  get token() {
    return this.#box?.get();
  }

  get opensEveryClass() {
    return this.#box === serverBox;
  }

  get wasRefused() {
    return !this.token && Boolean(serverBox.get() ?? classBox.get());
  }

  /** True if this browser holds a sign-in of any class, even one that has ended. */
  get isHeldAnywhere() {
    return knownRooms().some((root) => tokenBox(NAME, root).get());
  }

  /** Whether it outlives the browser. */
  get lasts() {
    return Boolean(this.#box?.lasts());
  }

  set lasts(lasts) {
    for (const box of [serverBox, classBox]) if (box.get()) box.keep(box.get(), { lasts });
  }

  /** Gives what api.js takes as a request's `player`. */
  asCaller() {
    const { token } = this;
    const reject = () => {
      if (token !== this.token) return;
      this.#refused.add(token);
      this.#changed();
    };
    return { token, reject };
  }

  keep({ token, opens_every_room }, lasts) {
    const root = opens_every_room ? SERVER : ROOT;
    const earlier = tokenBox(NAME, root).get();
    tokenBox(NAME, root).keep(token, { lasts });
    endOnTheServer(earlier, root);
    this.#changed();
  }

  /** Ends those of the other classes too. The browser forgets them even if the server is away. */
  end() {
    for (const root of knownRooms()) {
      endOnTheServer(tokenBox(NAME, root).get(), root);
      tokenBox(NAME, root).drop();
    }
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}

export const hostKey = new HostKey();

function endOnTheServer(token, root) {
  const path = new URL("host/sign-ins/current", root);
  if (token) request("DELETE", path, { player: { token }, quiet: true }).catch(ignoreFailure);
}

/** Gives what ends a host's link, as { code } or, from before there were codes, { key }. */
export function secretsIn(link) {
  const { code, key } = Object.fromEntries(new URLSearchParams(link.split("#")[1]));
  return (code ?? key) === undefined ? null : { code, key };
}

/** Gives the secrets that the page's address holds, and wipes them from there. */
export function takeLinkFromAddress() {
  const link = secretsIn(location.href);
  if (link) history.replaceState(null, "", location.pathname);
  return link;
}
