// What the address says after its "#": the view, and where the reader is in it.

import { GAMES } from "./catalogue.js";

export function viewName() {
  return location.hash.split("?")[0];
}

/** The name of the game that it leads to, if any. */
export function gameInAddress() {
  return Object.keys(GAMES).find((name) => GAMES[name].address === viewName());
}

export function inAddress(name) {
  return new URLSearchParams(location.hash.split("?")[1]).get(name) ?? "";
}

/** Keeps the values that are not empty, so that the view comes back as it is after a reload. */
export function keepInAddress(values) {
  const query = String(new URLSearchParams(Object.entries(values).filter(([, value]) => value)));
  history.replaceState(null, "", query ? `${viewName()}?${query}` : viewName());
}

/** Makes the address that of the square, with no "hashchange" and no way back to what it was. */
export function clearAddress() {
  history.replaceState(null, "", "#");
}

/** Takes the token out of "#token=TOKEN". It stays as the browser escaped it, for a header. */
export function takeTokenFromAddress() {
  const token = location.hash.match(/^#token=(.+)/)?.[1];
  if (token) clearAddress();
  return token;
}

/** Takes the name out of a slip's address, "#entree?nom=Léa". Gives null for any other address. */
export function takeSlipFromAddress() {
  if (viewName() !== "#entree") return null;
  const name = inAddress("nom");
  clearAddress();
  return name;
}
