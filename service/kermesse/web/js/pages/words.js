// The words that the player has met, contest after contest.

import { readOwnWords, wordReport } from "../games/report.js";
import { room } from "../room.js";
import { Stall } from "../stall.js";
import { wayToPractice } from "./practice.js";
import { readSeasons, seasonName } from "./seasons.js";

/** @import { Game } from "openapi" */
/** @import { Get } from "./seasons.js" */

const root = document.documentElement;
/** The last season up to which the room is known to have had no word contest. */
let lastChecked = 0;

/**
 * Shows the menu's entry, once the room has had a word contest.
 * @param {Get} get
 */
export async function offerWords(get) {
  const { number } = room.season;
  if (root.classList.contains("with-words") || lastChecked === number) return;
  root.classList.toggle("with-words", (await readWordContests(get)).length > 0);
  lastChecked = number;
}

/** @param {{ get: Get }} context */
export async function words({ get }) {
  const stall = new Stall("words", "Mes mots");
  const [contests, practice] = await Promise.all([readWordContests(get), wayToPractice(get)]);
  const oldest = contests.at(-1);
  /** @type {Game[]} */
  const games = oldest ? await readOwnWords(get, oldest.number) : [];
  const reports = contests.flatMap((contest) => {
    const own = games.filter(({ season }) => season === contest.number);
    return own.length > 0 ? wordReport(own, seasonName(contest)) : [];
  });
  stall.say(
    reports.length > 0
      ? "Voici les mots de vos concours, du plus récent au plus ancien."
      : "Les mots de vos concours viendront ici.",
  );
  return stall.with(stall.speech, practice, reports);
}

/** @param {Get} get */
async function readWordContests(get) {
  return (await readSeasons(get)).filter(({ word_count }) => word_count);
}
