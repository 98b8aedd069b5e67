// The sheet of slips to print and cut. It follows the server, so that it never holds a dead slip.

import { append, button, html, tabs } from "../../dom.js";
import { counted } from "../../french.js";
import { ask, showTrouble } from "../../notices.js";
import { keepFresh } from "../../pages/freshness.js";
import { Stall } from "../../stall.js";
import { read } from "../calls.js";
import { row, unreachable, wayTo } from "../parts.js";
import { readPupils } from "../pupils.js";
import { slipCard } from "../slip-card.js";
import { renewals } from "../slip-renewal.js";
import { slips } from "../slips.js";
import { addressPanel } from "../way-in.js";

const NO_PUPILS = "Inscrivez d’abord vos élèves : chacun aura ici son billet d’entrée.";
const PRINT_NOW =
  "Imprimez les billets maintenant : une fois cet onglet fermé, leurs mots de passe ne " +
  "pourront plus être affichés.";
const PRINTED = "Tant que cet onglet est ouvert, vous pouvez réimprimer ces billets.";
const NONE =
  "Un mot de passe ne s’affiche qu’à sa création. Si des billets sont perdus, refaites-les.";
const JUST_CHANGED = "Les billets viennent de changer : relisez cette page avant d’imprimer.";

export async function sheet({ signal }) {
  const stall = new Stall("desk sheet", "Billets");
  const content = html("div", { class: "sheet-parts" });
  /** What is on the screen: the `address`, the pupils whose slip is `shown`, and their `state`. */
  let drawn = {};
  let lastLoad = 0;

  /** Gives the server's state. It draws only if that has changed, which keeps the focus. */
  async function load(options) {
    const [how, turn] = [{ ...options, signal }, ++lastLoad];
    const [pupils, address] = await Promise.all([readPupils(how), read("host/address", {}, how)]);
    const stateOf = (one) => [one.name, slips.passwordOf(one), slips.faultOf(one, address)];
    const state = JSON.stringify([address, pupils.map(stateOf)]);
    if (state === drawn.state) return state;
    const kept = pupils.filter((pupil) => slips.passwordOf(pupil));
    const [panel, ...cards] = await Promise.all([
      addressPanel(address, refresh, how),
      ...kept.map((pupil) => slipCard(pupil, address, how)),
    ]);
    if (turn !== lastLoad) return state;
    drawn = { state, address, shown: [] };
    const hadFocus = content.contains(document.activeElement);
    content.replaceChildren();
    append(content, [unreachable(address), panel, ...parts(pupils, kept, cards)]);
    if (hadFocus) stall.heading.focus({ preventScroll: true });
    return state;
  }

  function parts(pupils, kept, cards) {
    stall.write(pupils.length > 0 ? NONE : NO_PUPILS);
    if (pupils.length === 0) {
      return [stall.speech, row(wayTo("#eleves", "Inscrire les élèves", "big"))];
    }
    const { warnings, offers } = renewals(pupils, drawn.address, stall, refresh);
    return [warnings, stall.speech, kept.length > 0 && printable(kept, cards), offers];
  }

  /** The slips that are still to print come alone, unless the host asks for all. */
  function printable(kept, cards) {
    const fresh = kept.filter((pupil) => slips.faultOf(pupil, drawn.address));
    const list = html("ul", { class: "slips" });
    const printing = button("", "big red", () => stall.submit(checkAndPrint));

    function show(chosen) {
      drawn.shown = chosen;
      list.replaceChildren(...chosen.map((pupil) => cards[kept.indexOf(pupil)]));
      printing.textContent = `Imprimer ${counted(chosen.length, "billet")}`;
    }

    show(fresh.length > 0 ? fresh : kept);
    stall.write(fresh.length > 0 ? PRINT_NOW : PRINTED);
    const choices = { fresh: { label: "Les nouveaux" }, all: { label: "Tous" } };
    const which = tabs("Billets à imprimer", choices, "fresh", (choice) =>
      show(choice === "all" ? kept : fresh),
    );
    const next = wayTo("#concours", "Ensuite : le concours");
    return [row(drawn.shown.length < kept.length && which, printing, next), list];
  }

  async function checkAndPrint() {
    const seen = drawn.state;
    if ((await load()) === seen) print();
    else showTrouble(JUST_CHANGED);
  }

  /** A browser tells that its print dialog has closed, and not whether anything was printed. */
  async function askIfPrinted() {
    const { shown, address } = drawn;
    const isNews = shown.some((pupil) => slips.faultOf(pupil, address));
    if (!isNews || document.querySelector("dialog")) return;
    const question = "Les billets sont-ils bien sortis de l’imprimante ?";
    const consequence = "Sinon, recommencez avant de fermer cet onglet.";
    if (!(await ask({ question, consequence, no: "Pas encore", yes: "Oui, je les ai" }))) return;
    stall.attempt(() => slips.handOver(shown, address.url).then(() => refresh()));
  }

  const { refresh, warning } = keepFresh(load, signal);
  await load();
  addEventListener("afterprint", askIfPrinted, { signal });
  return stall.with(warning, content);
}
