// A class's name, stalls and privacy, the backup, the link for a colleague, and its deletion.

import { button, field, form, html } from "../../dom.js";
import { ask } from "../../notices.js";
import { room } from "../../room.js";
import { Stall } from "../../stall.js";
import { read, remove, send } from "../calls.js";
import { classFields } from "../class-form.js";
import { MAIN, readClasses, refuseNamesake } from "../class-list.js";
import { openDialog } from "../dialogs.js";
import { hostKey, SERVER } from "../key.js";
import { paragraph, row, section, unreachable } from "../parts.js";
import { backupSection, whatIsKept } from "../privacy.js";
import { slips } from "../slips.js";

const SHARING =
  "Le lien donne tous les droits sur cette classe, sauf celui de la supprimer, et aucun sur les " +
  "autres. Ne le montrez pas aux élèves.";
const ONCE = "Il ne sera plus affiché. Il ne sert qu’une fois, dans la semaine : ne l’essayez pas.";

export async function settings({ address, signal }) {
  const { id } = room;
  const stall = new Stall("desk narrow", "Réglages");
  const [current, backup] = await Promise.all([
    // `room` leaves out the stalls that this page does not know.
    read("room", {}, { signal }),
    backupSection(stall, { signal }),
  ]);
  const panel = html("div", { class: "panel" });
  const saved = html("p", { class: "gain", role: "status" });
  const submit = html("button", { class: "small" }, "Enregistrer");
  let fields;

  function show(state) {
    fields = classFields(state);
    panel.replaceChildren(fields.title, ...fields.choices);
  }

  async function save() {
    const changes = fields.changesTo(await read("room"));
    const others = (await readClasses()).filter((other) => other.id !== id);
    if (changes.title) refuseNamesake(changes.title, others);
    show((await send("PATCH", "host/room", changes)).room);
    submit.focus();
    await room.refresh();
    saved.textContent = "C’est enregistré.";
  }

  async function share() {
    const question = `Créer un lien pour « ${room.title} » ?`;
    const consequence = "Toute autre personne entrée par un lien de cette classe devra en sortir.";
    if (!(await ask({ question, consequence, no: "Annuler", yes: "Créer le lien" }))) return;
    stall.submit(async () => showLink(address, (await send("POST", "host/links")).code));
  }

  async function erase() {
    const question = `Supprimer la classe « ${room.title} » ?`;
    const consequence = "Ses élèves, ses concours et ses bilans seront effacés pour toujours.";
    if (!(await ask({ question, consequence, no: "La garder", yes: "Supprimer" }))) return;
    function leave() {
      slips.forgetAll();
      location.replace(new URL("hote", SERVER));
    }
    // A poll may learn of it first, and would show that the address leads nowhere.
    room.addEventListener("gone", leave, { signal });
    stall.submit(() => remove(new URL(`host/rooms/${id}`, SERVER)).then(leave));
  }

  show(current);
  const editor = form("panel", () => stall.submit(save), panel, row(submit, saved));
  editor.addEventListener("input", () => (saved.textContent = ""));
  const sharing = row(button("Créer un lien", "small plain", share));
  const elsewhere = section("Pour un collègue, ou un autre appareil", paragraph(SHARING), sharing);
  stall.with(editor, backup, whatIsKept(), elsewhere);
  if (id === MAIN || !hostKey.opensEveryClass) return stall.element;
  return stall.with(
    section("En fin d’année", row(button("Supprimer la classe", "small red", erase))),
  );
}

function showLink(address, code) {
  // The players of the main room come to the root, whose host's page is that of the whole server.
  const page = room.id === MAIN ? `rooms/${MAIN}/hote` : "hote";
  const link = html("input", {
    name: "link",
    readonly: true,
    value: `${address.url}${page}#code=${code}`,
  });
  const copy = button("Copier", "small", () => {
    link.select();
    // Not navigator.clipboard, which a plain-HTTP page on a local network does not have.
    if (document.execCommand("copy")) copy.textContent = "Copié";
  });
  const dialog = openDialog(
    `Le lien de « ${room.title} »`,
    field("À envoyer", link, ONCE),
    unreachable(address),
    row(
      copy,
      button("Fermer", "small plain", () => dialog.close()),
    ),
  );
  link.select();
}
