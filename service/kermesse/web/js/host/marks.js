// What each pupil made of each word of a word contest.

import { outcomeOf } from "../games/report.js";
import { readAll } from "./calls.js";
import { readPupilsOf } from "./pupils.js";

// A hundred pupils, on the longest list.
const MOST_GAMES = 20_000;
// One pupil who gives up on everything does not make a whole list worth teaching again.
const SHARE_THAT_NEEDS_REVIEW = 1 / 4;

/** The three results of a word, as they are told. */
export const RESULTS = { flawless: "sans faute", faulty: "avec des fautes", missed: "raté" };

/** One of RESULTS, or "open" for a word that was not finished. */
export function resultOf(game) {
  const outcome = outcomeOf(game);
  if (outcome !== "found") return outcome;
  return game.penalties === 0 ? "flawless" : "faulty";
}

/** Counts each result. `finished` counts all but the open words. */
export function countResults(games) {
  const counts = { flawless: 0, faulty: 0, missed: 0, open: 0 };
  for (const game of games) counts[resultOf(game)] += 1;
  return { ...counts, finished: games.length - counts.open };
}

/** The different wrong words, as typed. A right one ends the game, and so comes after them. */
export function misspellings({ typed, wrong_words }) {
  return [...new Set(typed.slice(0, wrong_words.length))];
}

/** Gives the contest's `games`, and the `pupils` who could take part, each with their own. */
export async function readMarks(contest, options) {
  const [pupils, games] = await Promise.all([
    readPupilsOf(contest, options),
    readAll("host/pendu/games", { season: contest.number }, { ...options, most: MOST_GAMES }),
  ]);
  const byName = new Map(pupils.map((pupil) => [pupil.name, { ...pupil, games: [] }]));
  for (const game of games) byName.get(game.player)?.games.push(game);
  return { pupils: [...byName.values()], games, isWhole: games.length < MOST_GAMES };
}

/**
 * Gives each word with its counts, its wrong spellings and whether it `needsReview`. Those that
 * fewest pupils had flawless come first, and those that nobody finished come last.
 */
export function hardestFirst(words, games) {
  function summary(entry) {
    const own = games.filter((game) => game.word === entry.word);
    const spellings = new Map();
    for (const typed of own.flatMap(misspellings)) {
      spellings.set(typed, (spellings.get(typed) ?? 0) + 1);
    }
    const counts = countResults(own);
    return {
      ...entry,
      ...counts,
      needsReview: (counts.faulty + counts.missed) / counts.finished >= SHARE_THAT_NEEDS_REVIEW,
      spellings: [...spellings].sort((one, other) => other[1] - one[1]),
    };
  }
  const order = (a, b) =>
    !a.finished - !b.finished ||
    a.flawless - b.flawless ||
    b.missed - a.missed ||
    b.faulty - a.faulty;
  return words.map(summary).sort(order);
}
