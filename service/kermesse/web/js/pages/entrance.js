// The ticket office: sign up, or sign in.

import { ApiError, ignoreFailure, request } from "../api.js";
import { field, form, html, picture, tabs } from "../dom.js";
import { euros, unbroken } from "../french.js";
import { room } from "../room.js";
import { session } from "../session.js";
import { Stall } from "../stall.js";
import { thisTab } from "../storage.js";
import { PASSWORD_RULE } from "./account.js";

const DOORS = {
  up: { label: "Première visite", action: "Prendre mon billet", autocomplete: "new-password" },
  in: { label: "J’ai un compte", action: "Entrer", autocomplete: "current-password" },
};
const UNANSWERED_SIGN_UP = "#sign-up";
const HOW_TO_CLAIM =
  "Votre nom est déjà au classement, sans mot de passe ? Inscrivez-vous sous ce nom pour " +
  "retrouver votre score. S’il est refusé, demandez un mot de passe à l’organisateur.";

export function entrance({ rules, get, signal }) {
  let door = session.hasPlayed || room.closed ? "in" : "up";
  const stall = new Stall("entrance", "Billetterie");
  const name = html("input", { name: "name", autocomplete: "username", spellcheck: "false" });
  const password = html("input", { name: "password", type: "password" });
  const passwordField = field("Mot de passe", password, PASSWORD_RULE);
  const claim = html("p", { class: "advice" }, unbroken(HOW_TO_CLAIM));
  const submit = html("button", { class: "big red" });
  const doors = tabs("Compte", DOORS, door, choose);
  const knock = (path, body) => request("POST", path, { body, signal });

  function choose(chosen) {
    door = chosen;
    submit.textContent = DOORS[door].action;
    password.autocomplete = DOORS[door].autocomplete;
    claim.hidden = passwordField.querySelector(".advice").hidden = door === "in";
    const gift = euros(rules.players.starting_balance);
    if (room.closed) stall.say("Fête privée : l’organisateur vous donne nom et mot de passe.");
    else if (door === "up") stall.say(`Entrez, entrez ! La maison vous offre ${gift}.`);
    else stall.say("Quel plaisir de vous revoir !");
  }

  async function enter() {
    const body = { name: name.value, password: password.value };
    const { token } = await (door === "up" ? signUp(body) : signIn(body));
    thisTab.set(UNANSWERED_SIGN_UP, null);
    session.open(token);
  }

  /** If an earlier try got no answer, it may be what took the name. */
  async function signUp(body) {
    const isRepeat = thisTab.get(UNANSWERED_SIGN_UP) === body.name;
    thisTab.set(UNANSWERED_SIGN_UP, body.name);
    try {
      return await knock("players", body);
    } catch (error) {
      if (isRepeat && error.code === "name_taken") {
        return knock("sessions", body).catch((refusal) => {
          throw refusal.code === "wrong_credentials" ? error : refusal;
        });
      }
      if (!isRepeat && error.status && !error.worthRetrying) thisTab.set(UNANSWERED_SIGN_UP, null);
      throw error;
    }
  }

  async function signIn(body) {
    try {
      return await knock("sessions", body);
    } catch (error) {
      if (error.code !== "wrong_credentials" || !(await isClaimable(body.name))) throw error;
      const message =
        "Ce nom n’a pas encore de mot de passe. Choisissez-en un dans « Première visite » : " +
        "votre score vous y attend.";
      throw new ApiError({ ...error, message });
    }
  }

  async function isClaimable(wanted) {
    if (room.closed) return false;
    const profile = await get(`players/${encodeURIComponent(wanted)}`).catch(ignoreFailure);
    return profile?.claimable;
  }

  choose(door);
  doors.hidden = room.closed;
  const fields = [doors, field("Nom", name), passwordField, submit, claim];
  const ticket = form("ticket", () => stall.submit(enter), ...fields);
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
