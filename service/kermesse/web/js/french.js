// Money and numbers as a French reader expects them. Money is never a fraction here:
// it is the API's text ("99.50") or whole cents.

export function toCents(amount) {
  return Number(amount.replace(".", ""));
}

/** "1250.50" gives "1 250,50 €", and "100.00" gives "100 €". */
export function euros(amount) {
  const [whole, cents] = amount.replace("-", "−").split(".");
  const grouped = whole.replace(/\B(?=(\d{3})+$)/g, "\u00a0");
  return `${grouped}${cents === "00" ? "" : `,${cents}`}\u00a0€`;
}

export function centsInEuros(cents) {
  const digits = String(cents).padStart(3, "0");
  return euros(`${digits.slice(0, -2)}.${digits.slice(-2)}`);
}

export function decimal(number) {
  return number.toLocaleString("fr", { maximumFractionDigits: 4 });
}

/** French keeps the singular for 0 and 1. */
export function counted(number, noun) {
  return `${decimal(number)}\u00a0${noun}${number >= 2 ? "s" : ""}`;
}

export function ordinal(rank) {
  return rank === 1 ? "1re" : `${rank}e`;
}

/** Keeps French punctuation and the euro sign on the line of the word that they go with. */
export function unbroken(sentence) {
  return sentence.replace(/ (?=[!?:»€]|\d{3}\b)/g, "\u00a0").replaceAll("« ", "«\u00a0");
}
