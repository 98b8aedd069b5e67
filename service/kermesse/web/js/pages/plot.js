// The balance after each ledger entry, as a line.

import { html, svg } from "../dom.js";
import { centsInEuros, decimal, euros, toCents } from "../french.js";

/** `entries` are oldest first. The drawing is 100 by 100, and CSS stretches it. */
export function plot(entries, isWholeHistory) {
  const balances = entries.map((entry) => toCents(entry.balance));
  if (balances.length === 1) balances.push(balances[0]);
  const highest = balances.reduce((a, b) => Math.max(a, b));
  const ceiling = roundUp(highest);
  const points = balances.map((cents, index) => [
    (100 * index) / (balances.length - 1),
    100 - (100 * cents) / ceiling,
  ]);
  const [first, last] = [entries[0], entries.at(-1)].map((entry) => euros(entry.balance));
  const peak = centsInEuros(highest);
  const description = isWholeHistory
    ? `Votre solde, de ${first} à ${last}. Au plus haut : ${peak}.`
    : `Vos ${decimal(entries.length)} derniers mouvements seulement, de ${first} à ${last}. ` +
      `Au plus haut sur cette période : ${peak}.`;
  const scale = [ceiling, ceiling / 2, 0].map((cents) => html("span", {}, centsInEuros(cents)));
  return html(
    "figure",
    { class: "plot" },
    html("div", { class: "scale", "aria-hidden": "true" }, scale),
    svg(
      "svg",
      {
        viewBox: "0 0 100 100",
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": description,
      },
      svg("path", { class: "grid", d: "M0 0h100M0 50h100M0 100h100" }),
      svg("polygon", { points: `0,100 ${points.join(" ")} 100,100` }),
      svg("polyline", { points: points.join(" ") }),
      svg("path", { class: "now", d: `M${points.at(-1)}h0` }),
    ),
    html("figcaption", {}, description),
  );
}

/** The next round amount above, with a round half. */
function roundUp(cents) {
  const step = 2 * 10 ** Math.max(2, String(cents).length - 2);
  return (Math.floor(cents / step) + 1) * step;
}
