// The way in: it checks the key of the link that was opened, or asks for one.

import { ApiError, get } from "../../api.js";
import { form, html, secretField } from "../../dom.js";
import { unbroken } from "../../french.js";
import { Stall } from "../../stall.js";
import { hostKey, isInAClass, keyInLink, SERVER } from "../key.js";

const WELCOME = "Cette page est réservée à la personne qui organise la kermesse.";
const ENDED = "Votre clé n’est plus valable : il vous faut un nouveau lien.";
const REFUSALS = {
  not_signed_in: "Cette clé n’est pas la bonne, ou elle a été remplacée.",
  forbidden: "Cette clé n’ouvre pas cette page. Ouvrez le lien entier que l’on vous a donné.",
};

export function door(offeredKey) {
  const stall = new Stall("desk narrow", "Organiser");
  const input = html("input", { name: "key", type: "password", autocomplete: "off" });

  async function enter() {
    const token = keyInLink(input.value.trim()) ?? input.value.trim();
    try {
      hostKey.keep(token, await opensEveryClass(token));
    } catch (error) {
      if (!REFUSALS[error.code]) throw error;
      stall.say(REFUSALS[error.code], "bad");
    }
  }

  if (hostKey.wasRefused && !offeredKey) stall.say(ENDED, "bad");
  else stall.say(WELCOME);
  input.value = offeredKey ?? "";
  if (offeredKey) stall.submit(enter);
  const fields = [
    secretField("Votre lien ou votre clé", input),
    html("button", { class: "big" }, "Entrer"),
  ];
  const help = html(
    "p",
    { class: "advice" },
    unbroken("Pas de lien ? Demandez-le à qui a lancé la kermesse. "),
    "La fenêtre où elle tourne donne la commande qui l’affiche, et qui finit par ",
    html("code", {}, "kermesse host-link"),
    ".",
  );
  return stall.with(
    stall.speech,
    form("panel", () => stall.submit(enter), ...fields),
    help,
  );
}

/** Throws if the key does not open this page at all. */
async function opensEveryClass(token) {
  // No header can carry other characters.
  if (!/^[ -~]+$/.test(token)) throw new ApiError({ status: 401, code: "not_signed_in" });
  const open = (path) => get(path, {}, { player: { token } });
  if (isInAClass) await open("host/address");
  try {
    await open(new URL("host/rooms", SERVER));
    return true;
  } catch (error) {
    if (isInAClass && error.code === "forbidden") return false;
    throw error;
  }
}
