// The server's classes, and the form that creates one.

import { button, form, html, picture } from "../../dom.js";
import { Stall } from "../../stall.js";
import { read, send } from "../calls.js";
import { classFields, gameAt } from "../class-form.js";
import { inRoom, MAIN, readClasses, refuseNamesake } from "../class-list.js";
import { isRunning } from "../contests.js";
import { alarm, cutShort, goTo, paragraph, section, unreachable } from "../parts.js";

// Pupils type it, so it is shorter than the API allows.
const MAX_ID_LENGTH = 20;
const STEPS = [
  ["duck", "Déposez la liste de vos élèves"],
  ["ticket", "Imprimez leurs billets"],
  ["cup", "Lancez un concours sur vos mots"],
  ["star", "Voyez les mots à revoir"],
];

const OPEN_MAIN =
  "Un élève qui ne tape que le début de l’adresse arrive dans la salle d’accueil. Il peut s’y " +
  "inscrire, et jouer à tous ses stands, casino compris. Fermée, elle n’a plus ni inscription " +
  "ni stand, et le renvoie à son billet.";

const pageOf = (id) => inRoom(id, "hote");

export async function classes({ address, signal }) {
  const [own, main] = await Promise.all([readClasses({ signal }), read("room", {}, { signal })]);
  const stall = new Stall("desk", "Mes classes");
  const fields = classFields();
  const triedTitles = new Set();

  async function create() {
    const choices = fields.read();
    const classes = await readClasses();
    // An earlier try may have made it, and had no answer.
    const made = classes.find(({ title }) => title === choices.title && triedTitles.has(title));
    if (!made) refuseNamesake(choices.title, classes);
    triedTitles.add(choices.title);
    const { id } = made || (await createRoom(choices));
    location.assign(pageOf(id));
  }

  const creation = form(
    "panel",
    () => stall.submit(create),
    html(
      "div",
      { class: "inline" },
      fields.title,
      html("button", { class: "big red" }, "Créer la classe"),
    ),
    html(
      "details",
      {},
      html("summary", {}, "Réservée à vos élèves et sans casino. Changer ces réglages"),
      html("div", { class: "panel" }, fields.choices),
    ),
  );
  const step = ([name, text]) => html("li", {}, picture(name), text);
  return stall.with(
    own.length === 0 && unreachable(address),
    offerToClose(main, stall),
    own.length > 0
      ? html("ul", { class: "cards" }, own.map(card))
      : html("ol", { class: "steps" }, STEPS.map(step)),
    cutShort(own),
    section(own.length > 0 ? "Nouvelle classe" : "Commencez par créer votre classe", creation),
    html(
      "p",
      { class: "advice" },
      "L’accueil du site est une salle à part, hors de vos classes. ",
      html("a", { href: `${pageOf(MAIN)}#reglages` }, "Gérer la salle d’accueil"),
    ),
  );
}

function card({ id, title, closed, stalls, season }) {
  const isLive = isRunning(season);
  const games = stalls.map((stall) => gameAt(stall).title).join(", ") || "Aucun stand";
  return html(
    "li",
    {},
    html(
      "a",
      { href: `${pageOf(id)}${isLive ? "#concours" : ""}` },
      html("bdi", {}, title),
      paragraph(closed ? games : `${games} · inscription libre`, "advice"),
      isLive && html("em", {}, "Concours en cours"),
    ),
  );
}

async function createRoom(choices) {
  const stem = idFor(choices.title);
  for (let number = 1; ; number++) {
    const id = number === 1 ? stem : `${stem}-${number}`;
    try {
      return (await send("POST", "host/rooms", { id, ...choices })).room;
    } catch (error) {
      if (error.code !== "room_taken") throw error;
    }
  }
}

/** It stays, on every device, until the server has been told one answer or the other. */
function offerToClose({ closed, open_by_choice }, stall) {
  if (closed || open_by_choice) return false;
  const answer = (change) => () =>
    stall.submit(() => send("PATCH", "host/room", change).then(() => goTo(location.hash)));
  return alarm(
    OPEN_MAIN,
    button("La fermer", "small red", answer({ closed: true, stalls: [] })),
    button("La laisser ouverte", "small plain", answer({ closed: false })),
  );
}

/** "6e B, Mme Noël" gives "6e-b-mme-noel". */
function idFor(title) {
  const plain = title.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").replaceAll("œ", "oe");
  const words = (plain.match(/[a-z0-9]+/g) ?? ["classe"]).join("-");
  if (words.length <= MAX_ID_LENGTH) return words;
  return words.slice(0, MAX_ID_LENGTH + 1).replace(/-[^-]*$/, "");
}
