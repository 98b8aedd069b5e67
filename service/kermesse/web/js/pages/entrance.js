// The ticket office. It opens on signing in, so that nobody makes an account without meaning to.

import { ApiError, ignoreFailure, request } from "../api.js";
import { field, form, html, picture, secretField, stayOption, tabs } from "../dom.js";
import { euros, unbroken } from "../french.js";
import { ask } from "../notices.js";
import { room } from "../room.js";
import { session } from "../session.js";
import { Stall } from "../stall.js";
import { thisTab } from "../storage.js";
import { PASSWORD_RULE } from "./account.js";

const DOORS = {
  in: { label: "J’ai un compte", action: "Entrer", autocomplete: "current-password" },
  up: { label: "Première visite", action: "Créer mon compte", autocomplete: "new-password" },
};
const UNANSWERED_SIGN_UP = "#sign-up";
// As the server makes them for a host's players: kmzbh-xpcsv
const GIVEN_PASSWORD = /^\s*[bchjkmnpsvwxz]{5}[-\s]*[bchjkmnpsvwxz]{5}\s*$/i;
const CHECK_THE_ADDRESS =
  "Chaque classe a sa propre adresse : ouvrez celle qui est écrite avec votre mot de passe.";
const CHECK_THE_SLIP = "Recopiez-les lettre par lettre, comme sur votre billet.";
// For a member whose browser has forgotten them, as Safari does after seven days.
const FROM_A_SITE = "Vous venez d’un site, sans mot de passe ? Retournez sur ce site.";
const HOW_TO_CLAIM =
  "Votre nom est déjà au classement, sans mot de passe ? Inscrivez-vous sous ce nom pour " +
  "retrouver votre score. S’il est refusé, demandez un mot de passe à l’organisateur.";

export function entrance({ rules, get, signal }) {
  let door = "in";
  const stall = new Stall("entrance", "Billetterie");
  const name = html("input", { name: "name", autocomplete: "username", spellcheck: "false" });
  const password = html("input", { name: "password" });
  const passwordField = secretField("Mot de passe", password, PASSWORD_RULE);
  const claim = html("p", { class: "advice" }, unbroken(HOW_TO_CLAIM));
  const stay = stayOption();
  const submit = html("button");
  const hasSlip = session.slipName !== null;
  const doors = tabs("Compte", DOORS, door, choose);
  const gift = ` La maison vous offre ${euros(rules.players.starting_balance)}.`;
  const knock = (path, body) => request("POST", path, { body, signal });

  function choose(chosen) {
    door = chosen;
    submit.textContent = DOORS[door].action;
    submit.className = door === "in" ? "big red" : "big";
    password.autocomplete = DOORS[door].autocomplete;
    claim.hidden = passwordField.querySelector(".advice").hidden = door === "in";
    if (room.closed) stall.say("Fête privée : l’organisateur vous donne nom et mot de passe.");
    else if (door === "up")
      stall.say(`Inventez un nom et un mot de passe.${room.hasMoney ? gift : ""}`);
    else stall.say("Entrez, entrez ! Vous avez déjà un compte ici ?");
  }

  async function confirmAndEnter() {
    const isSlip = door === "up" && GIVEN_PASSWORD.test(password.value);
    if (!isSlip || (await confirmNewAccount())) stall.submit(enter);
  }

  async function enter() {
    const body = { name: name.value, password: password.value };
    const { token } = await (door === "up" ? signUp(body) : signIn(body));
    thisTab.set(UNANSWERED_SIGN_UP, null);
    session.open(token, { stays: stay.input.checked });
  }

  /** Signs up. If an earlier try got no answer, it may be what took the name. */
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
      if (error.code !== "wrong_credentials") throw error;
      throw new ApiError({ ...error, message: await whyRefused(body, error.message) });
    }
  }

  async function whyRefused(typed, refusal) {
    const path = `players/${encodeURIComponent(typed.name)}`;
    const isPublic = room.boardReaders === "everyone";
    const profile = isPublic && (await get(path).catch(ignoreFailure));
    if (GIVEN_PASSWORD.test(typed.password)) {
      // A pupil who types the start of their class's address, and no more, comes to the main room.
      const isLost = room.id === "main" && !profile && !hasSlip;
      return `${refusal} ${isLost ? CHECK_THE_ADDRESS : CHECK_THE_SLIP}`;
    }
    if (room.closed) return refusal;
    const otherDoor = `choisissez « ${DOORS.up.label} »`;
    if (!profile) return `${refusal} Pour créer un compte, ${otherDoor}.`;
    if (!profile.claimable) return refusal;
    return `Ce nom n’a pas encore de mot de passe : ${otherDoor}. Votre score vous y attend.`;
  }

  choose(door);
  name.value = session.slipName ?? "";
  doors.hidden = room.closed;
  const fields = [doors, field("Nom", name), passwordField, room.closed && stay.element, submit];
  const site = room.closed && !hasSlip && html("p", { class: "advice" }, unbroken(FROM_A_SITE));
  const ticket = form("ticket", confirmAndEnter, ...fields, claim, site);
  return html("div", { class: "gate" }, poster(), stall.with(stall.speech, ticket));
}

function confirmNewAccount() {
  return ask({
    question: "Ce mot de passe vous a été donné ?",
    consequence: `Alors vous avez déjà un compte. ${CHECK_THE_ADDRESS}`,
    no: "Oui, je vérifie l’adresse",
    yes: "Non, je crée un compte",
  });
}

function poster() {
  return html(
    "div",
    { class: "poster" },
    html("p", { class: "headline" }, html("small", {}, "Ce soir, la grande"), " Kermesse"),
    html("p", { class: "programme" }, room.stalls.map((name) => room.titleOf(name)).join(" ★ ")),
    html(
      "div",
      { class: "parade" },
      ["knight", "candyfloss", "duck", "apple", "dragon"].map((name) => picture(name)),
    ),
  );
}
