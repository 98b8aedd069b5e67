// What the browser keeps. One host may serve many rooms, so each name starts with the room's path.

import { ROOT } from "./api.js";

const spares = { localStorage: new Map(), sessionStorage: new Map() };

/** Gives the values kept for `root`. Where storage is refused, they last until the next reload. */
export function shelf(storageName, root = ROOT) {
  const spare = spares[storageName];
  const keyOf = (name) => `kermesse:${root.pathname}${name}`;
  return {
    get(name) {
      try {
        return spare.get(keyOf(name)) ?? window[storageName].getItem(keyOf(name));
      } catch {
        return null;
      }
    },
    /** An empty value removes the name. */
    set(name, value) {
      spare.delete(keyOf(name));
      try {
        if (value) window[storageName].setItem(keyOf(name), value);
        else window[storageName].removeItem(keyOf(name));
      } catch {
        if (value) spare.set(keyOf(name), value);
      }
    },
  };
}

/** Gives the base URL of this room, and of each one for which all tabs keep something. */
export function knownRooms() {
  const keys = [...spares.localStorage.keys()];
  try {
    keys.push(...Object.keys(localStorage));
  } catch {
    // Storage is refused, so it holds nothing.
  }
  const paths = keys.flatMap((key) => key.match(/^kermesse:([^#]+)/)?.[1] ?? []);
  return Array.from(new Set([ROOT.pathname, ...paths]), (path) => new URL(ROOT.origin + path));
}

/** Removes what all tabs keep under this name, for this room and for every other. */
export function forgetInEveryRoom(name) {
  for (const root of knownRooms()) shelf("localStorage", root).set(name, null);
}

export const allTabs = shelf("localStorage");
export const thisTab = shelf("sessionStorage");
