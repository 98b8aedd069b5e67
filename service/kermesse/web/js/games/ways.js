// The choice between the two ways to go on with a word, after a first try in a spelling contest.

import { tabs } from "../dom.js";

export const BY_LETTER = "Deviner une lettre";
const WAYS = { word: { label: "Écrire le mot" }, letter: { label: BY_LETTER } };

/** @param {() => void} onChoice */
export function createWays(onChoice) {
  const element = tabs("Façon de répondre", WAYS, "word", onChoice);
  const [byWord, byLetter] = element.querySelectorAll("input");
  return {
    element,
    /** @returns {boolean} */
    isByLetter: () => byLetter.checked,
    chooseWord() {
      byWord.checked = true;
    },
  };
}
