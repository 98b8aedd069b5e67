// The fields of a class, to create or change it: its name, its stalls, and who may join.

import { GAMES } from "../catalogue.js";
import { field, html, picture } from "../dom.js";
import { refusal } from "./calls.js";
import { tickable } from "./parts.js";

export const MAX_TITLE_LENGTH = 100;

/** The server may have a game that this page does not know. */
export function gameAt(stall) {
  return GAMES[stall] ?? { title: stall, picture: "tent" };
}

/** Gives the `title` field, the other `choices`, and `read()`, which gives them as the API's. */
export function classFields({ title = "", stalls = ["pendu", "duel"], closed = true } = {}) {
  const checkbox = (checked, value = false) => html("input", { type: "checkbox", checked, value });
  const name = html("input", {
    name: "title",
    value: title,
    placeholder: "6e B",
    maxlength: MAX_TITLE_LENGTH,
    autocomplete: "off",
  });
  const offered = new Set([...Object.keys(GAMES), ...stalls]);
  const boxes = [...offered].map((stall) => checkbox(stalls.includes(stall), stall));
  const open = checkbox(!closed);

  function stallChoice(box) {
    const game = gameAt(box.value);
    return html("label", { class: "stall-choice" }, box, picture(game.picture), game.title);
  }

  function read() {
    const chosen = boxes.filter((box) => box.checked).map((box) => box.value);
    if (!name.value.trim()) throw refusal("Donnez un nom à la classe.");
    if (chosen.length === 0) throw refusal("Ouvrez au moins un stand.");
    return { title: name.value.trim(), stalls: chosen, closed: !open.checked };
  }

  const openAdvice = "Toute personne qui a l’adresse peut s’inscrire et voir les noms des élèves.";
  const choices = [
    html(
      "fieldset",
      { class: "stall-choices" },
      html("legend", {}, "Stands ouverts"),
      boxes.map(stallChoice),
    ),
    tickable(open, "Inscription libre", openAdvice),
  ];
  return { title: field("Nom de la classe", name), choices, read };
}
