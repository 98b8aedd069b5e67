// Pendu's field for the whole word, and the words that were written in it.

import { facts, form, html, keepFocus } from "../dom.js";
import { wrongWords } from "./spelling.js";

/** @import { Game } from "openapi" */

const ACCENTS = "éèêëàâçœîïôùûü'-";
/** @type {Record<string, string>} */
const KEY_NAMES = { "'": "apostrophe", "-": "trait d’union" };

/**
 * Gives the `input`, and the form's `element`.
 * @param {() => void} onSubmit
 * @param {boolean} hasAccentKeys
 */
export function createWordField(onSubmit, hasAccentKeys) {
  /** @type {HTMLInputElement} */
  const input = html("input", {
    "aria-label": "Le mot entier",
    placeholder: "Le mot entier",
    // Each of these would let the device spell for the player.
    autocomplete: "off",
    autocapitalize: "none",
    autocorrect: "off",
    spellcheck: "false",
    writingsuggestions: "false",
  });
  const row = html("div", { class: "row" }, input, html("button", { class: "small" }, "Proposer"));
  const element = form("whole-word", onSubmit, row, hasAccentKeys && accentKeys(input));
  return { element, input };
}

/** @param {HTMLInputElement} input */
function accentKeys(input) {
  /** @param {string} character */
  function key(character) {
    function onclick() {
      input.setRangeText(character, input.selectionStart ?? 0, input.selectionEnd ?? 0, "end");
      input.focus({ preventScroll: true });
    }
    const name = KEY_NAMES[character] ?? character;
    // A phone puts its own keyboard away as soon as the field loses the focus.
    const attributes = { type: "button", "aria-label": name, onclick, onmousedown: keepFocus };
    return html("button", attributes, character);
  }
  const group = { class: "accents", role: "group", "aria-label": "Accents" };
  return html("div", group, Array.from(ACCENTS, key));
}

/**
 * Shows the whole words that the player has tried and, once the game has ended, the right one.
 * @param {Game} game
 */
export function writtenWords(game) {
  const wrongCount = wrongWords(game).length;
  const own = game.typed.map((word, index) =>
    html("bdi", { class: index < wrongCount ? "loss" : "gain" }, word),
  );
  const right = game.as_written ?? game.word;
  const answer = right && { "Le bon mot": html("bdi", { class: "gain" }, right) };
  return facts({ "Vous avez écrit": own, ...answer }, "written");
}
