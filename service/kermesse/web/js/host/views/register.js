// The class's pupils: who has played, and what the host can do for each.

import { button, html, setText, unseen } from "../../dom.js";
import { counted, dateAndTime, euros } from "../../french.js";
import { ask, notify } from "../../notices.js";
import { keepFresh } from "../../pages/freshness.js";
import { room } from "../../room.js";
import { Stall } from "../../stall.js";
import { storedDraft } from "../draft.js";
import { alarm, cutShort, row, typedAddress, unreachable, wayTo } from "../parts.js";
import { offerToForbidDeletion } from "../privacy.js";
import { askForNewName, askForNewPupil, askForReward, showPassword } from "../pupil-dialogs.js";
import { addressOf, expel, readPupils, renewPassword } from "../pupils.js";
import { slips } from "../slips.js";
import { roster } from "./roster.js";

export async function register({ address, signal }) {
  const pupils = await readPupils({ signal });
  if (pupils.length === 0) return roster({ signal });
  const stall = new Stall("desk", "Élèves");
  const showsMoney = room.hasMoney;
  const [summary, reminder, body] = [html("h2"), html("div", { class: "slot" }), html("tbody")];
  const { refresh, warning } = keepFresh(
    async (options) => draw(await readPupils({ ...options, signal })),
    signal,
  );
  let lines = new Map();
  let latest;

  /** Lines are kept from one reading to the next, and with them the keyboard's focus. */
  function draw(all) {
    latest = all;
    const hadFocus = body.contains(document.activeElement);
    lines = new Map(all.map((pupil) => [pupil.name, lines.get(pupil.name) ?? lineFor(pupil)]));
    for (const line of [...body.rows]) if (!lines.has(line.cells[0].textContent)) line.remove();
    all.forEach(({ name, last_played_at: playedAt, balance }, place) => {
      const line = lines.get(name);
      if (body.rows[place] !== line) body.insertBefore(line, body.rows[place] ?? null);
      line.classList.toggle("has-played", Boolean(playedAt));
      setText(line.cells[1], playedAt ? dateAndTime(playedAt) : "pas encore");
      if (showsMoney) setText(line.cells[2], euros(balance));
    });
    if (hadFocus && !body.contains(document.activeElement)) stall.heading.focus();
    const players = all.filter((pupil) => pupil.last_played_at).length;
    const share = players > 0 ? `, dont ${players} ${players > 1 ? "ont" : "a"} joué` : "";
    setText(summary, counted(all.length, "élève") + share);
    remind(all.filter((pupil) => slips.faultOf(pupil, address)).length);
  }

  function remind(owed) {
    if (reminder.dataset.owed === String(owed)) return;
    reminder.dataset.owed = owed;
    const text = `Il reste ${counted(owed, "billet")} à imprimer.`;
    reminder.replaceChildren(
      ...(owed ? [alarm(text, wayTo("#billets", "Voir les billets", "small"))] : []),
    );
  }

  function lineFor({ id, name }) {
    const pupil = () => latest.find((each) => each.name === name);
    const action = (label, act) =>
      button([label, unseen(` : ${name}`)], "link", () => act(pupil()));
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, html("a", { href: addressOf({ id }) }, html("bdi", {}, name))),
      html("td", { class: "played" }),
      showsMoney && html("td"),
      html(
        "td",
        { class: "actions" },
        action("Nouveau mot de passe", newPassword),
        action("Renommer", async (who) => tell(await askForNewName(who))),
        showsMoney && action("Récompenser", async (who) => tell(await askForReward(who))),
        action("Retirer", removal),
      ),
    );
  }

  async function tell(done) {
    if (done) notify("C’est fait", done, { passing: true });
    await refresh();
  }

  async function hand(pupil) {
    if (pupil) await showPassword(pupil);
    await refresh();
  }

  async function newPassword(pupil) {
    const question = `Donner un nouveau mot de passe à ${pupil.name} ?`;
    const consequence = "Son ancien billet ne marchera plus.";
    if (!(await ask({ question, consequence, no: "Annuler", yes: "Oui, le changer" }))) return;
    stall.submit(async () => void hand(await renewPassword(pupil)));
  }

  async function removal(pupil) {
    const question = `Retirer ${pupil.name} de la classe ?`;
    const consequence = "Ses résultats seront effacés pour toujours, des anciens bilans aussi.";
    if (!(await ask({ question, consequence, no: "Annuler", yes: "Retirer" }))) return;
    stall.submit(async () => {
      await expel(pupil);
      await tell(`${pupil.name} n’est plus dans la classe.`);
    });
  }

  draw(pupils);
  const add = button("Ajouter un élève", "small", async () => hand(await askForNewPupil()));
  const link = html("a", { href: address.url, target: "_blank" }, typedAddress(address));
  const headings = ["Élève", "A joué", showsMoney && "Cagnotte", unseen("Actions")].filter(Boolean);
  const head = html(
    "thead",
    {},
    html(
      "tr",
      {},
      headings.map((text) => html("th", { scope: "col" }, text)),
    ),
  );
  return stall.with(
    unreachable(address),
    offerToForbidDeletion(stall),
    unfinishedList(),
    reminder,
    html(
      "div",
      { class: "toolbar" },
      html("div", {}, summary, html("p", {}, "Ils jouent à l’adresse ", link)),
      row(add, wayTo("#liste", "Ajouter une liste")),
    ),
    warning,
    html("table", { class: "register" }, head, body),
    cutShort(pupils),
  );
}

function unfinishedList() {
  const left = storedDraft("roster")?.lines.length;
  if (!left) return false;
  const text =
    `Une liste n’est pas finie : il reste ${counted(left, "nom")} à inscrire. ` +
    "Les élèves ci-dessous sont déjà inscrits.";
  return alarm(text, wayTo("#liste", "Reprendre la liste", "small"));
}
