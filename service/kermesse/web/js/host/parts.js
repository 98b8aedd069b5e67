// Small pieces that several of the host's views are made of.

import { button, html } from "../dom.js";
import { counted, decimal, unbroken } from "../french.js";
import { MOST_SHOWN } from "./calls.js";

const COLLATOR = new Intl.Collator("fr", { numeric: true });
const MOST_NAMED = 5;

export function alphabetically(items, property) {
  return [...items].sort((one, other) => COLLATOR.compare(one[property], other[property]));
}

/** "Léa, Noé, Zoé, Ada, Bob et 3 autres" */
export function abridged(names) {
  const others = names.length - MOST_NAMED;
  const rest = others > 0 ? ` et ${counted(others, "autre")}` : "";
  return names.slice(0, MOST_NAMED).join(", ") + rest;
}

/** "2026-12-25", in the reader's time zone, so that files sort by their names. */
export function dayInFileName(time) {
  return new Date(time).toLocaleDateString("fr").split("/").reverse().join("-");
}

export function paragraph(text, className = false) {
  return html("p", { class: className }, unbroken(text));
}

export function section(title, ...children) {
  return html("section", { class: "part" }, html("h2", {}, unbroken(title)), ...children);
}

export function row(...children) {
  return html("div", { class: "row" }, ...children);
}

/** A checkbox or a radio button, with its label and a line of advice under it. */
export function tickable(input, label, advice = "") {
  const note = html("small", { class: "advice" }, unbroken(advice));
  return html("label", { class: "check" }, input, html("span", {}, label, note));
}

/** A warning, with the buttons that answer it. */
export function alarm(text, ...remedies) {
  return html("div", { class: "alarm" }, paragraph(text), ...remedies);
}

/** Shows a view, afresh if it is the one on the screen. */
export function goTo(address) {
  if (location.hash === address) dispatchEvent(new Event("hashchange"));
  else location.assign(address);
}

export function wayTo(address, label, className = "small plain") {
  return button(label, className, () => goTo(address));
}

/** Says so if a list is longer than what was read of it. */
export function cutShort(items) {
  const text = `Cette page s’arrête aux ${decimal(MOST_SHOWN)} inscriptions les plus récentes.`;
  return items.length >= MOST_SHOWN && paragraph(text, "advice");
}

/** The players' address as one would type it. A line ends between its parts, not at a hyphen. */
export function typedAddress({ url }) {
  const parts = url.replace(/^http:\/\/|\/$/g, "").split(/(?=\/rooms\/)/);
  return parts.map((part) => html("span", { class: "unsplit" }, part));
}

/** Warns if the players' address works on this computer alone, or no longer at all. */
export function unreachable({ is_reachable, is_chosen }) {
  if (is_reachable) return false;
  const cause = is_chosen
    ? "Personne ne peut venir à l’adresse choisie."
    : "Personne d’autre ne peut venir.";
  const advice = html(
    "p",
    {},
    `${cause} Vérifiez que cet ordinateur est sur le réseau, et que la kermesse a été lancée avec `,
    html("code", {}, "--host 0.0.0.0"),
    ". Si c’est le cas, ou avec Docker, changez d’adresse dans les Billets de la classe.",
  );
  return html("div", { class: "alarm" }, advice);
}

/** A bar in coloured parts. `parts` is { className: count }, out of `total`. */
export function bar(parts, total, { showsCounts = false } = {}) {
  const part = ([className, count]) => {
    const element = html("span", { class: className }, showsCounts && count > 0 && count);
    element.style.width = `${(100 * count) / total}%`;
    return element;
  };
  return html("div", { class: "bar", "aria-hidden": "true" }, Object.entries(parts).map(part));
}

/** "3 justes sur 4". A score is always out of what was tried. */
export function outOf(right, tried) {
  return `${counted(right, "juste")} sur ${tried}`;
}
