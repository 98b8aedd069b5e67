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

/** "25/12/2026 14:05", for a time as the API writes it. */
export function dateAndTime(time) {
  return new Date(time).toLocaleString("fr", { dateStyle: "short", timeStyle: "short" });
}

/** "4:07", or "1:04:07", or "2 jours" while that is precise enough. */
export function countdown(seconds) {
  if (seconds >= 48 * 3600) return counted(Math.floor(seconds / (24 * 3600)), "jour");
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(seconds % 60)}`;
}

/** "3 h 05" or "12 minutes", rounded up. */
export function delay(seconds) {
  const minutes = Math.ceil(seconds / 60);
  if (minutes < 60) return counted(minutes, "minute");
  return `${Math.floor(minutes / 60)}\u00a0h\u00a0${twoDigits(minutes % 60)}`;
}

function twoDigits(number) {
  return String(number).padStart(2, "0");
}

/** Keeps French punctuation and the euro sign on the line of the word that they go with. */
export function unbroken(sentence) {
  return sentence.replace(/ (?=[!?:»€]|\d{3}\b)/g, "\u00a0").replaceAll("« ", "«\u00a0");
}
