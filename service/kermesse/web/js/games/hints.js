// Pendu's two hints, and why one is greyed.

import { button, enable, html } from "../dom.js";
import { counted, unbroken } from "../french.js";

export function createHints(take) {
  const forPenalty = button("Indice : 1 pénalité", "small", () => take("penalty"));
  const forPoints = button("", "small", () => take("points"));
  const reasons = html("p", { id: "hint-reasons", class: "advice" });
  const element = html("div", {}, html("div", { class: "row" }, forPenalty, forPoints), reasons);

  function show(game) {
    forPoints.textContent = `Indice : ${counted(game.rules.hint_price, "point")}`;
    reasons.textContent = unbroken(whyGreyed(game));
    for (const [hint, action] of [
      [forPenalty, "hint_penalty"],
      [forPoints, "hint_points"],
    ]) {
      const isOffered = game.actions.includes(action);
      enable(hint, isOffered);
      hint.setAttribute("aria-describedby", isOffered ? "" : reasons.id);
    }
  }

  return { element, show };
}

function whyGreyed({ actions, points, penalties, allowed_penalties, rules }) {
  if (actions.length === 0) return "";
  const missing = rules.hint_price - points;
  const obstacles = {
    hint_penalty: penalties >= allowed_penalties && "Une pénalité de plus vous ferait perdre.",
    hint_points: missing > 0 && `Il vous manque ${counted(missing, "point")} pour un indice.`,
  };
  const reasons = Object.keys(obstacles)
    .filter((hint) => !actions.includes(hint))
    .map((hint) => obstacles[hint]);
  // The server has one more reason to refuse, which the mask does not show.
  return reasons.includes(false)
    ? "Plus qu’une lettre à trouver : pas d’indice."
    : reasons.join(" ");
}
