// The choices that a contest needs besides its words, and its start.

import { field, html, tabs } from "../dom.js";
import { ask } from "../notices.js";
import { room } from "../room.js";
import { thisTab } from "../storage.js";
import { keysByWish, read, refusal } from "./calls.js";
import { MAX_TITLE_LENGTH } from "./class-form.js";
import { goToClass, inRoom } from "./class-list.js";
import { isRunning, startContest } from "./contests.js";
import { tickable } from "./parts.js";

const MINUTES = [5, 10, 15, 20, 30, 45];
const NO_LIMIT = "none";
const SPELLING =
  "L’élève lit l’indice et écrit le mot entier, accents compris. Il faut un indice par mot.";
const PENDU = "L’élève cherche le mot lettre par lettre. Les accents ne comptent pas.";

/**
 * Gives the `fields` to show, and `launch(words)`, which is true once the contest has started.
 * `classes` are those in which it may be launched. Every choice stays in the tab until then.
 */
export function createLauncher({ hasWords, classes = [] }) {
  const memory = hasWords ? "#contest-terms" : "#wordless-terms";
  const title = html("input", {
    name: "contest",
    placeholder: hasWords && "Semaine 12 : les accents",
    maxlength: MAX_TITLE_LENGTH,
    autocomplete: "off",
  });
  const [spelling, pendu] = [0, 1].map(() => html("input", { type: "radio", name: "kind" }));
  const kinds = html(
    "fieldset",
    { class: "kinds" },
    html("legend", {}, "Type de concours"),
    tickable(spelling, "Orthographe", SPELLING),
    tickable(pendu, "Pendu", PENDU),
  );
  const option = ({ id, title }) => html("option", { value: id }, title);
  const others = classes.filter(({ id }) => id !== room.id);
  const target = html("select", {}, [room, ...others].map(option));
  const choices = Object.fromEntries(MINUTES.map((each) => [each, { label: `${each}\u00a0min` }]));
  if (hasWords) choices[NO_LIMIT] = { label: "Sans limite" };
  const keyFor = keysByWish();
  let agreedKey = null;
  const kept = { spelling: true, place: room.id, length: "15", ...JSON.parse(thisTab.get(memory)) };
  let chosen = kept.length;
  const fields = html(
    "div",
    { class: "terms", onchange: remember, oninput: remember },
    field("Titre du concours", title),
    others.length > 0 && field("Pour la classe", target),
    hasWords && kinds,
    html(
      "div",
      { class: "lengths" },
      html("b", { "aria-hidden": "true" }, "Durée"),
      tabs("Durée", choices, chosen, (length) => (chosen = length)),
    ),
  );

  function terms() {
    return { title: title.value.trim(), spelling: spelling.checked };
  }

  function setTerms(wanted) {
    title.value = (wanted.title ?? "").slice(0, MAX_TITLE_LENGTH);
    (wanted.spelling ? spelling : pendu).checked = true;
    remember();
  }

  function remember() {
    thisTab.set(memory, JSON.stringify({ ...terms(), place: target.value, length: chosen }));
  }

  /** The next list starts in this class again, and keeps the kind alone. */
  function forget() {
    thisTab.set(memory, JSON.stringify({ spelling: spelling.checked }));
  }

  function readPlace() {
    if (!target.value) throw refusal("Choisissez la classe.");
    return read(inRoom(target.value, "room"));
  }

  async function launch(words) {
    const wish = { ...terms(), words, minutes: chosen === NO_LIMIT ? 0 : Number(chosen) };
    const place = await readPlace();
    const key = keyFor([place.id, wish]);
    // Asked once: after a lost answer, the contest that is running may be this very one.
    if (key !== agreedKey && !(await agreesToChanges(place, words))) return false;
    agreedKey = key;
    await startContest(place, wish, key);
    forget();
    goToClass(place.id, "#concours");
    return true;
  }

  // A class that has gone since leaves the menu blank, rather than another in its place.
  if (others.length > 0) target.value = kept.place;
  setTerms(kept);
  return { fields, terms, setTerms, readPlace, forget, launch };
}

function agreesToChanges({ title, season, stalls }, words) {
  const resetsMoney = words.length === 0 && room.hasMoney;
  const changes = [
    isRunning(season) && "Le concours en cours s’arrête ; son bilan est gardé.",
    resetsMoney && "Toutes les cagnottes reviennent à la somme de départ.",
    words.length > 0 && !stalls.includes("pendu") && "Le stand du pendu sera ouvert.",
  ].filter(Boolean);
  if (changes.length === 0) return true;
  const question = `Lancer un nouveau concours pour « ${title} » ?`;
  return ask({ question, consequence: changes.join(" "), no: "Annuler", yes: "Lancer" });
}
