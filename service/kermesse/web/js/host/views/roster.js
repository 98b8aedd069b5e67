// Adds a whole list of pupils.

import { button, html } from "../../dom.js";
import { counted } from "../../french.js";
import { notify, showTrouble } from "../../notices.js";
import { Stall } from "../../stall.js";
import { forEachWithProgress } from "../dialogs.js";
import { Draft } from "../draft.js";
import { abridged, alarm, goTo, paragraph } from "../parts.js";
import { enrol, readPupils } from "../pupils.js";
import { isSameName, slips } from "../slips.js";

const INVITATION =
  "Apportez la liste de la classe : chaque élève aura un billet, avec son mot de passe.";
const EXAMPLE = "Léa Martin\nNoé Benali\nInès Da Silva";
const LINE_FAULTS = new Set(["name_taken", "invalid_request"]);

export async function roster({ signal }) {
  let pupils = await readPupils({ signal });
  const stall = new Stall("desk", "Élèves");
  const draft = new Draft({
    kind: "roster",
    noun: "élève",
    columns: { name: "Nom" },
    toLine: (name) => ({ name }),
    tag,
    summarise,
    invitation: INVITATION,
    label: "Ou collez la liste, un élève par ligne",
    example: EXAMPLE,
    ending: [button("Inscrire ces élèves", "big red", () => stall.submit(enrolAll))],
    stall,
    signal,
  });

  function tag({ name = "" }) {
    if (pupils.length === 0 || !name.trim()) return "";
    return isAmong(pupils, name) ? "déjà inscrit" : html("b", {}, "nouveau");
  }

  /** A pupil who was renamed looks new, and is missing from the list. */
  function summarise(lines, used) {
    const fresh = lines.filter(({ name }) => !isAmong(pupils, name)).length;
    const known = lines.length - fresh + used.length;
    const listed = [...lines, ...used];
    const missing = pupils.map(({ name }) => name).filter((name) => !isAmong(listed, name));
    const count = `Déjà dans la classe : ${counted(known, "élève")}. À inscrire : ${fresh}.`;
    const warning =
      "Si un « nouveau » est déjà inscrit sous un autre nom, retirez sa ligne, ou il le sera " +
      `deux fois. Dans la classe, mais pas dans cette liste : ${abridged(missing)}`;
    const mayBeRenamed = fresh > 0 && missing.length > 0;
    return [known > 0 && paragraph(count), mayBeRenamed && alarm(warning)].filter(Boolean);
  }

  async function enrolAll() {
    if (draft.lines.length === 0) return showTrouble("La liste est vide.");
    pupils = await readPupils({ signal });
    let known = 0;
    await forEachWithProgress("Inscription des élèves", draft.lines, async (line) => {
      try {
        if (!(await enrol(line.name, pupils))) known += 1;
        draft.use(line);
      } catch (error) {
        if (!LINE_FAULTS.has(error.code)) throw error;
        draft.blame(line, error.message);
      }
    });
    if (known > 0) notify("Déjà dans la classe", `${counted(known, "élève")}, sans changement.`);
    if (draft.lines.length > 0) {
      const left = counted(draft.lines.length, "nom");
      showTrouble(`Il reste ${left} à inscrire. Les autres élèves ont leur billet.`);
      return draft.focusFault();
    }
    draft.clear();
    goTo(slips.unprinted.length > 0 ? "#billets" : "#eleves");
  }

  return stall.with(draft.element);
}

function isAmong(people, name) {
  return people.some((person) => isSameName(person.name, name));
}
