// Prepares a contest: its words and their clues, new or from a past list, and its terms.

import { inAddress } from "../../address.js";
import { button, html } from "../../dom.js";
import { ask } from "../../notices.js";
import { Stall } from "../../stall.js";
import { refusal } from "../calls.js";
import { readClasses } from "../class-list.js";
import { Draft, storedDraft } from "../draft.js";
import { createLauncher } from "../launcher.js";
import { abridged, goTo } from "../parts.js";
import { pastLists } from "../past-lists.js";

const MAX_WORDS = 200;
const INVITATION =
  "Apportez vos mots, avec leurs indices : chaque élève les cherchera tous, une fois chacun.";
const EXAMPLE = "sœur : La fille de mes parents\nforêt : On y trouve des arbres";

/** The past list that the view is about to open. */
let reused = null;

/** Opens the words of a past contest, to be changed and launched with its title and kind. */
export async function reuse({ title, spelling }, words) {
  const question = "Remplacer la liste que vous prépariez ?";
  const consequence = "Vos corrections seront perdues.";
  const choice = { question, consequence, no: "La garder", yes: "Remplacer" };
  if (storedDraft("words")?.isEdited && !(await ask(choice))) return;
  reused = { title, spelling, lines: words.map(({ word, clue }) => ({ word, clue })) };
  goTo("#preparer");
}

export async function preparation({ signal }) {
  const stall = new Stall("desk", "Nouveau concours");
  if (inAddress("mots") === "non") return withoutWords(stall);
  const classes = await readClasses({ signal });
  const past = await pastLists(classes, reuse, stall, signal);
  const { fields, terms, setTerms, launch } = createLauncher({ hasWords: true, classes });
  const draft = new Draft({
    kind: "words",
    noun: "mot",
    columns: { word: "Mot", clue: "Indice" },
    toLine: (entry) => entry,
    invitation: INVITATION,
    label: "Ou collez les mots, un par ligne",
    example: EXAMPLE,
    ending: [fields, button("Lancer le concours", "big red", () => stall.submit(start))],
    stall,
    signal,
  });

  async function start() {
    const { lines } = draft;
    if (lines.length === 0 || lines.length > MAX_WORDS) {
      throw refusal(`Un concours compte de 1 à ${MAX_WORDS} mots.`);
    }
    const clueless = terms().spelling ? lines.filter(({ clue }) => !clue?.trim()) : [];
    if (clueless.length > 0) {
      const words = abridged(clueless.map(({ word }) => word));
      throw refusal(`Il manque un indice pour ${words}. Ajoutez-le, ou choisissez Pendu.`);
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

  if (reused) {
    draft.open(reused.lines);
    setTerms(reused);
    reused = null;
  }
  const other = html("a", { href: "#preparer?mots=non" }, "Lancer un concours sans liste de mots");
  return stall.with(draft.element, past, html("p", { class: "advice" }, other));
}

function withoutWords(stall) {
  const { fields, launch } = createLauncher({ hasWords: false });
  const start = button("Lancer le concours", "big red", () => stall.submit(() => launch([])));
  stall.write(
    "Les classements repartent de zéro, et chacun joue aux stands ouverts jusqu’à la fin du temps.",
  );
  return stall.with(stall.speech, html("div", { class: "panel" }, fields, start));
}
