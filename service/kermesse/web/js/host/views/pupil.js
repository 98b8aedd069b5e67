// One pupil's term: their curve, their contests, and the words that they still miss.
// It prints on one sheet, which names no other child.

import { inAddress } from "../../address.js";
import { button, field, html } from "../../dom.js";
import { counted } from "../../french.js";
import { room } from "../../room.js";
import { Stall } from "../../stall.js";
import { read, readAll } from "../calls.js";
import { dayOf } from "../contest-labels.js";
import { curve } from "../curve.js";
import { goTo, outOf, paragraph, row, section, wayTo } from "../parts.js";
import { addressOf, pathOf, readPupils } from "../pupils.js";

/** @import { HostedPlayer, PlayerContest, PlayerContests } from "openapi" */

// What one sheet of A4 holds. The screen shows all.
const CONTESTS_ON_PAPER = 24;
const WORDS_ON_PAPER = 48;
const STILL_MISSED =
  "Ratés la dernière fois en concours d’orthographe. En italique, ce que l’élève a écrit.";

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
  const path = `${pathOf(pupil)}/contests`;
  /** @type {[PlayerContest[], PlayerContests]} */
  const [contests, { to_review }] = await Promise.all([
    readAll(path, {}, { signal }),
    read(path, { limit: 1 }, { signal }),
  ]);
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
    contests.length > 0 ? [term(contests), stillMissed(to_review)] : stall.speech,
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
function verdictOn({ right, tried, word_total, is_over }) {
  if (tried === 0) return [html("b", {}, is_over ? "non joué" : "en cours")];
  const rest = is_over ? counted(word_total - tried, "non atteint") : "en cours";
  return [html("b", {}, outOf(right, tried)), tried < word_total && html("small", {}, rest)];
}

/** @param {PlayerContest[]} contests Newest first. */
function term(contests) {
  /** @param {PlayerContest} contest */
  const point = (contest) => ({
    label: dayOf(contest).slice(0, 5),
    share: contest.right / contest.tried,
  });

  /** @param {PlayerContest} contest */
  const line = (contest) =>
    html(
      "li",
      {},
      html("span", { class: "advice" }, dayOf(contest)),
      html("bdi", {}, contest.title ?? "Sans titre", !contest.spelling && " (Pendu)"),
      verdictOn(contest),
    );

  const played = contests.filter(({ tried }) => tried > 0);
  return section(
    "Mots justes parmi les mots essayés, concours après concours",
    played.length > 0 && curve(played.reverse().map(point)),
    ...shortOnPaper("contests", contests.map(line), CONTESTS_ON_PAPER),
  );
}

/** @param {PlayerContests["to_review"]} missed */
function stillMissed(missed) {
  if (missed.length === 0) return section("Mots à revoir", paragraph("Aucun pour le moment."));
  // After a hint, the first try may be right.
  const lines = missed.map(({ word, typed: [first = word] }) =>
    html("li", {}, html("b", {}, word), first !== word && html("i", { class: "spelling" }, first)),
  );
  return section(
    `${counted(missed.length, "mot")} à revoir`,
    paragraph(STILL_MISSED, "advice"),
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
