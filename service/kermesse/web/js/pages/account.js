// The player's own account: a new password, or leaving for good.

import { request } from "../api.js";
import { field, form, html, secretField } from "../dom.js";
import { ask, notify } from "../notices.js";
import { room } from "../room.js";
import { session } from "../session.js";
import { Stall } from "../stall.js";

export const PASSWORD_RULE = "De 8 à 128 caractères.";

export function account({ player }) {
  const stall = new Stall("settings", "Mon compte");
  if (!player.profile.has_password) {
    stall.say("Ce compte n’a pas de mot de passe : vous y entrez par un lien.");
    return stall.with(stall.speech);
  }
  const secret = (name, autocomplete) => html("input", { type: "password", name, autocomplete });
  const current = secret("current", "current-password");
  const wanted = secret("new", "new-password");
  const proof = secret("password", "current-password");
  const send = (body) => request("PUT", "me/password", { player, body, signal: player.signal });
  let lastWanted = null;

  async function changePassword() {
    const body = { current: current.value, new: wanted.value };
    const isRepeat = body.new === lastWanted;
    lastWanted = body.new;
    try {
      await send(body);
    } catch (error) {
      if (error.code !== "wrong_password" || !isRepeat) {
        if (!error.worthRetrying) lastWanted = null;
        throw error;
      }
      // The try that got no answer may have changed it already.
      await send({ ...body, current: body.new });
    }
    lastWanted = null;
    current.value = wanted.value = "";
    notify("Mon compte", "Mot de passe changé. Vos autres appareils sont déconnectés.");
  }

  async function confirmDeletion() {
    const owned = room.hasMoney ? "Votre argent, vos parties" : "Vos résultats";
    const isSure = await ask({
      question: "Supprimer votre compte ?",
      consequence: `${owned} et vos places au classement seront perdus.`,
      no: "Non, je le garde",
      yes: "Oui, je le supprime",
    });
    if (isSure) stall.submit(() => session.deleteAccount(proof.value));
  }

  // So that a password manager knows whose password this is.
  const owner = () =>
    html("input", { autocomplete: "username", value: player.profile.name, hidden: true });

  return stall.with(
    form(
      "ticket",
      () => stall.submit(changePassword),
      html("h2", {}, "Changer de mot de passe"),
      owner(),
      field("Mot de passe actuel", current),
      secretField("Nouveau mot de passe", wanted, PASSWORD_RULE),
      html("button", { class: "small" }, "Changer le mot de passe"),
    ),
    room.allowsSelfDeletion &&
      form(
        "ticket",
        confirmDeletion,
        html("h2", {}, "Partir pour de bon"),
        owner(),
        field("Votre mot de passe", proof),
        html("button", { class: "small red" }, "Supprimer mon compte"),
      ),
  );
}
