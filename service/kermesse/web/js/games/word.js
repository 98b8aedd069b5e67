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
    const places = game ? placesOf(game) : Array.from("?????");
    const rows = Math.ceil(places.length / MOST_TILES_IN_A_ROW);
    const tiles = places.map((place, index) => tile(place, game?.word?.[index], game?.status));
    element.style.setProperty("--tiles", Math.ceil(places.length / rows));
    element.replaceChildren(...tiles, unseen(game ? (game.word ?? spelled(game)) : ""));
    if (!game || game.id !== before?.id) return;
    placesOf(before).forEach((was, index) => was !== places[index] && pop(tiles[index]));
  }

  return { element, show };
}

/** Once the game has ended, the letters that were not found show too, in another colour. */
function tile(place, solution, status) {
  const letter = place === "_" ? (solution ?? "") : place;
  const state = place !== "_" || status === "won" ? "found" : letter && "missed";
  const className = place === SPACE ? "tile space" : `tile ${state}`;
  return html("span", { class: className, "aria-hidden": "true" }, letter);
}

export function placesOf({ mask }) {
  return mask.split(" ");
}

export function spelled(game) {
  const names = { _: "blanc", [SPACE]: "espace", "-": "tiret", "'": "apostrophe" };
  const places = placesOf(game).map((place) => names[place] ?? place);
  return `Mot de ${counted(places.length, "case")} : ${places.join(", ")}.`;
}
