// What each pupil made of each word of a word contest.

import { outcomeOf } from "../games/report.js";
import { readAll } from "./calls.js";
import { readPupils } from "./pupils.js";

// A hundred pupils, on the longest list.
const MOST_GAMES = 20_000;

export function countOutcomes(games) {
  const counts = { found: 0, missed: 0, open: 0 };
  for (const game of games) counts[outcomeOf(game)] += 1;
  return counts;
}

/** Gives the season's `games`, and the `pupils`, each with their own. */
export async function readMarks(season, options) {
  const [pupils, games] = await Promise.all([
    readPupils(options),
    readAll("host/pendu/games", { season: season.number }, { ...options, most: MOST_GAMES }),
  ]);
  const byName = new Map(pupils.map((pupil) => [pupil.name, { ...pupil, games: [] }]));
  for (const game of games) byName.get(game.player)?.games.push(game);
  return { pupils: [...byName.values()], games, isWhole: games.length < MOST_GAMES };
}

/** Gives each word with its counts and the wrong spellings typed for it, the most missed first. */
export function hardestFirst(words, games) {
  function summary(entry) {
    const own = games.filter((game) => game.word === entry.word);
    const spellings = new Map();
    for (const typed of own.flatMap((game) => [...new Set(game.wrong_words)])) {
      spellings.set(typed, (spellings.get(typed) ?? 0) + 1);
    }
    return {
      ...entry,
      ...countOutcomes(own),
      penalties: own.reduce((sum, game) => sum + game.penalties, 0),
      spellings: [...spellings].sort((one, other) => other[1] - one[1]),
    };
  }
  return words.map(summary).sort((a, b) => b.missed - a.missed || b.penalties - a.penalties);
}
