// The questions and forms about one pupil. Each gives a sentence on what was done, or nothing.

import { field, html } from "../dom.js";
import { euros } from "../french.js";
import { ask } from "../notices.js";
import { keysByWish, refusal } from "./calls.js";
import { openForm } from "./dialogs.js";
import { wayTo } from "./parts.js";
import { enrol, readPupils, rename, reward } from "./pupils.js";
import { isSameName, slips } from "./slips.js";

const NAME_TAKEN = "Ce nom est déjà pris dans la classe : ajoutez-lui une initiale.";
const OLD_SLIP =
  "Son billet et son code QR portent l’ancien nom, et ne marcheront plus. Son mot de passe et " +
  "ses résultats restent les mêmes.";
const LOOSELY = new Intl.Collator("fr", { sensitivity: "base", ignorePunctuation: true });

const nameInput = (value = "") => html("input", { name: "pupil", value, autocomplete: "off" });

/** Asks before a name that only accents, hyphens or the order of its words tell from another. */
async function refuseLookAlike(name, pupils) {
  const sorted = (text) => text.split(/[\s-]+/).sort(LOOSELY.compare).join(" ");
  const twin = pupils.find((other) => LOOSELY.compare(sorted(other.name), sorted(name)) === 0);
  if (!twin || pupils.some((other) => isSameName(other.name, name))) return;
  const known = `${twin.name} est déjà dans la classe.`;
  const choice = { question: `${name} est un autre élève ?`, consequence: known };
  if (!(await ask({ ...choice, no: "Non, le même", yes: "Oui, un autre" }))) throw refusal(known);
}

/** Gives the new pupil. */
export function askForNewPupil() {
  const name = nameInput();
  async function task() {
    const pupils = await readPupils();
    await refuseLookAlike(name.value, pupils);
    const pupil = await enrol(name.value, pupils);
    if (!pupil) throw refusal(NAME_TAKEN);
    return pupil;
  }
  const fields = [field("Prénom et nom", name)];
  return openForm({ title: "Ajouter un élève", fields, yes: "Ajouter", task });
}

export function askForNewName(pupil) {
  const name = nameInput(pupil.name);
  async function task() {
    await refuseLookAlike(name.value, (await readPupils()).filter(({ id }) => id !== pupil.id));
    return `${pupil.name} s’appelle maintenant ${await rename(pupil, name.value)}.`;
  }
  const fields = [field("Prénom et nom", name, OLD_SLIP)];
  return openForm({ title: `Renommer ${pupil.name}`, fields, yes: "Renommer", task });
}

export function askForReward(pupil) {
  const change = html("input", { name: "change", value: "10", inputmode: "decimal" });
  const reason = html("input", { name: "reason", value: "Bravo !" });
  const keyFor = keysByWish();
  async function task() {
    const gift = { change: change.value, reason: reason.value };
    const { balance } = await reward(pupil, gift, keyFor(gift));
    return `${pupil.name} a maintenant ${euros(balance)} dans sa cagnotte.`;
  }
  const fields = [
    field("Somme, en euros pour de faux", change),
    field("Motif", reason, "L’élève le lira dans sa cagnotte."),
  ];
  return openForm({ title: `Récompenser ${pupil.name}`, fields, yes: "Offrir", task });
}

/** Shows the password at once. Once read, it counts as handed over, unless it is to be printed. */
export function showPassword(pupil) {
  return openForm({
    title: `Mot de passe pour ${pupil.name}`,
    fields: [html("p", {}, html("code", { class: "password" }, slips.passwordOf(pupil)))],
    other: wayTo("#billets", "Imprimer son billet"),
    yes: "C’est noté",
    task: () => slips.handOver([pupil]),
  });
}
