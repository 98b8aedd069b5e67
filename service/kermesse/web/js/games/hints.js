// Pendu's hints, and why one is greyed.

import { enable, html, keepFocus } from "../dom.js";
import { counted, unbroken } from "../french.js";

/** With no points to pay with there is one, which is not called "indice": the word's clue is. */
export function createHints(take, hasPoints) {
  const label = hasPoints ? "Indice : 1 pénalité" : "Voir une lettre : 1 pénalité";
  const costly = { class: "small", "data-costly": true, onmousedown: keepFocus };
  const offer = (payment, text) =>
    html("button", { ...costly, onclick: () => take(payment) }, text);
  const hints = { hint_penalty: offer("penalty", label) };
  if (hasPoints) hints.hint_points = offer("points", "");
  const reasons = html("p", { id: "hint-reasons", class: "advice" });
  const element = html("div", {}, html("div", { class: "row" }, Object.values(hints)), reasons);

  function show(game) {
    hints.hint_points?.replaceChildren(`Indice : ${counted(game.rules.hint_price, "point")}`);
    reasons.textContent = unbroken(whyGreyed(Object.keys(hints), game));
    for (const [action, hint] of Object.entries(hints)) {
      const isOffered = game.actions.includes(action);
      enable(hint, isOffered);
      hint.setAttribute("aria-describedby", isOffered ? "" : reasons.id);
    }
  }

  return { element, show };
}

function whyGreyed(hints, { actions, points, penalties, allowed_penalties, rules }) {
  if (actions.length === 0) return "";
  const missing = rules.hint_price - points;
  const obstacles = {
    hint_penalty: penalties >= allowed_penalties && "Une pénalité de plus vous ferait perdre.",
    hint_points: missing > 0 && `Il vous manque ${counted(missing, "point")} pour un indice.`,
  };
  const reasons = hints.filter((hint) => !actions.includes(hint)).map((hint) => obstacles[hint]);
  // The server has one more reason to refuse, which the mask does not show.
  return reasons.includes(false)
    ? "Plus qu’une lettre à trouver : à vous de jouer !"
    : reasons.join(" ");
}
