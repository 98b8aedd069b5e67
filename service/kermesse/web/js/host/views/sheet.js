// The sheet of slips to print and cut, and the way to new ones.

import { button, html, tabs } from "../../dom.js";
import { counted } from "../../french.js";
import { ask } from "../../notices.js";
import { Stall } from "../../stall.js";
import { forEachWithProgress } from "../dialogs.js";
import {
  alarm,
  alphabetically,
  goTo,
  paragraph,
  row,
  section,
  unreachable,
  wayTo,
} from "../parts.js";
import { readPupils, renewPassword } from "../pupils.js";
import { slipCard } from "../slip-card.js";
import { slips } from "../slips.js";

const NAMES_IN_A_QUESTION = 5;
const PRINT_NOW =
  "Imprimez les billets maintenant : une fois cet onglet fermé, leurs mots de passe ne " +
  "pourront plus être affichés.";
const PRINTED =
  "Vérifiez l’impression avant de fermer cet onglet : d’ici là, vous pouvez la recommencer.";
const NONE =
  "Un mot de passe ne s’affiche qu’à sa création. Si des billets sont perdus, refaites-les.";
const CUT_SHORT = "l’onglet a été fermé, ou la connexion coupée, avant l’impression.";

export async function sheet({ address, signal }) {
  const pupils = await readPupils({ signal });
  const stall = new Stall("desk sheet", "Billets");
  if (pupils.length === 0) {
    stall.write("Inscrivez d’abord vos élèves : chacun aura ici son billet d’entrée.");
    return stall.with(stall.speech, row(wayTo("#eleves", "Inscrire les élèves", "big")));
  }
  const names = new Set(pupils.map(({ name }) => name));
  const kept = alphabetically(slips.all, "name").filter(({ name }) => names.has(name));
  const cards = await Promise.all(kept.map((slip) => slipCard(slip, address, { signal })));

  async function renew(chosen) {
    const who =
      chosen.length > NAMES_IN_A_QUESTION
        ? `ces ${chosen.length} élèves`
        : chosen.map(({ name }) => name).join(", ");
    const question = `Refaire ${counted(chosen.length, "billet")}, pour ${who} ?`;
    const consequence = "Les anciens mots de passe ne marcheront plus. Les résultats sont gardés.";
    if (!(await ask({ question, consequence, no: "Annuler", yes: "Refaire" }))) return;
    const left = new Set(chosen);
    stall.submit(async () => {
      await forEachWithProgress("Nouveaux billets", [...left], async (pupil) => {
        await renewPassword(pupil.name);
        left.delete(pupil);
      });
      goTo("#billets");
    });
  }

  const renewal = (label, chosen, className = "small plain") =>
    chosen.length > 0 && button(label, className, () => renew(chosen));
  // A bot's players sign in through it, with no password.
  const everyone = pupils.filter((pupil) => !pupil.external_id);
  const idle = everyone.filter((pupil) => !pupil.last_played_at);
  const lost = pupils.filter((pupil) => slips.isLost(pupil));
  const loss = `Il manque ${counted(lost.length, "billet")} : ${CUT_SHORT}`;
  stall.write(NONE);
  return stall.with(
    unreachable(address),
    lost.length > 0 && alarm(loss, renewal("Refaire ce qui manque", lost, "small")),
    kept.length > 0 ? printable(kept, cards, stall, signal) : stall.speech,
    section(
      "Refaire des billets",
      row(
        idle.length < everyone.length && renewal(`Pour qui n’a jamais joué (${idle.length})`, idle),
        renewal(`Pour toute la classe (${everyone.length})`, everyone),
      ),
      paragraph("Pour un seul élève, choisissez « Nouveau mot de passe » dans Élèves.", "advice"),
    ),
  );
}

/** The slips that are still to print come alone, unless the host asks for all. */
function printable(kept, cards, stall, signal) {
  const fresh = kept.filter(({ name }) => slips.isOwed(name));
  const list = html("ul", { class: "slips" });
  const printing = button("", "big red", () => print());
  let shown;

  function show(chosen) {
    shown = chosen;
    list.replaceChildren(...shown.map((slip) => cards[kept.indexOf(slip)]));
    printing.textContent = `Imprimer ${counted(shown.length, "billet")}`;
  }

  function onPrinted() {
    for (const { name } of shown) slips.setOwed(name, false);
    stall.say(PRINTED, "good");
  }

  show(fresh.length > 0 ? fresh : kept);
  stall.write(fresh.length > 0 ? PRINT_NOW : PRINTED);
  addEventListener("afterprint", onPrinted, { signal });
  const choices = { fresh: { label: "Les nouveaux" }, all: { label: "Tous" } };
  const which = tabs("Billets à imprimer", choices, "fresh", (choice) =>
    show(choice === "all" ? kept : fresh),
  );
  const next = wayTo("#concours", "Ensuite : le concours");
  return [
    stall.speech,
    row(shown !== kept && shown.length < kept.length && which, printing, next),
    list,
  ];
}
