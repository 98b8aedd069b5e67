// Look, cover, write, check. Nothing of it is sent, kept or counted.

import { bringInSight, button, facts, html, setText, tabs } from "../dom.js";
import { counted } from "../french.js";
import { markDifferences } from "../games/differences.js";
import { spelled, withoutFinalStop } from "../games/spelling.js";
import { createWordField } from "../games/whole-word.js";
import { Stall } from "../stall.js";

/** @import { Get } from "./seasons.js" */
/** @typedef {{ word: string, clue?: string | null }} Entry */

export const PRACTICE = { title: "S’entraîner", address: "#entrainement", picture: "star" };
const LISTS = { words: "La liste à apprendre", to_review: "Mes mots à revoir" };
// Far enough for the missed word to have left the eye.
const WORDS_BEFORE_A_RETURN = 2;

/**
 * Gives the player's lists that are not empty, by their names in LISTS.
 * @param {Get} get
 * @returns {Promise<Record<string, { label: string, entries: Entry[] }>>}
 */
async function readPractice(get) {
  const answer = await get("me/practice");
  const lists = Object.entries(LISTS).filter(([name]) => answer[name].length > 0);
  return Object.fromEntries(lists.map(([name, label]) => [name, { label, entries: answer[name] }]));
}

/** @param {Get} get */
export async function hasPractice(get) {
  return Object.keys(await readPractice(get)).length > 0;
}

/**
 * Gives a button to the practice, or false if there is nothing to practise.
 * @param {Get} get
 */
export async function wayToPractice(get) {
  const go = () => location.assign(PRACTICE.address);
  return (await hasPractice(get)) && button(PRACTICE.title, "big", go);
}

/** @param {{ get: Get }} context */
export async function practice({ get }) {
  const stall = new Stall("practice spelling", PRACTICE.title);
  const lists = await readPractice(get);
  const names = Object.keys(lists);
  if (names.length === 0) {
    stall.say("Il n’y a pas de mots à apprendre pour l’instant.");
    return stall.with(stall.speech);
  }
  const clue = html("p", { class: "clue", dir: "auto" });
  const desk = html("div", { class: "panel" });
  const field = createWordField(check, true);
  // One button for every step, so that guards.js stops a double press from skipping one.
  const next = html("button", { class: "big", "data-costly": true });
  let chosen = names[0];
  /** @type {Entry[]} The word on the screen, and those to come. */
  let queue = [];

  /** @param {string} name */
  function begin(name) {
    chosen = name;
    queue = [...lists[name].entries];
    look();
  }

  function look() {
    const [entry] = queue;
    setText(clue, entry?.clue ?? "");
    if (!entry) {
      stall.say("Bravo ! Vous avez su écrire tous ces mots.", "good");
      return present([], "Recommencer", () => begin(chosen));
    }
    stall.say(`Regardez bien ce mot. Encore ${counted(queue.length, "mot")}.`, "", entry.word);
    present([html("p", { class: "model" }, entry.word)], "Cacher le mot", cover);
  }

  function cover() {
    stall.say("Écrivez-le de mémoire.");
    field.input.value = "";
    desk.replaceChildren(field.element);
    field.input.focus({ preventScroll: true });
    bringInSight(desk, clue);
  }

  /** @param {string} typed */
  function check(typed) {
    const [entry] = queue.splice(0, 1);
    const isRight = spelled(withoutFinalStop(typed)) === spelled(entry.word);
    if (isRight) stall.say("C’est juste !", "good");
    else {
      queue.splice(WORDS_BEFORE_A_RETURN, 0, entry);
      stall.say("Regardez ce qui change. Ce mot va revenir.", "bad", [...entry.word].join(" "));
    }
    present([comparison(typed, entry.word, isRight)], "Continuer", look);
    // On the button, one more Enter would wipe the differences.
    if (!isRight) stall.speech.focus({ preventScroll: true });
  }

  /**
   * @param {HTMLElement[]} parts
   * @param {string} label
   * @param {() => void} goOn
   */
  function present(parts, label, goOn) {
    Object.assign(next, { textContent: label, onclick: goOn });
    desk.replaceChildren(...parts, next);
    next.focus({ preventScroll: true });
    bringInSight(desk, clue);
  }

  begin(chosen);
  const choice = names.length > 1 && tabs("Liste", lists, chosen, begin);
  return stall.with(choice, stall.speech, clue, desk);
}

/**
 * @param {string} typed
 * @param {string} word
 * @param {boolean} isRight
 */
function comparison(typed, word, isRight) {
  const [own, right] = isRight ? [typed, word] : markDifferences(withoutFinalStop(typed), word);
  const spellings = {
    "Vous avez écrit": html("bdi", { class: isRight ? "gain" : "loss" }, own),
    "Le bon mot": html("bdi", { class: "gain" }, right),
  };
  return facts(spellings, "written");
}
