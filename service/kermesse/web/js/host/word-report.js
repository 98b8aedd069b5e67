// The parts of a word contest's report: the words as bars, and the grid of pupils by words.

import { html, range, unseen } from "../dom.js";
import { counted } from "../french.js";
import { countResults, RESULTS, resultOf } from "./marks.js";
import { bar, paragraph } from "./parts.js";
import { addressOf } from "./pupils.js";

const SPELLINGS_SHOWN = 8;
// As many as fit across a sheet of A4.
const WORDS_IN_A_GRID = 16;
const GRID_LEGEND =
  "✓ sans faute · 2 : trouvé avec 2 pénalités · ✗ raté · … commencé · vide : pas atteint";

/**
 * `words` are as `hardestFirst` gives them. A full bar stands for all the `players`. `boxes` holds
 * each word's checkbox.
 */
export function wordBars(words, players, boxes) {
  function line({ word, flawless, faulty, missed, finished, spellings }, place) {
    const verdict = finished > 0 ? `${flawless} sans faute sur ${finished}` : "pas joué";
    return html(
      "li",
      {},
      html("label", { class: "check" }, boxes[place], html("b", {}, word)),
      bar({ flawless, faulty, missed }, players, { showsCounts: true }),
      html("span", { class: "verdict" }, verdict),
      unseen(`${faulty} ${RESULTS.faulty}, ${counted(missed, RESULTS.missed)}`),
      wrongSpellings(spellings),
    );
  }
  const key = ([result, label]) => html("li", {}, html("span", { class: result }), label);
  const typed = html("li", {}, html("i", { class: "spelling" }, "ortografe"), "tapé par un élève");
  return [
    html("ul", { class: "legend" }, Object.entries(RESULTS).map(key), typed),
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

/** A long list takes several grids, so that none is cut off on paper. */
export function marksGrids(words, pupils) {
  const grids = range(Math.ceil(words.length / WORDS_IN_A_GRID)).map((number) => {
    const some = words.slice(number * WORDS_IN_A_GRID, (number + 1) * WORDS_IN_A_GRID);
    const label = `Grille des résultats ${number + 1}`;
    const attributes = { class: "marks", role: "group", "aria-label": label, tabindex: 0 };
    return html("div", attributes, grid(some, words.length, pupils));
  });
  return [paragraph(GRID_LEGEND, "advice"), ...grids];
}

function grid(words, total, pupils) {
  const heading = (text) => html("th", { scope: "col" }, html("span", {}, text));

  function line({ id, name, games }) {
    const byWord = new Map(games.map((game) => [game.word, game]));
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, html("a", { href: addressOf({ id }) }, html("bdi", {}, name))),
      html("td", {}, html("b", {}, `${countResults(games).flawless}/${total}`)),
      words.map(({ word }) => mark(byWord.get(word))),
    );
  }

  const headings = ["Élève", "Sans faute", ...words.map(({ word }) => word)].map(heading);
  return html(
    "table",
    {},
    html("thead", {}, html("tr", {}, headings)),
    html("tbody", {}, pupils.map(line)),
  );
}

function mark(game) {
  if (!game) return html("td");
  const result = resultOf(game);
  const [sign, meaning] = {
    flawless: ["✓", RESULTS.flawless],
    faulty: [game.penalties, `trouvé, ${counted(game.penalties, "pénalité")}`],
    missed: ["✗", RESULTS.missed],
    open: ["…", "commencé"],
  }[result];
  return html(
    "td",
    { class: result },
    html("span", { "aria-hidden": "true" }, sign),
    unseen(meaning),
  );
}
