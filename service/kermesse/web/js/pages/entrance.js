// The ticket office: sign up, or sign in.

import { enter } from "../api.js";
import { form, html, picture } from "../dom.js";
import { euros } from "../french.js";
import { session } from "../session.js";
import { Stall } from "../stall.js";

const DOORS = {
  players: { tab: "Première visite", action: "Prendre mon billet", autocomplete: "new-password" },
  sessions: { tab: "J’ai un compte", action: "Entrer", autocomplete: "current-password" },
};

export function entrance({ rules }) {
  let door = session.hasPlayed ? "sessions" : "players";
  const stall = new Stall("entrance", "Billetterie");
  const name = html("input", { name: "name", autocomplete: "username", spellcheck: "false" });
  const password = html("input", { name: "password", type: "password" });
  const submit = html("button", { class: "big red" });

  function choose(path) {
    door = path;
    submit.textContent = DOORS[door].action;
    password.autocomplete = DOORS[door].autocomplete;
    stall.say(
      door === "players"
        ? `Entrez, entrez ! La maison vous offre ${euros(rules.players.starting_balance)}.`
        : "Quel plaisir de vous revoir !",
    );
  }

  function tab(path) {
    const radio = { type: "radio", name: "door", checked: path === door };
    return html(
      "label",
      {},
      html("input", { ...radio, onchange: () => choose(path) }),
      DOORS[path].tab,
    );
  }

  choose(door);
  const ticket = form(
    "ticket",
    () => stall.play(() => enter(door, name.value, password.value)),
    html(
      "div",
      { class: "tabs", role: "radiogroup", "aria-label": "Compte" },
      Object.keys(DOORS).map(tab),
    ),
    html("label", {}, "Nom", name),
    html("label", {}, "Mot de passe", password),
    submit,
  );
  return html("div", { class: "gate" }, poster(), stall.with(stall.speech, ticket));
}

function poster() {
  return html(
    "div",
    { class: "poster" },
    html("p", { class: "headline" }, html("small", {}, "Ce soir, la grande"), " Kermesse"),
    html("p", { class: "programme" }, "Machine à sous ★ Roulette ★ Pendu ★ Duel"),
    html(
      "div",
      { class: "parade" },
      ["knight", "candyfloss", "duck", "apple", "dragon"].map((name) => picture(name)),
    ),
  );
}
