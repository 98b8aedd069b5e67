// Says which slips are missing or no longer work, and makes new ones.

import { button } from "../dom.js";
import { counted } from "../french.js";
import { ask } from "../notices.js";
import { forEachWithProgress } from "./dialogs.js";
import { abridged, alarm, paragraph, row, section } from "./parts.js";
import { renewPassword } from "./pupils.js";
import { slips } from "./slips.js";

/** @import { Stall } from "../stall.js" */
/** @import { Address, HostedPlayer } from "openapi" */

/** @type {Record<string, (pupil: HostedPlayer) => string>} */
const CAUSES = {
  unprinted: () =>
    "L’impression n’a pas été confirmée, ou le nom ou le mot de passe a changé depuis. Seul " +
    "l’onglet qui a fait un billet peut l’imprimer tel quel.",
  moved: ({ slip_url }) => `L’adresse a changé : l’ancien billet porte ${slip_url}`,
};

/**
 * Gives the `warnings` about slips that this tab cannot print, and the `offers` of new ones.
 * @param {HostedPlayer[]} pupils
 * @param {Address} address
 * @param {Stall} stall
 * @param {() => Promise<void>} refresh
 */
export function renewals(pupils, address, stall, refresh) {
  /** @param {HostedPlayer[]} chosen */
  async function renew(chosen) {
    const question = `Refaire ${counted(chosen.length, "billet")}, pour ${named(chosen)} ?`;
    const consequence = "Les anciens mots de passe ne marcheront plus. Les résultats sont gardés.";
    if (!(await ask({ question, consequence, no: "Annuler", yes: "Refaire" }))) return;
    const left = new Set(chosen);
    /** @param {HostedPlayer} pupil */
    const renewOne = (pupil) => renewPassword(pupil).then(() => left.delete(pupil));
    stall.submit(() =>
      forEachWithProgress("Nouveaux billets", [...left], renewOne).finally(refresh),
    );
  }

  /** @type {(label: string, chosen: HostedPlayer[], className?: string) => HTMLElement | false} */
  const offer = (label, chosen, className = "small plain") =>
    chosen.length > 0 && button(label, className, () => renew(chosen));

  /** @param {string} fault */
  function warning(fault) {
    const concerned = pupils.filter(
      (pupil) => slips.faultOf(pupil, address) === fault && !slips.passwordOf(pupil),
    );
    if (concerned.length === 0) return false;
    const settled = button("C’est déjà réglé", "small plain", () =>
      stall.submit(() => slips.handOver(concerned).then(() => refresh())),
    );
    const text = `Il manque ${counted(concerned.length, "billet")}, pour ${named(concerned)}.`;
    return alarm(
      `${text} ${CAUSES[fault](concerned[0])}`,
      offer("Refaire ce qui manque", concerned, "small"),
      settled,
    );
  }

  // A bot's players sign in through it, with no password.
  const everyone = pupils.filter((pupil) => !pupil.external_id);
  const idle = everyone.filter((pupil) => !pupil.last_played_at);
  const offers = section(
    "Refaire des billets",
    row(
      idle.length < everyone.length && offer(`Pour qui n’a jamais joué (${idle.length})`, idle),
      offer(`Pour toute la classe (${everyone.length})`, everyone),
    ),
    paragraph("Pour un seul élève, choisissez « Nouveau mot de passe » dans Élèves.", "advice"),
  );
  return { warnings: Object.keys(CAUSES).map(warning), offers };
}

/** @param {HostedPlayer[]} pupils */
function named(pupils) {
  return abridged(pupils.map(({ name }) => name));
}
