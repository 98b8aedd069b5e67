// The lists that were played in any class that the sign-in opens, to take one up again.

import { button, enable, field, html } from "../dom.js";
import { room } from "../room.js";
import { contestOption } from "./contest-labels.js";
import { readContests, readWords } from "./contests.js";
import { section } from "./parts.js";

/** @import { Stall } from "../stall.js" */
/** @import { Room, Season, Word } from "openapi" */

/**
 * Gives the menus, or false if there is no list here and no other class.
 * @param {Room[]} classes
 * @param {(contest: Season, words: Word[]) => Promise<void>} onChoice
 * @param {Stall} stall
 * @param {AbortSignal} signal
 */
export async function pastLists(classes, onChoice, stall, signal) {
  const others = classes.filter(({ id }) => id !== room.id);
  const options = [room, ...others].map(({ id, title }) => html("option", { value: id }, title));
  const origin = html("select", { onchange: () => stall.attempt(load) }, options);
  const menu = html("select");
  const opening = button("Ouvrir cette liste", "small plain", () => stall.submit(open));
  /** @type {Season[]} */
  let lists = [];

  async function load() {
    const classId = origin.value;
    show([], "…");
    /** @type {Season[]} */
    const contests = await readContests({ signal }, classId);
    const found = contests.filter(({ word_count }) => word_count);
    if (classId === origin.value) show(found, "Aucune pour le moment");
  }

  /**
   * @param {Season[]} found
   * @param {string} otherwise
   */
  function show(found, otherwise) {
    lists = found;
    menu.replaceChildren(...lists.map((list) => contestOption(list)));
    if (lists.length === 0) menu.append(html("option", {}, otherwise));
    enable(opening, lists.length > 0);
  }

  async function open() {
    const contest = lists[menu.selectedIndex];
    if (!contest) return;
    await onChoice(contest, (await readWords(contest, { signal }, origin.value)).items);
  }

  await load();
  if (lists.length === 0 && others.length === 0) return false;
  const fields = [others.length > 0 && field("Jouée en", origin), field("Liste", menu), opening];
  return section("Ou reprenez une liste déjà jouée", html("div", { class: "past-lists" }, fields));
}
