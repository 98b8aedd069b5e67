// What the browser keeps. One host may serve many rooms, so each name starts with the room's path.

import { ROOT } from "./api.js";

/** Gives the values kept for `root`. Where storage is refused, they last until the next reload. */
export function shelf(storageName, root = ROOT) {
  const spare = new Map();
  const keyOf = (name) => `kermesse:${root.pathname}${name}`;
  return {
    get(name) {
      try {
        return spare.get(name) ?? window[storageName].getItem(keyOf(name));
      } catch {
        return null;
      }
    },
    /** An empty value removes the name. */
    set(name, value) {
      spare.delete(name);
      try {
        if (value) window[storageName].setItem(keyOf(name), value);
        else window[storageName].removeItem(keyOf(name));
      } catch {
        if (value) spare.set(name, value);
      }
    },
  };
}

/** Removes what all tabs keep under this name, for this room and for every other. */
export function forgetInEveryRoom(name) {
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith("kermesse:") && key.endsWith(name)) localStorage.removeItem(key);
    }
  } catch {
    // Storage is refused, so it holds nothing.
  }
}

export const allTabs = shelf("localStorage");
export const thisTab = shelf("sessionStorage");
