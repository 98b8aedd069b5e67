// The parts of a word contest's report: the words as bars, and the grid of pupils by words.

import { html, unseen } from "../dom.js";
import { counted } from "../french.js";
import { outcomeOf } from "../games/report.js";
import { countOutcomes } from "./marks.js";
import { bar, paragraph } from "./parts.js";

const SPELLINGS_SHOWN = 8;
const BARS_LEGEND =
  "Raté : perdu ou abandonné. Sur fond rose, ce que les élèves ont proposé à tort, accents ôtés.";
const GRID_LEGEND =
  "✓ trouvé sans faute · 2 : trouvé avec 2 pénalités · ✗ raté · … commencé · vide : pas atteint";

/** `words` are as `hardestFirst` gives them. A full bar stands for all the `players`. */
export function wordBars(words, players) {
  function line({ word, found, missed, spellings }) {
    const verdict =
      found + missed > 0 ? `${counted(missed, "raté")} sur ${found + missed}` : "pas joué";
    return html(
      "li",
      {},
      html("b", {}, word),
      bar({ missed, found }, players),
      html("span", { class: missed > 0 && "loss" }, verdict),
      wrongSpellings(spellings),
    );
  }
  return [
    paragraph(BARS_LEGEND, "advice"),
    html("ol", { class: "word-bars" }, words.map(line)),
  ];
}

function wrongSpellings(spellings) {
  const chip = ([typed, count]) =>
    html("span", { class: "spelling" }, html("i", {}, typed), count > 1 && ` ×${count}`);
  const others = spellings.slice(SPELLINGS_SHOWN);
  return html(
    "div",
    { class: "spellings" },
    spellings.length > 0 && unseen("Orthographes fautives : "),
    spellings.slice(0, SPELLINGS_SHOWN).map(chip),
    others.length > 0 &&
      html("details", {}, html("summary", {}, counted(others.length, "autre")), others.map(chip)),
  );
}

export function marksGrid(words, pupils) {
  const heading = (text) => html("th", { scope: "col" }, html("span", {}, text));

  function line({ name, games }) {
    const byWord = new Map(games.map((game) => [game.word, game]));
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, html("bdi", {}, name)),
      html("td", {}, html("b", {}, `${countOutcomes(games).found}/${words.length}`)),
      words.map(({ word }) => mark(byWord.get(word))),
    );
  }

  const headings = ["Élève", "Trouvés", ...words.map(({ word }) => word)].map(heading);
  const table = html(
    "table",
    {},
    html("thead", {}, html("tr", {}, headings)),
    html("tbody", {}, pupils.map(line)),
  );
  return [
    paragraph(GRID_LEGEND, "advice"),
    html(
      "div",
      { class: "marks", role: "group", "aria-label": "Grille des résultats", tabindex: 0 },
      table,
    ),
  ];
}

function mark(game) {
  if (!game) return html("td");
  const outcome = outcomeOf(game);
  const [sign, meaning] = {
    found: [game.penalties || "✓", `trouvé, ${counted(game.penalties, "pénalité")}`],
    missed: ["✗", "raté"],
    open: ["…", "commencé"],
  }[outcome];
  return html(
    "td",
    { class: outcome },
    html("span", { "aria-hidden": "true" }, sign),
    unseen(meaning),
  );
}
