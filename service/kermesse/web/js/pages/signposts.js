// What stands in place of the ticket office for someone whose way in is elsewhere.

import { button } from "../dom.js";
import { session } from "../session.js";
import { Stall } from "../stall.js";

/** For the bare address of a server whose players are all in classes. */
export function wayToClass() {
  return signpost("Ouvrez l’adresse qui est écrite sur votre billet.", false);
}

/** For a member who has no password. The next person at this computer may have one. */
export function wayToSite() {
  return signpost(
    "Votre lien a pris fin. Retournez sur votre site pour entrer de nouveau.",
    button("J’ai un mot de passe", "link", () => session.askForPassword()),
  );
}

/**
 * @param {string} message
 * @param {HTMLElement | false} otherWay
 */
function signpost(message, otherWay) {
  const stall = new Stall("entrance signpost", "Kermesse");
  stall.say(message);
  return stall.with(stall.speech, otherWay);
}
