// Shows where two spellings of a word differ.

import { html } from "../dom.js";
import { spelled } from "./spelling.js";

/**
 * Gives each word as text, in which the letters that the other lacks are marked.
 * @param {string} first
 * @param {string} second
 * @returns {(string | HTMLElement)[][]}
 */
export function markDifferences(first, second) {
  const [left, right] = [first, second].map(lettersOf);
  const pairs = commonPlaces(left.map(spelled), right.map(spelled));
  return [left, right].map((letters, side) => {
    const shared = new Set(pairs.map((pair) => pair[side]));
    return letters.map((letter, place) => (shared.has(place) ? letter : html("mark", {}, letter)));
  });
}

/**
 * "oe" is one letter here, since it is as right as "œ".
 * @param {string} word
 */
function lettersOf(word) {
  return [...(word.normalize("NFC").match(/[oa]e|./giu) ?? [])];
}

/**
 * Gives the places in each list of their longest common subsequence.
 * @param {string[]} left
 * @param {string[]} right
 */
function commonPlaces(left, right) {
  /** @type {number[][][]} The best for what has been read of `left`, by length of `right`. */
  let best = [[], ...right.map(() => [])];
  left.forEach((letter, row) => {
    const above = best;
    best = [[]];
    right.forEach((other, column) => {
      const [up, back] = [above[column + 1], best[column]];
      const longer = up.length >= back.length ? up : back;
      const isGain = letter === other && above[column].length >= longer.length;
      best.push(isGain ? [...above[column], [row, column]] : longer);
    });
  });
  return best[right.length];
}
