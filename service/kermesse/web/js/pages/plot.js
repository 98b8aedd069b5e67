// The balance after each ledger entry, as a line.

import { html, svg } from "../dom.js";
import { centsInEuros, decimal, toCents, unbroken } from "../french.js";

/** `entries` are oldest first. The drawing is 100 by 100, and CSS stretches it. */
export function plot(entries, isWholeHistory) {
  const balances = entries.map((entry) => toCents(entry.balance));
  if (balances.length === 1) balances.push(balances[0]);
  const lowest = balances.reduce((a, b) => Math.min(a, b));
  const highest = balances.reduce((a, b) => Math.max(a, b));
  const ceiling = roundUp(highest);
  const points = balances.map((cents, index) => [
    (100 * index) / (balances.length - 1),
    100 - (100 * cents) / ceiling,
  ]);
  const period = isWholeHistory
    ? "Votre solde depuis le début."
    : `Vos ${decimal(entries.length)} derniers mouvements seulement.`;
  const [low, high] = [lowest, highest].map(centsInEuros);
  const description = unbroken(`${period} Au plus bas : ${low}. Au plus haut : ${high}.`);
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
