// What a ledger entry's round was, in words.

import { euros, toCents } from "../french.js";

// A site's result may hold 16 KiB.
const MOST_CHARACTERS = 200;

/**
 * Gives a line for the money and, for a site's own game, one for its result.
 * @param {{ kind: string, round: any }} entry
 * @returns {string[]}
 */
export function roundInWords({ kind, round }) {
  if (kind === "void") return ["Tour annulé : rien n’a été misé"];
  const { stake, payout, reels, number, drawn, result } = round;
  const bet = `Mise ${euros(stake)}`;
  if (kind === "slots") return [`${bet}, tirage ${reels.join("-")}`];
  if (kind === "roulette") return [`${bet} sur le ${number}, le ${drawn} sort`];
  const money = kind === "hand" ? handInWords(round) : `${bet}, gain ${euros(payout)}`;
  const told = Array.from(valueInWords(result));
  const cut = told.length > MOST_CHARACTERS ? "…" : "";
  return [money, `${told.slice(0, MOST_CHARACTERS).join("")}${cut}`];
}

/** @param {{ hand: string, status: string, stake: string, payout: string }} round */
function handInWords({ hand, status, stake, payout }) {
  const parts = [
    toCents(stake) > 0 && `mise ${euros(stake)}`,
    status === "ended" && `gain ${euros(payout)}`,
    status === "abandoned" && "interrompue, mise rendue",
  ];
  return [`Partie ${hand.slice(0, 8)}`, ...parts].filter(Boolean).join(", ");
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function valueInWords(value) {
  if (typeof value === "boolean") return value ? "oui" : "non";
  if (Array.isArray(value)) return value.map(valueInWords).join(", ");
  if (value === null || typeof value !== "object") return String(value ?? "–");
  const pairs = Object.entries(value).map(([name, each]) => `${name}\u00a0: ${valueInWords(each)}`);
  return pairs.join(" · ");
}
