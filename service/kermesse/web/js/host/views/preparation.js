// Prepares a contest or a list to practise: its words and their clues, new or past, and its terms.

import { inAddress } from "../../address.js";
import { button, html } from "../../dom.js";
import { ask } from "../../notices.js";
import { Stall } from "../../stall.js";
import { refusal } from "../calls.js";
import { readClasses } from "../class-list.js";
import { Draft, storedDraft } from "../draft.js";
import { createLauncher } from "../launcher.js";
import { abridged, alarm, goTo, row } from "../parts.js";
import { pastLists } from "../past-lists.js";
import { givePractice, practiceSection } from "../practice.js";

const MAX_WORDS = 200;
const INVITATION =
  "Apportez vos mots, avec leurs indices, pour un concours ou pour que la classe s’entraîne.";
const EXAMPLE = "sœur : La fille de mes parents\nforêt : On y trouve des arbres";
const NO_CLUES =
  "Cette liste n’a pas d’indices. Donnez-la en entraînement, ou choisissez Pendu : un concours " +
  "d’orthographe demande un indice par mot.";

/** The past list that the view is about to open. */
let reused = null;

/** Opens the words of a past contest, to be changed and launched with its title and kind. */
export async function reuse({ title, spelling }, words) {
  const question = "Remplacer la liste que vous prépariez ?";
  const consequence = "Vos corrections seront perdues.";
  const choice = { question, consequence, no: "La garder", yes: "Remplacer" };
  if (storedDraft("words")?.isEdited && !(await ask(choice))) return;
  reused = { title, spelling, lines: words.map(toLine) };
  goTo("#preparer");
}

/** A line shows a word's other spellings as a list writes them: "clé / clef". */
function toLine({ word, also, clue }) {
  return { word: [word, ...(also ?? [])].join(" / "), clue };
}

const hasClue = ({ clue }) => clue?.trim();

function toEntry(line) {
  const [word, ...also] = line.word.split("/").map((each) => each.trim());
  return { word, also: also.filter(Boolean), clue: line.clue };
}

export async function preparation({ signal }) {
  const stall = new Stall("desk", "Nouveau concours");
  if (inAddress("mots") === "non") return withoutWords(stall);
  const classes = await readClasses({ signal });
  const [practice, past] = await Promise.all([
    practiceSection((words) => reuse(terms(), words), stall, signal),
    pastLists(classes, reuse, stall, signal),
  ]);
  const launcher = createLauncher({ hasWords: true, classes });
  const { fields, terms, setTerms, readPlace, forget, launch } = launcher;
  const ending = row(
    button("Lancer le concours", "big red", () => stall.submit(() => use(start))),
    button("Donner en entraînement", "small plain", () => stall.submit(() => use(practise))),
  );
  const draft = new Draft({
    kind: "words",
    noun: "mot",
    columns: { word: "Mot", clue: "Indice" },
    toLine,
    summarise: (lines) => (lines.length > 0 && !lines.some(hasClue) ? [alarm(NO_CLUES)] : []),
    invitation: INVITATION,
    label: "Ou collez les mots, un par ligne",
    example: EXAMPLE,
    ending: [fields, ending],
    stall,
    signal,
  });

  function start(entries) {
    const clueless = terms().spelling ? entries.filter((entry) => !hasClue(entry)) : [];
    if (clueless.length === 0) return launch(entries);
    const words = abridged(clueless.map(({ word }) => word));
    throw refusal(`Il manque un indice pour ${words}. Ajoutez-le, ou choisissez Pendu.`);
  }

  async function practise(entries) {
    const isGiven = await givePractice(await readPlace(), entries);
    if (isGiven) forget();
    return isGiven;
  }

  /** `action` takes the list's entries, and is true once they have served. */
  async function use(action) {
    const { lines } = draft;
    if (lines.length === 0 || lines.length > MAX_WORDS) {
      throw refusal(`Une liste compte de 1 à ${MAX_WORDS} mots.`);
    }
    try {
      if (await action(lines.map(toEntry))) draft.clear();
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
  return stall.with(practice, draft.element, past, html("p", { class: "advice" }, other));
}

function withoutWords(stall) {
  const { fields, launch } = createLauncher({ hasWords: false });
  const start = button("Lancer le concours", "big red", () => stall.submit(() => launch([])));
  stall.write(
    "Les classements repartent de zéro, et chacun joue aux stands ouverts jusqu’à la fin du temps.",
  );
  return stall.with(stall.speech, html("div", { class: "panel" }, fields, start));
}
