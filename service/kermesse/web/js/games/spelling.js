// What the page must know of whole words: which are wrong, which are alike, and when one is due.

/** @import { Game } from "openapi" */

/**
 * True until a spelling contest's word has had its first try or hint. Its length is a secret too.
 * @param {Game | undefined} game
 */
export function isWordFirst(game) {
  return Boolean(game?.spelling) && game?.status === "playing" && game.moves.length === 0;
}

/**
 * The whole words that were tried in vain, as typed.
 * @param {Game} game
 */
export function wrongWords({ typed, status, moves }) {
  const isLastRight = status === "won" && moves.at(-1)?.action === "word";
  return isLastRight ? typed.slice(0, -1) : typed;
}

/**
 * Gives "clé ou clef", or "" while the word is a secret.
 * @param {Game} game
 */
export function rightSpellings({ as_written, word, also }) {
  return word ? [as_written ?? word, ...(also ?? [])].join(" ou ") : "";
}

/**
 * True if the server would take this word for one that it has already refused.
 * @param {Game} game
 * @param {string} word
 */
export function isAlreadyTried(game, word) {
  const form = game.spelling ? spelled : bare;
  return game.typed.some((earlier) => form(earlier) === form(withoutFinalStop(word)));
}

/** @param {string} word */
export function isOneLetter(word) {
  return bare(withoutFinalStop(word)).length === 1;
}

/**
 * Drops it as the server does: a tablet's keyboard adds one after two spaces.
 * @param {string} word
 */
export function withoutFinalStop(word) {
  return word.replace(/[\s.!?…]+$/, "");
}

/**
 * Gives what is compared of a word when its spelling counts.
 * @param {string} word
 */
export function spelled(word) {
  return word
    .normalize("NFD")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/[’‘ʼ`´′‛]/g, "'")
    .replace(/[‐‑‒–—−]/g, "-")
    .replaceAll("œ", "oe")
    .replaceAll("æ", "ae")
    .replaceAll("ß", "ss")
    .trim();
}

/** @param {string} word */
function bare(word) {
  return spelled(word).replace(/[\p{M}' -]/gu, "");
}
