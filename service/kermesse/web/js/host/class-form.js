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

const NEW_CLASS = {
  title: "",
  stalls: ["pendu", "duel"],
  closed: true,
  boards: null,
  self_deletion: false,
};
const OPEN = "Toute personne qui a l’adresse peut s’inscrire et voir les noms des élèves.";
const HIDDEN = "Chacun ne voit que ses propres résultats. Vous gardez le bilan et le projecteur.";
const DELETION = "Il disparaît alors de tous les bilans, pour toujours.";

/** Gives the `title` field, the other `choices`, and two ways to read them as the API's. */
export function classFields(shown = NEW_CLASS) {
  const { title, stalls, closed, boards, self_deletion } = shown;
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
  const hidden = checkbox(boards === "hosts");
  const deletion = checkbox(self_deletion);

  function stallChoice(box) {
    const game = gameAt(box.value);
    return html("label", { class: "stall-choice" }, box, picture(game.picture), game.title);
  }

  function read() {
    const chosen = boxes.filter((box) => box.checked).map((box) => box.value);
    if (!name.value.trim()) throw refusal("Donnez un nom à la classe.");
    const shownTo = boards === "hosts" ? null : boards;
    return {
      title: name.value.trim(),
      stalls: chosen,
      closed: !open.checked,
      boards: hidden.checked ? "hosts" : shownTo,
      self_deletion: deletion.checked,
    };
  }

  /** Gives only what was changed here: the room's `latest` state may be another device's work. */
  function changesTo(latest) {
    const changes = Object.entries(read()).filter(([name, value]) => value !== shown[name]);
    const { stalls: chosen, ...others } = Object.fromEntries(changes);
    const toggled = [...offered].filter((each) => chosen.includes(each) !== stalls.includes(each));
    const untouched = latest.stalls.filter((each) => !toggled.includes(each));
    const opened = toggled.filter((each) => chosen.includes(each));
    return toggled.length > 0 ? { ...others, stalls: [...untouched, ...opened] } : others;
  }

  const choices = [
    html(
      "fieldset",
      { class: "stall-choices" },
      html("legend", {}, "Stands ouverts"),
      boxes.map(stallChoice),
    ),
    tickable(open, "Inscription libre", OPEN),
    tickable(hidden, "Cacher les classements aux élèves", HIDDEN),
    tickable(deletion, "Un élève peut supprimer son compte", DELETION),
  ];
  return { title: field("Nom de la classe", name), choices, read, changesTo };
}
