// The way in: it trades a link's code, or a typed key, for a sign-in.

import { ApiError, request } from "../../api.js";
import { form, html, secretField, stayOption } from "../../dom.js";
import { unbroken } from "../../french.js";
import { notify } from "../../notices.js";
import { Stall } from "../../stall.js";
import { hostKey, isInAClass, secretsIn } from "../key.js";
import { goTo } from "../parts.js";

const WELCOME = "Cette page est réservée à la personne qui organise la kermesse.";
const ENDED = "Votre connexion a pris fin : il vous faut un nouveau lien.";
const SPENT =
  "Ce lien a déjà servi, a expiré, ou n’est pas celui de cette page : il vous en faut un nouveau.";
const WRONG_KEY = "Cette clé n’est pas la bonne, ou elle a été remplacée.";
const ONE_CLASS = "Cette clé n’ouvre pas cette page. Allez à l’adresse de sa classe.";
const STAY =
  "Vous sortirez à la fermeture du navigateur, et ce lien ne servira plus. Sur un appareil à " +
  "vous, cochez « Rester connecté », en haut.";

/** `link` is what the page's address held, if anything. */
export function door(link) {
  const stall = new Stall("desk narrow", "Organiser");
  const input = html("input", { name: "key", type: "password", autocomplete: "off" });
  const stay = stayOption();

  /** True once in. `refusal` is what to say if the server does not know the secret. */
  async function enter(secret, lasts, refusal) {
    try {
      hostKey.keep(await signIn(secret), lasts);
      return true;
    } catch (error) {
      if (error.status !== 401 && error.status !== 403) throw error;
      stall.say(error.status === 401 ? refusal : ONE_CLASS, "bad");
      return false;
    }
  }

  function submit() {
    const typed = input.value.trim();
    const { code, key = typed } = secretsIn(typed) ?? {};
    stall.submit(() => enter(code ?? key, stay.input.checked, code ? SPENT : WRONG_KEY));
  }

  async function follow() {
    const isIn = await enter(link.code ?? "", hostKey.lasts, SPENT);
    if (isIn && !hostKey.lasts) notify("Bienvenue", STAY, { passing: true });
    // The link may be the very one that let this browser in.
    if (!isIn && hostKey.token) goTo(location.hash);
  }

  if (hostKey.wasRefused && !link) stall.say(ENDED, "bad");
  else stall.say(WELCOME);
  if (link) stall.submit(follow);
  const fields = [
    secretField("Votre lien ou votre clé", input),
    stay.element,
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
  return stall.with(stall.speech, form("panel", submit, ...fields), help);
}

async function signIn(token) {
  // No header can carry other characters.
  if (!/^[ -~]+$/.test(token)) throw new ApiError({ status: 401 });
  const answer = await request("POST", "host/sign-ins", { player: { token } });
  if (!isInAClass && !answer.opens_every_room) throw new ApiError({ status: 403 });
  return answer;
}
