// Pendu's word, as tiles and as a screen reader says it.

import { html, unseen } from "../dom.js";
import { counted } from "../french.js";
import { pop } from "../motion.js";

const SPACE = "/";
// As many as a phone 320 px wide can show.
const MOST_TILES_IN_A_ROW = 14;

export function createWord() {
  const element = html("p", { class: "word", tabindex: -1 });

  function show(game, before) {
    const cells = cellsOf(game ?? { mask: "? ? ? ? ?" });
    const places = cells.map(({ place }) => place);
    const tiles = cells.map(tile);
    const rows = rowsOf(places).map(([start, end]) => tiles.slice(start, end));
    element.style.setProperty("--tiles", Math.max(...rows.map((row) => row.length)));
    element.replaceChildren(
      ...rows.map((row) => html("span", { class: "tiles", "aria-hidden": "true" }, row)),
      unseen(game ? (game.as_written ?? game.word ?? spelled(game)) : ""),
    );
    if (!game || game.id !== before?.id) return;
    const were = placesOf(before);
    places.forEach((place, index) => place !== were[index] && pop(tiles[index]));
  }

  return { element, show };
}

/** Gives where each row starts and ends. A word is only cut if it is longer than a row. */
function rowsOf(places, start = 0) {
  const left = places.length - start;
  if (left <= MOST_TILES_IN_A_ROW) return [[start, places.length]];
  const space = places.lastIndexOf(SPACE, start + MOST_TILES_IN_A_ROW);
  const afterHyphen = places.lastIndexOf("-", start + MOST_TILES_IN_A_ROW - 1) + 1;
  let end = Math.max(space, afterHyphen);
  if (end <= start) end = start + Math.ceil(left / Math.ceil(left / MOST_TILES_IN_A_ROW));
  return [[start, end], ...rowsOf(places, end === space ? end + 1 : end)];
}

/** Gives what each tile holds: in the end, the host's spelling, whose "œ" took two places. */
function cellsOf({ mask, word, as_written, status }) {
  const places = placesOf({ mask });
  return Array.from(as_written ?? word ?? [...places], (letter) => {
    const taken = places.splice(0, /[œæß]/i.test(letter) ? 2 : 1);
    const isFound = status === "won" || !taken.includes("_");
    return { place: taken[0], letter: letter.replace("_", ""), isFound };
  });
}

function tile({ place, letter, isFound }) {
  if (place === SPACE) return html("span", { class: "tile space" });
  const state = isFound ? "found" : letter && "missed";
  return html("span", { class: `tile ${state}` }, letter);
}

export function placesOf({ mask }) {
  return mask.split(" ");
}

export function spelled(game) {
  const names = { _: "blanc", [SPACE]: "espace", "-": "tiret", "'": "apostrophe" };
  const places = placesOf(game).map((place) => names[place] ?? place);
  return `Mot de ${counted(places.length, "case")} : ${places.join(", ")}.`;
}
