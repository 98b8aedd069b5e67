// The bar above every view: the way to the classes, the menu, and where the class stands.

import { setText } from "../dom.js";
import { room } from "../room.js";
import { stateInWords } from "./contests.js";
import { hostKey, isInAClass, SERVER } from "./key.js";

const element = (selector) => document.querySelector(selector);

/** `tab` is the address of the menu's entry to mark. It is null where there is no menu. */
export function showHeader(tab) {
  const leadsHome = isInAClass && hostKey.opensEveryClass;
  if (leadsHome) element("#home").href = new URL("hote", SERVER);
  else element("#home").removeAttribute("href");
  setText(element("#home span"), leadsHome ? "Mes classes" : "Kermesse");
  element("#sign-out").hidden = !hostKey.isHeldAnywhere;
  element("#stay").hidden = !hostKey.token;
  element("#stay input").checked = hostKey.lasts;
  element("nav").hidden = element("#room").hidden = !tab;
  document.documentElement.classList.toggle("with-strip", Boolean(tab));
  for (const link of document.querySelectorAll("nav a")) {
    link.setAttribute("aria-current", link.hash === tab ? "page" : "false");
  }
}

export function showState() {
  setText(element("#room-title"), room.title);
  setText(element("#countdown"), stateInWords());
}
