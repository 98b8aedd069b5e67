// How a contest is named: above its results, and in a menu.

import { html } from "../dom.js";
import { counted, dateAndTime } from "../french.js";
import { room } from "../room.js";

/** @import { Season } from "openapi" */

/**
 * Gives the day on which it began, as in "25/12/2026".
 * @param {{ started_at: string }} contest
 */
export function dayOf({ started_at }) {
  return new Date(started_at).toLocaleDateString("fr");
}

/** @param {Season} contest */
export function titleOf(contest) {
  return contest.title ?? `Concours du ${dayOf(contest)}`;
}

/**
 * Says which contest this is, and of which class.
 * @param {Season} contest
 */
export function contestHeading(contest) {
  return html(
    "div",
    { class: "caption" },
    html("h2", {}, html("bdi", {}, titleOf(contest))),
    html("p", {}, `${room.title} · ${detailsOf(contest)}`),
  );
}

/** @param {Season} contest */
export function contestOption(contest, selected = false) {
  const label = [contest.title, detailsOf(contest)].filter(Boolean).join(" · ");
  return html("option", { value: contest.number, selected }, label);
}

/** @param {Season} contest */
function detailsOf({ started_at, word_count, spelling }) {
  const kind = spelling ? "Orthographe" : "Pendu";
  const words = word_count ? `${kind}, ${counted(word_count, "mot")}` : "sans liste de mots";
  return `${dateAndTime(started_at)} · ${words}`;
}
