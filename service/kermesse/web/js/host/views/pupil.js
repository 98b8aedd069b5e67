// One pupil's term: their curve, their absences, and the words that they still miss.
// It prints on one sheet, which names no other child.

import { inAddress } from "../../address.js";
import { button, facts, field, html } from "../../dom.js";
import { counted } from "../../french.js";
import { room } from "../../room.js";
import { Stall } from "../../stall.js";
import { readAll } from "../calls.js";
import { dayOf } from "../contest-labels.js";
import { curve } from "../curve.js";
import { countResults, misspellings, resultOf } from "../marks.js";
import { goTo, paragraph, percent, row, section, wayTo } from "../parts.js";
import { addressOf, pathOf, readPupils } from "../pupils.js";

/** @import { HostedPlayer, PlayerContest } from "openapi" */

// What one sheet of A4 holds. The screen shows all.
const CONTESTS_ON_PAPER = 24;
const WORDS_ON_PAPER = 48;

/** @param {{ signal: AbortSignal }} visit */
export async function pupilRecord({ signal }) {
  const stall = new Stall("desk report record", "Fiche d’élève");
  /** @type {HostedPlayer[]} */
  const pupils = await readPupils({ signal });
  const pupil = pupils.find(({ id }) => id === Number(inAddress("id")));
  if (!pupil) {
    stall.write("Cet élève n’est pas dans la classe, ou n’y est plus.");
    return stall.with(stall.speech, row(wayTo("#eleves", "Voir les élèves", "big")));
  }
  /** @type {PlayerContest[]} */
  const contests = await readAll(`${pathOf(pupil)}/contests`, {}, { signal });
  const printing = button("Imprimer", "small plain", () => print());
  const today = new Date().toLocaleDateString("fr");
  stall.write("Cet élève n’a pas encore eu de concours de mots.");
  return stall.with(
    html("div", { class: "toolbar screen-only" }, chooser(pupils, pupil), printing),
    html(
      "div",
      { class: "caption" },
      html("h2", {}, html("bdi", {}, pupil.name)),
      html("p", {}, `${room.title} · au ${today}`),
    ),
    contests.length > 0 ? [figures(contests), term(contests), stillMissed(contests)] : stall.speech,
  );
}

/**
 * @param {HostedPlayer[]} pupils
 * @param {HostedPlayer} chosen
 */
function chooser(pupils, chosen) {
  const options = pupils.map((pupil) => html("option", { selected: pupil === chosen }, pupil.name));
  // Each choice draws the view again, and the arrow keys must go on from there.
  const select = html("select", { autofocus: true }, options);
  select.addEventListener("change", () => goTo(addressOf(pupils[select.selectedIndex])));
  return field("Élève", select);
}

/** @param {PlayerContest} contest */
const isAbsent = ({ words, is_over }) => is_over && words.length === 0;

/**
 * False while the pupil can still go on, since their score would look worse than it is.
 * @param {PlayerContest} contest
 */
const isSettled = ({ words, word_total, is_over }) =>
  is_over || countResults(words).finished === word_total;

/** @param {PlayerContest[]} contests */
function figures(contests) {
  const played = contests.filter((contest) => isSettled(contest) && !isAbsent(contest));
  const { flawless } = countResults(played.flatMap(({ words }) => words));
  const total = played.reduce((sum, { word_total }) => sum + word_total, 0);
  const values = {
    "Concours joués": played.length,
    Absences: contests.filter(isAbsent).length,
    "Mots sans faute": percent(flawless, total),
  };
  return facts(values, "tally");
}

/** @param {PlayerContest[]} contests Newest first. */
function term(contests) {
  /** @param {PlayerContest} contest */
  function point(contest) {
    const share = countResults(contest.words).flawless / contest.word_total;
    return { label: dayOf(contest).slice(0, 5), share: isAbsent(contest) ? null : share };
  }

  /** @param {PlayerContest} contest */
  function line(contest) {
    const score = `${countResults(contest.words).flawless} sur ${contest.word_total}`;
    const verdict = isAbsent(contest) ? "absence" : score;
    return html(
      "li",
      {},
      html("span", { class: "advice" }, dayOf(contest)),
      html("bdi", {}, contest.title ?? "Sans titre"),
      html("b", { class: isAbsent(contest) && "loss" }, isSettled(contest) ? verdict : "en cours"),
    );
  }

  const points = contests.filter(isSettled).reverse().map(point);
  return section(
    "Mots sans faute, concours après concours",
    points.length > 0 && curve(points),
    contests.some(isAbsent) && paragraph("A : absence.", "advice"),
    ...shortOnPaper("contests", contests.map(line), CONTESTS_ON_PAPER),
  );
}

/**
 * Lists the words that were not flawless the last time that the pupil finished them.
 * @param {PlayerContest[]} contests Newest first.
 */
function stillMissed(contests) {
  const games = contests.flatMap(({ words }) => words);
  const finished = games.filter((game) => resultOf(game) !== "open");
  const keys = finished.map(({ word }) => word.toLowerCase());
  const latest = finished.filter((_, place) => keys.indexOf(keys[place]) === place);
  const missed = latest.filter((game) => resultOf(game) !== "flawless");
  if (missed.length === 0) return section("Mots à revoir", paragraph("Aucun pour le moment."));
  const lines = missed.map((game) => {
    const typed = misspellings(game).join(", ");
    const chip = Boolean(typed) && html("i", { class: "spelling" }, typed);
    return html("li", {}, html("b", {}, game.word), chip);
  });
  return section(
    `${counted(missed.length, "mot")} à revoir`,
    paragraph("Pas sans faute la dernière fois. En italique, ce que l’élève a écrit.", "advice"),
    ...shortOnPaper("missed-words", lines, WORDS_ON_PAPER),
  );
}

/**
 * Gives a list whose lines past `most` are on the screen alone, and a word on them for the paper.
 * @param {string} className
 * @param {HTMLElement[]} lines
 * @param {number} most
 */
function shortOnPaper(className, lines, most) {
  const rest = lines.slice(most);
  for (const line of rest) line.classList.add("screen-only");
  const note = `Et ${counted(rest.length, "autre")}, à voir à l’écran.`;
  return [
    html("ul", { class: className }, lines),
    rest.length > 0 && paragraph(note, "paper-only"),
  ];
}
