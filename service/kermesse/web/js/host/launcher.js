// The choice of a contest's length, and its start.

import { html, tabs } from "../dom.js";
import { ask } from "../notices.js";
import { room } from "../room.js";
import { keysByWish } from "./calls.js";
import { isRunning, startContest } from "./contests.js";
import { goTo } from "./parts.js";

const MINUTES = [5, 10, 15, 20, 30, 45];
const NO_LIMIT = "none";

/** Gives the `lengths` to show, and `launch(words)`, which is true once the contest has started. */
export function createLauncher({ mayBeEndless = true } = {}) {
  const choices = Object.fromEntries(MINUTES.map((each) => [each, { label: `${each}\u00a0min` }]));
  if (mayBeEndless) choices[NO_LIMIT] = { label: "Sans limite" };
  const keyFor = keysByWish();
  let agreedKey = null;
  let chosen = "15";
  const lengths = html(
    "div",
    { class: "lengths" },
    html("b", { "aria-hidden": "true" }, "Durée"),
    tabs("Durée", choices, chosen, (length) => (chosen = length)),
  );

  async function launch(words) {
    const wish = { words, minutes: chosen === NO_LIMIT ? 0 : Number(chosen) };
    const key = keyFor(wish);
    // Asked once: after a lost answer, the contest that is running may be this very one.
    if (key !== agreedKey && !(await agreesToLosses(words))) return false;
    agreedKey = key;
    await startContest(wish, key);
    goTo("#concours");
    return true;
  }

  return { lengths, launch };
}

function agreesToLosses(words) {
  const resetsMoney = words.length === 0 && room.hasMoney;
  const losses = [
    isRunning() && "Le concours en cours s’arrête ; son bilan est gardé.",
    resetsMoney && "Toutes les cagnottes reviennent à la somme de départ.",
  ].filter(Boolean);
  if (losses.length === 0) return true;
  const question = `Lancer un nouveau concours pour « ${room.title} » ?`;
  return ask({ question, consequence: losses.join(" "), no: "Annuler", yes: "Lancer" });
}
