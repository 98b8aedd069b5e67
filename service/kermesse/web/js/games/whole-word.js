// Pendu's field for the whole word, and the words that were written in it.

import { facts, form, html, keepFocus } from "../dom.js";
import { rightSpellings, wrongWords } from "./spelling.js";

/** @import { Game } from "openapi" */

const ACCENTS = "éèêëàâçœîïôùûü'-";
// Every other letter that a list may hold, commonest first. They all lie below U+1F00.
const RARE_LETTERS = Array.from({ length: 0x1f00 }, (_, code) => String.fromCharCode(code))
  .filter((letter) => /^([a-z]\p{M}+|[æß])$/u.test(letter.normalize("NFD")))
  .filter((letter) => !ACCENTS.includes(letter));
/** @type {Record<string, string>} */
const KEY_NAMES = { "'": "apostrophe", "-": "trait d’union" };

/**
 * Gives the `input`, the form's `element`, and `wipeSent`, which empties the field unless the
 * player has written in it since they last sent it.
 * @param {(word: string) => void} onSubmit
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
  let isAsSent = false;
  input.addEventListener("input", () => {
    isAsSent = false;
  });

  function submit() {
    const word = input.value.trim();
    isAsSent = true;
    if (hasAccentKeys || !word) input.focus({ preventScroll: true });
    if (word) onSubmit(word);
  }

  function wipeSent() {
    if (isAsSent) input.value = "";
  }

  const row = html("div", { class: "row" }, input, html("button", { class: "small" }, "Proposer"));
  const element = form("whole-word", submit, row, hasAccentKeys && accentKeys(input));
  return { element, input, wipeSent };
}

/** @param {HTMLInputElement} input */
function accentKeys(input) {
  /** @param {string} character */
  function key(character) {
    function onclick() {
      input.setRangeText(character, input.selectionStart ?? 0, input.selectionEnd ?? 0, "end");
      input.dispatchEvent(new Event("input"));
      input.focus({ preventScroll: true });
    }
    const name = KEY_NAMES[character] ?? character;
    return html("button", { type: "button", "aria-label": name, onclick }, character);
  }
  const group = { class: "accents", role: "group", "aria-label": "Accents" };
  const rare = html("div", { ...group, "aria-label": "Accents rares" });
  const ontoggle = () => rare.replaceChildren(...RARE_LETTERS.map(key));
  return html(
    "div",
    // A phone puts its own keyboard away as soon as the field loses the focus.
    { onmousedown: keepFocus },
    html("div", group, Array.from(ACCENTS, key)),
    html("details", { ontoggle }, html("summary", {}, "Autres accents"), rare),
  );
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
  const right = rightSpellings(game);
  const answer = right && { "Le bon mot": html("bdi", { class: "gain" }, right) };
  return facts({ "Vous avez écrit": own, ...answer }, "written");
}
