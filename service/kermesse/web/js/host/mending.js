// Mends a contest after its launch: another title, words left out, or its deletion.

import { button, field, html } from "../dom.js";
import { ask } from "../notices.js";
import { remove, send } from "./calls.js";
import { MAX_TITLE_LENGTH } from "./class-form.js";
import { titleOf } from "./contest-labels.js";
import { openForm } from "./dialogs.js";
import { goTo, paragraph, row, section, tickable } from "./parts.js";

/** @import { Stall } from "../stall.js" */
/** @import { Season, Words } from "openapi" */

const LEAVING_OUT =
  "Un mot coché ne compte plus dans le bilan, les fiches ni le tableur. Le classement ne " +
  "change pas.";
const DELETION =
  "Ses résultats quitteront pour toujours les bilans et les fiches des élèves. S’il est en " +
  "cours, la classe revient au jeu libre.";

/**
 * @param {Season} contest
 * @param {Stall} stall
 * @param {Words} [list] that of a word contest
 */
export function mendingSection(contest, stall, list) {
  const path = `host/seasons/${contest.number}`;
  const { items: words = [], left_out: leftOut = [] } = list ?? {};

  /** @type {(title: string, fields: HTMLElement[], change: () => object) => Promise<void>} */
  async function edit(title, fields, change) {
    const task = () => send("PATCH", path, change());
    if (await openForm({ title, fields, yes: "Enregistrer", task })) goTo(location.hash);
  }

  function rename() {
    const input = html("input", { value: contest.title ?? "", maxlength: MAX_TITLE_LENGTH });
    const change = () => ({ title: input.value.trim() || null });
    edit("Renommer le concours", [field("Titre du concours", input)], change);
  }

  function leaveOut() {
    const boxes = words.map(({ word }) =>
      html("input", { type: "checkbox", value: word, checked: leftOut.includes(word) }),
    );
    const choices = boxes.map((box) => tickable(box, box.value));
    const fields = [paragraph(LEAVING_OUT), html("div", { class: "word-choices" }, choices)];
    const ticked = () => boxes.filter(({ checked }) => checked).map(({ value }) => value);
    edit("Écarter des mots", fields, () => ({ left_out: ticked() }));
  }

  async function erase() {
    const question = `Supprimer « ${titleOf(contest)} » ?`;
    if (!(await ask({ question, consequence: DELETION, no: "Le garder", yes: "Supprimer" })))
      return;
    stall.submit(() => remove(path).then(() => goTo("#bilan")));
  }

  const ofWords = [
    button("Écarter des mots", "small plain", leaveOut),
    button("Supprimer le concours", "small red", erase),
  ];
  const element = section(
    "Corriger ce concours",
    leftOut.length > 0 && paragraph(`Mots écartés : ${leftOut.join(", ")}.`),
    row(button("Renommer", "small plain", rename), words.length > 0 && ofWords),
  );
  element.classList.add("screen-only");
  return element;
}
