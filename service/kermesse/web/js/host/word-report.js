// The parts of a word contest's report: the words as bars, and the grid of pupils by words.

import { html, range, unseen } from "../dom.js";
import { counted } from "../french.js";
import { bar, outOf, paragraph } from "./parts.js";
import { addressOf } from "./pupils.js";

const SPELLINGS_SHOWN = 8;
// As many as fit across a sheet of A4.
const WORDS_IN_A_GRID = 16;
const GRID_LEGEND = "✓ juste · ✗ raté · vide : non atteint";
const LEGENDS = {
  spelling: { right: "juste du premier coup", missed: "faute, indice ou abandon" },
  pendu: { right: "trouvé", missed: "perdu ou abandonné" },
};

/** A full bar stands for all the report's players. `boxes` holds each word's checkbox. */
export function wordBars({ spelling }, { words, players }, boxes) {
  function line({ word, tried, missed, misspellings }, place) {
    const right = tried - missed;
    return html(
      "li",
      {},
      html("label", { class: "check" }, boxes[place], html("b", {}, word)),
      bar({ right, missed }, players.length || 1, { showsCounts: true }),
      html("span", { class: "verdict" }, tried > 0 ? outOf(right, tried) : "non atteint"),
      wrongSpellings(misspellings),
    );
  }
  const legend = { ...LEGENDS[spelling ? "spelling" : "pendu"], untried: "non atteint" };
  const key = ([result, label]) => html("li", {}, html("span", { class: result }), label);
  const typed = html("li", {}, html("i", { class: "spelling" }, "ortografe"), "tapé par un élève");
  return [
    html("ul", { class: "legend" }, Object.entries(legend).map(key), typed),
    html("ol", { class: "word-bars" }, words.map(line)),
  ];
}

function wrongSpellings(spellings) {
  const chip = ({ typed, count }) =>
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
export function marksGrids({ words, players }, pupils) {
  const grids = range(Math.ceil(words.length / WORDS_IN_A_GRID)).map((number) => {
    const some = words.slice(number * WORDS_IN_A_GRID, (number + 1) * WORDS_IN_A_GRID);
    const label = `Grille des résultats ${number + 1}`;
    const attributes = { class: "marks", role: "group", "aria-label": label, tabindex: 0 };
    return html("div", attributes, grid(some, players, pupils));
  });
  return [paragraph(GRID_LEGEND, "advice"), ...grids];
}

function grid(words, players, pupils) {
  const heading = (text) => html("th", { scope: "col" }, html("span", {}, text));

  function line({ name, tried, right, words: own }) {
    const pupil = pupils.find((each) => each.name === name);
    const link = html("a", { href: Boolean(pupil) && addressOf(pupil) }, html("bdi", {}, name));
    const byWord = new Map(own.map((each) => [each.word, each.right]));
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, link),
      html("td", {}, html("b", {}, `${right}/${tried}`)),
      words.map(({ word }) => mark(byWord.get(word) ?? null)),
    );
  }

  const headings = ["Élève", "Justes", ...words.map(({ word }) => word)].map(heading);
  return html(
    "table",
    {},
    html("thead", {}, html("tr", {}, headings)),
    html("tbody", {}, players.map(line)),
  );
}

function mark(isRight) {
  if (isRight === null) return html("td", {}, unseen("non atteint"));
  return html(
    "td",
    { class: isRight ? "right" : "missed" },
    html("span", { "aria-hidden": "true" }, isRight ? "✓" : "✗"),
    unseen(isRight ? "juste" : "raté"),
  );
}
