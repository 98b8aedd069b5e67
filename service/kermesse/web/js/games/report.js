// The words that a player has met in a word contest, as their host spells them.

import { html } from "../dom.js";
import { counted } from "../french.js";
import { room } from "../room.js";

/** Reads the player's games of pendu in this contest. They come newest first. */
export async function readOwnWords(get) {
  const { number, games_each } = room.season;
  const limit = Math.min(games_each, 100);
  const games = [];
  let cursor;
  do {
    const page = await get("pendu/games", { limit, cursor });
    games.push(...page.items.filter(({ season }) => season === number));
    cursor = page.items.at(-1)?.season === number && games.length < games_each && page.next;
  } while (cursor);
  return games;
}

/** "found", "missed", or "open" for a word that was still being played when time ran out. */
export function outcomeOf({ status, closed_by }) {
  if (status === "won") return "found";
  return status === "playing" || closed_by ? "open" : "missed";
}

/** Lists the games in the order in which they were played. */
export function wordReport(games) {
  const found = games.filter(({ status }) => status === "won");
  const penalties = found.reduce((sum, game) => sum + penaltiesOf(game), 0);
  const score = `${counted(found.length, "trouvé")} sur ${room.season.games_each}`;
  return html(
    "section",
    { class: "report" },
    html("h2", {}, `Vos mots\u00a0: ${score}, ${counted(penalties, "pénalité")}`),
    html("ol", {}, [...games].sort((a, b) => a.word_number - b.word_number).map(line)),
  );
}

function line(game) {
  return html(
    "li",
    {},
    // A contest that has ended may be reopened, so the word then in play is still a secret.
    html("b", {}, game.as_written ?? game.mask),
    verdict(game),
    Boolean(game.clue) && html("small", { class: "advice", dir: "auto" }, game.clue),
  );
}

function verdict(game) {
  const outcome = outcomeOf(game);
  if (outcome === "open") return html("span", {}, "pas fini");
  if (outcome === "missed") return html("span", { class: "loss" }, "raté");
  const penalties = penaltiesOf(game);
  return html("span", { class: "gain" }, penalties ? counted(penalties, "pénalité") : "sans faute");
}

/** As on the board, where a hint bought with points counts as one. */
function penaltiesOf({ penalties, moves }) {
  return penalties + moves.filter(({ action }) => action === "hint_points").length;
}
