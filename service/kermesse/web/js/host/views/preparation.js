// Prepares a contest: its words and their clues, and its length.

import { inAddress } from "../../address.js";
import { button, html } from "../../dom.js";
import { room } from "../../room.js";
import { Stall } from "../../stall.js";
import { refusal } from "../calls.js";
import { Draft } from "../draft.js";
import { createLauncher } from "../launcher.js";
import { paragraph } from "../parts.js";

const MAX_WORDS = 200;
const INVITATION =
  "Apportez vos mots : chaque élève les cherchera tous, une fois chacun, au pendu. " +
  "Pour donner des indices, titrez vos colonnes « Mot » et « Indice ».";
const EXAMPLE = "Mot ; Indice\nsœur ; La fille de mes parents\nforêt ; On y trouve des arbres";

export function preparation({ signal }) {
  const stall = new Stall("desk", "Nouveau concours");
  if (inAddress("mots") === "non") return withoutWords(stall);
  const { lengths, launch } = createLauncher();
  const draft = new Draft({
    kind: "words",
    noun: "mot",
    columns: { word: "Mot", clue: "Indice" },
    toLine: (entry) => entry,
    invitation: INVITATION,
    label: "Ou collez les mots, un par ligne",
    example: EXAMPLE,
    ending: [
      lengths,
      !room.stalls.includes("pendu") && paragraph("Le stand du pendu sera ouvert.", "advice"),
      button("Lancer le concours", "big red", () => stall.submit(start)),
    ],
    stall,
    signal,
  });

  async function start() {
    const { lines } = draft;
    if (lines.length === 0 || lines.length > MAX_WORDS) {
      throw refusal(`Un concours compte de 1 à ${MAX_WORDS} mots.`);
    }
    try {
      if (await launch(lines.map(({ word, clue }) => ({ word, clue })))) draft.clear();
    } catch (error) {
      const line = lines[error.pointer?.match(/^\/words\/(\d+)/)?.[1]];
      if (!line) throw error;
      draft.blame(line, error.message);
      draft.focusFault();
    }
  }

  const other = html("a", { href: "#preparer?mots=non" }, "Lancer un concours sans liste de mots");
  return stall.with(draft.element, html("p", { class: "advice" }, other));
}

function withoutWords(stall) {
  const { lengths, launch } = createLauncher({ mayBeEndless: false });
  const start = button("Lancer le concours", "big red", () => stall.submit(() => launch([])));
  stall.write(
    "Les classements repartent de zéro, et chacun joue aux stands ouverts jusqu’à la fin du temps.",
  );
  return stall.with(stall.speech, html("div", { class: "panel" }, lengths, start));
}
