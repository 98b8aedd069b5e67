// The server's classes: its rooms, but for the one at its root.

import { room } from "../room.js";
import { readAll, refusal } from "./calls.js";
import { hostKey, SERVER } from "./key.js";
import { alphabetically, goTo } from "./parts.js";
import { isSameName } from "./slips.js";

/** @import { Room } from "openapi" */

export const MAIN = "main";

/**
 * Gives the URL of a page or a route of a room.
 * @param {string} id
 * @param {string} path
 */
export function inRoom(id, path) {
  return new URL(`rooms/${id}/${path}`, SERVER);
}

/**
 * Shows a view of this class or of another.
 * @param {string} id
 * @param {string} view
 */
export function goToClass(id, view) {
  if (id === room.id) goTo(view);
  else location.assign(inRoom(id, `hote${view}`));
}

/**
 * Gives the classes by name. A class's own key may not list any.
 * @param {{ signal?: AbortSignal }} [options]
 * @returns {Promise<Room[]>}
 */
export async function readClasses(options) {
  if (!hostKey.opensEveryClass) return [];
  /** @type {Room[]} */
  const rooms = await readAll(new URL("host/rooms", SERVER), {}, options);
  const classes = rooms.filter(({ id }) => id !== MAIN);
  return alphabetically(classes, "title");
}

/**
 * Throws if one of these classes has that name, whatever its case.
 * @param {string} title
 * @param {Room[]} classes
 */
export function refuseNamesake(title, classes) {
  const namesake = classes.find((other) => isSameName(other.title, title));
  if (namesake) throw refusal(`La classe « ${namesake.title} » existe déjà.`);
}
