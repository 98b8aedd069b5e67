// The room's latest contests, and what the page calls them.

import { dateAndTime } from "../french.js";
import { isContest, room } from "../room.js";

/** @import { Season } from "openapi" */
/** @typedef {(path: string, query?: object) => Promise<any>} Get */

/**
 * Reads the last hundred, newest first.
 * @param {Get} get
 * @returns {Promise<Season[]>}
 */
export async function readSeasons(get) {
  if (room.season.number === 1) return [room.season];
  return (await get("seasons", { limit: 100 })).items;
}

/**
 * True for the spell between two contests, which changes no balance and sets no limit.
 * @param {Season} season
 */
export function isFreePlay(season) {
  return !isContest(season) && season.keep_balances;
}

/** @param {Season} season */
export function seasonName(season) {
  if (season.number === 1 && !season.ends_at) return "Avant les concours";
  const date = dateAndTime(season.started_at);
  if (season.title) return `${season.title} (${date})`;
  return `${isFreePlay(season) ? "Jeu libre" : "Concours"} du ${date}`;
}
