// Adds a whole list of pupils.

import { button } from "../../dom.js";
import { counted } from "../../french.js";
import { notify, showTrouble } from "../../notices.js";
import { Stall } from "../../stall.js";
import { forEachWithProgress } from "../dialogs.js";
import { Draft } from "../draft.js";
import { goTo } from "../parts.js";
import { enrol, readPupils } from "../pupils.js";
import { slips } from "../slips.js";

const INVITATION =
  "Apportez la liste de la classe : chaque élève aura un billet, avec son mot de passe. " +
  "Si elle a plusieurs colonnes, gardez leurs titres (« Nom », « Prénom »).";
const EXAMPLE = "Léa Martin\nNoé Benali\nInès Da Silva";
const LINE_FAULTS = new Set(["name_taken", "invalid_request"]);

export function roster({ signal }) {
  const stall = new Stall("desk", "Élèves");
  const draft = new Draft({
    kind: "roster",
    noun: "élève",
    columns: { name: "Nom" },
    toLine: (name) => ({ name }),
    invitation: INVITATION,
    label: "Ou collez la liste, un élève par ligne",
    example: EXAMPLE,
    ending: [button("Inscrire ces élèves", "big red", () => stall.submit(enrolAll))],
    stall,
    signal,
  });

  async function enrolAll() {
    if (draft.lines.length === 0) return showTrouble("La liste est vide.");
    const pupils = await readPupils({ signal });
    let known = 0;
    await forEachWithProgress("Inscription des élèves", draft.lines, async (line) => {
      try {
        if (!(await enrol(line.name, pupils))) known += 1;
        draft.drop(line);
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
