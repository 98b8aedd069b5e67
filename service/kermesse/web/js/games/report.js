// The words that a player has met in a word contest, as their host spells them.

import { html } from "../dom.js";
import { counted } from "../french.js";
import { room } from "../room.js";
import { rightSpellings, wrongWords } from "./spelling.js";

/** Reads the player's words, newest first: of this contest, or of all those `since` another. */
export async function readOwnWords(get, since = room.season.number) {
  // A whole class asks at once, so this contest alone takes one short page where it can.
  const limit = since === room.season.number ? Math.min(room.season.games_each + 1, 100) : 100;
  const isWanted = ({ season }) => season >= since;
  const games = [];
  let cursor;
  do {
    const { items, next } = await get("pendu/games", { limit, cursor });
    games.push(...items.filter((game) => isWanted(game) && game.word_number));
    cursor = items.every(isWanted) && next;
  } while (cursor);
  return games;
}

/** Lists the games in the order in which they were played. */
export function wordReport(games, title = "Vos mots") {
  const found = games.filter(({ status }) => status === "won");
  const penalties = found.reduce((sum, game) => sum + penaltiesOf(game), 0);
  const score = `${counted(found.length, "trouvé")} sur ${games[0].word_total}`;
  const cost = counted(penalties, "pénalité");
  return html(
    "section",
    { class: "report" },
    html("h2", {}, html("bdi", {}, title), " ", html("small", {}, `${score}, ${cost}`)),
    html("ol", {}, [...games].sort((a, b) => a.word_number - b.word_number).map(line)),
  );
}

function line(game) {
  const wrong = wrongWords(game).join(", ");
  const right = rightSpellings(game);
  return html(
    "li",
    {},
    html("b", {}, right || game.mask || "?"),
    verdict(game),
    !right && html("small", {}, whenItShows(game)),
    Boolean(wrong) && html("small", { class: "loss" }, `Vous avez écrit\u00a0: ${wrong}`),
    Boolean(game.clue) && html("small", { class: "advice", dir: "auto" }, game.clue),
  );
}

function whenItShows({ withheld }) {
  // A contest that has ended may be reopened, so the word then in play is still a secret.
  if (!withheld && room.isOver) return "Ce mot s’affichera après le lancement d’un autre concours.";
  return "Ce mot s’affichera quand vous l’aurez fini dans le concours en cours, ou après celui-ci.";
}

function verdict(game) {
  if (game.status === "playing" || game.closed_by) return html("span", {}, "pas fini");
  if (game.status !== "won") return html("span", { class: "loss" }, "raté");
  const penalties = penaltiesOf(game);
  return html("span", { class: "gain" }, penalties ? counted(penalties, "pénalité") : "sans faute");
}

/** As on the board, where a hint bought with points counts as one. */
function penaltiesOf({ penalties, moves }) {
  return penalties + moves.filter(({ action }) => action === "hint_points").length;
}
