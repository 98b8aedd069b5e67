// The server's classes, and the form that creates one.

import { form, html, picture } from "../../dom.js";
import { Stall } from "../../stall.js";
import { read, readAll, refusal, send } from "../calls.js";
import { classFields, gameAt } from "../class-form.js";
import { isRunning } from "../contests.js";
import { SERVER } from "../key.js";
import { alphabetically, cutShort, paragraph, section, unreachable } from "../parts.js";

const MAIN = "main";
// Pupils type it, so it is shorter than the API allows.
const MAX_ID_LENGTH = 20;
const STEPS = [
  ["duck", "Déposez la liste de vos élèves"],
  ["ticket", "Imprimez leurs billets"],
  ["cup", "Lancez un concours sur vos mots"],
  ["star", "Voyez les mots à revoir"],
];

const pageOf = (id) => new URL(`rooms/${id}/hote`, SERVER);

export async function classes({ address, signal }) {
  const rooms = await readAll("host/rooms", {}, { signal });
  const own = alphabetically(rooms, "title").filter(({ id }) => id !== MAIN);
  const stall = new Stall("desk", "Mes classes");
  const fields = classFields();

  async function create() {
    const choices = fields.read();
    if (own.some(({ title }) => title === choices.title)) {
      throw refusal(`La classe « ${choices.title} » existe déjà.`);
    }
    location.assign(pageOf(await createRoom(choices)));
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
    unreachable(address),
    own.length > 0
      ? html("ul", { class: "cards" }, own.map(card))
      : html("ol", { class: "steps" }, STEPS.map(step)),
    cutShort(rooms),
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
  const games = stalls.map((stall) => gameAt(stall).title).join(", ");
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

/** Gives the new room's id. One with this very title is what an unanswered try has made. */
async function createRoom(choices) {
  const stem = idFor(choices.title);
  for (let number = 1; ; number++) {
    const id = number === 1 ? stem : `${stem}-${number}`;
    try {
      return (await send("POST", "host/rooms", { id, ...choices })).room.id;
    } catch (error) {
      if (error.code !== "room_taken") throw error;
      if (id !== MAIN && (await read(`rooms/${id}/room`)).title === choices.title) return id;
    }
  }
}

/** "6e B, Mme Noël" gives "6e-b-mme-noel". */
function idFor(title) {
  const plain = title.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").replaceAll("œ", "oe");
  const words = (plain.match(/[a-z0-9]+/g) ?? ["classe"]).join("-");
  if (words.length <= MAX_ID_LENGTH) return words;
  return words.slice(0, MAX_ID_LENGTH + 1).replace(/-[^-]*$/, "");
}
