// Pendu as a run of wins, level after level, for points. lesson.js is the other way to play it.

import { button, html } from "../dom.js";
import { counted } from "../french.js";
import { ask } from "../notices.js";

export function levels(sitting) {
  const goOn = () => sitting.line.play(() => sitting.move("next", "niveau suivant"));
  const next = button("Niveau suivant", "big", goOn);
  const start = button("Nouvelle partie", "big red", startOver);

  async function startOver() {
    if (!sitting.can("next") || (await confirmEndingRun(sitting.game))) sitting.start();
  }

  return {
    invitation: "Trouvez le mot, lettre par lettre, et sauvez l’épouvantail !",
    hasPoints: true,
    isFinished: () => false,
    start,
    ends: html("div", { class: "row ends" }, next, start, sitting.notice),
    tally: (game) => ({ Niveau: game?.level ?? "–", Points: game?.points ?? "–" }),
    draw() {
      next.hidden = !sitting.can("next");
      start.className = next.hidden ? "big red" : "link";
    },
  };
}

function confirmEndingRun({ level, points }) {
  return ask({
    question: "Repartir de zéro ?",
    consequence: `Votre série s’arrêtera au niveau ${level}, avec ${counted(points, "point")}.`,
    no: "Non, je continue",
    yes: "Oui, je recommence",
  });
}
