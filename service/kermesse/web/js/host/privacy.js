// What is kept about the children: what it is, where it is, and how it is saved or lost.

import { button, html } from "../dom.js";
import { unbroken } from "../french.js";
import { room } from "../room.js";
import { allTabs } from "../storage.js";
import { download, read, send } from "./calls.js";
import { hostKey, SERVER } from "./key.js";
import { alarm, dayInFileName, goTo, paragraph, row, section } from "./parts.js";

/** @import { Stall } from "../stall.js" */

const DELETION_IS_WANTED = "#self-deletion-is-wanted";
const SELF_DELETION =
  "Dans cette classe, un élève peut supprimer son compte, et disparaître de tous les bilans.";
const KEPT = [
  "La kermesse garde son nom, une empreinte de son mot de passe, et ses parties : les dates, ce " +
    "qu’il a tapé, ses résultats. Elle ne demande ni courriel ni date de naissance, et n’envoie " +
    "rien hors de son serveur.",
  "Pour tout effacer, choisissez « Retirer » dans Élèves, ou supprimez la classe. Détruisez " +
    "aussi les sauvegardes, les fichiers CSV et les feuilles imprimées : son nom y reste.",
];
const BACKUP =
  "La sauvegarde contient toutes vos classes. Gardez-la en lieu sûr, hors de cet ordinateur : " +
  "elle sert aussi à en changer.";
const NOT_YOURS = "Seule la personne qui a lancé la kermesse peut télécharger une sauvegarde.";
const POSTGRESQL =
  "Les données sont dans une base PostgreSQL. La personne qui gère le serveur les sauvegarde " +
  "avec pg_dump.";

/**
 * Offers a class that was made elsewhere, or earlier, what a new one has.
 * @param {Stall} stall
 */
export function offerToForbidDeletion(stall) {
  if (!room.closed || !room.allowsSelfDeletion || allTabs.get(DELETION_IS_WANTED)) return false;
  async function forbid() {
    await send("PATCH", "host/room", { self_deletion: false });
    goTo(location.hash);
  }
  function allow() {
    allTabs.set(DELETION_IS_WANTED, "yes");
    goTo(location.hash);
  }
  return alarm(
    SELF_DELETION,
    button("L’interdire", "small", () => stall.submit(forbid)),
    button("Laisser ainsi", "small plain", allow),
  );
}

export function whatIsKept() {
  return section("Ce qui est gardé sur un élève", ...KEPT.map((text) => paragraph(text)));
}

/**
 * @param {Stall} stall
 * @param {{ signal: AbortSignal }} options
 */
export async function backupSection(stall, options) {
  const title = "Sauvegarde";
  if (!hostKey.opensEveryClass) return section(title, paragraph(NOT_YOURS));
  const { folder, database } = await read(new URL("host/storage", SERVER), {}, options);
  if (database === "postgresql") return section(title, paragraph(POSTGRESQL));
  const save = () =>
    download(new URL("host/backup", SERVER), {}, `kermesse-${dayInFileName(Date.now())}.db`);
  return section(
    title,
    html(
      "p",
      {},
      unbroken("Les données sont dans le sous-dossier caché « .kermesse » de "),
      html("code", { class: "folder" }, folder),
    ),
    paragraph(BACKUP),
    row(button("Télécharger une sauvegarde", "small", () => stall.submit(save))),
  );
}
