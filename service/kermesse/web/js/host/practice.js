// The list that a class is given to practise, with no mark, clock or record.

import { button } from "../dom.js";
import { counted } from "../french.js";
import { ask } from "../notices.js";
import { read, send } from "./calls.js";
import { goToClass, inRoom } from "./class-list.js";
import { goTo, paragraph, row, section } from "./parts.js";

/** @import { Stall } from "../stall.js" */
/** @import { Room, Word } from "openapi" */

const PATH = "host/practice";
const WHERE = "Les élèves les trouvent dans « S’entraîner ». Rien n’y est noté ni gardé.";

/**
 * Gives a class its list. False if the host would rather keep the one that it has.
 * @param {Room} place
 * @param {Word[]} words
 */
export async function givePractice({ id, title }, words) {
  const { length } = (await read(inRoom(id, PATH))).words;
  const question = `Remplacer la liste d’entraînement de « ${title} » ?`;
  const consequence = `Celle d’aujourd’hui, de ${counted(length, "mot")}, ne sera pas gardée.`;
  const choice = { question, consequence, no: "La garder", yes: "Remplacer" };
  if (length > 0 && !(await ask(choice))) return false;
  await send("PUT", inRoom(id, PATH), { words });
  goToClass(id, "#preparer");
  return true;
}

/**
 * Shows this class's list, if it has one.
 * @param {(words: Word[]) => void} onReuse
 * @param {Stall} stall
 * @param {AbortSignal} signal
 */
export async function practiceSection(onReuse, stall, signal) {
  /** @type {{ words: Word[] }} */
  const { words } = await read(PATH, {}, { signal });
  if (words.length === 0) return false;

  async function withdraw() {
    const question = "Retirer la liste d’entraînement ?";
    const consequence = "Elle ne sera pas gardée.";
    if (!(await ask({ question, consequence, no: "La garder", yes: "Retirer" }))) return;
    stall.submit(() => send("PUT", PATH, { words: [] }).then(() => goTo(location.hash)));
  }

  return section(
    `${counted(words.length, "mot")} en entraînement`,
    paragraph(words.map(({ word }) => word).join(", ")),
    paragraph(WHERE, "advice"),
    row(
      button("Reprendre cette liste", "small plain", () => onReuse(words)),
      button("Retirer cette liste", "small plain", withdraw),
    ),
  );
}
