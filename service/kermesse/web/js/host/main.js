// Starts the host's page, and shows the view that the address names after its "#".
// A view takes { address, signal } and gives an element, or a promise of one. `address` is the
// room's address for its players, and `signal` ends when the view is left.

import { viewName } from "../address.js";
import { ApiError, ignoreFailure, onNextAnswer } from "../api.js";
import { installGuards } from "../guards.js";
import { ask, dismissAll, dismissPassing, showTrouble } from "../notices.js";
import { room } from "../room.js";
import { forgetInEveryRoom } from "../storage.js";
import { read } from "./calls.js";
import { showHeader, showState } from "./header.js";
import { hostKey, isInAClass, takeLinkFromAddress } from "./key.js";
import { slips } from "./slips.js";
import { classes } from "./views/classes.js";
import { contest } from "./views/contest.js";
import { door } from "./views/door.js";
import { preparation } from "./views/preparation.js";
import { projector } from "./views/projector.js";
import { pupilRecord } from "./views/pupil.js";
import { register } from "./views/register.js";
import { report } from "./views/report.js";
import { roster } from "./views/roster.js";
import { settings } from "./views/settings.js";
import { sheet } from "./views/sheet.js";

/** Each with the entry of the menu that it comes under. */
const VIEWS = {
  "#eleves": [register, "#eleves"],
  "#eleve": [pupilRecord, "#eleves"],
  "#liste": [roster, "#eleves"],
  "#billets": [sheet, "#billets"],
  "#concours": [contest, "#concours"],
  "#preparer": [preparation, "#concours"],
  "#bilan": [report, "#bilan"],
  "#projecteur": [projector, "#projecteur"],
  "#reglages": [settings, "#reglages"],
};

const NO_ANSWER = "Vérifiez le réseau, et que la fenêtre où elle a été lancée est restée ouverte.";

const main = document.querySelector("main");
let visit = new AbortController();

async function showView() {
  const link = takeLinkFromAddress();
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  dismissPassing();
  if (!hostKey.isHeldAnywhere) forgetThisTab();
  if (link || !hostKey.token) return present(door(link), null);
  main.toggleAttribute("inert", true);
  try {
    const [view, tab] = isInAClass ? (VIEWS[viewName()] ?? VIEWS["#eleves"]) : [classes, null];
    const address = await readPlace({ signal });
    const element = await view({ address, signal });
    signal.throwIfAborted();
    present(element, tab);
  } catch (error) {
    if (!(error instanceof ApiError) || signal.aborted) return ignoreFailure(error);
    main.replaceChildren();
    showTrouble(error.status === 0 ? `${error.message} ${NO_ANSWER}` : error.message, showView);
    if (error.worthRetrying) onNextAnswer(showView, signal);
  }
}

/** Gives the players' address. In a class, it reads the room again too. */
async function readPlace(options) {
  const refreshed = isInAClass && room.refresh(options);
  const [address] = await Promise.all([read("host/address", {}, options), refreshed]);
  return address;
}

/** The server's own page explains it. */
function leaveDeletedClass() {
  slips.forgetAll();
  location.reload();
}

/** Drops the slips and the lists of every class that this tab has shown. */
function forgetThisTab() {
  slips.forgetAll();
  try {
    sessionStorage.clear();
  } catch {
    // Storage is refused, so it holds nothing.
  }
}

function present(element, tab) {
  main.replaceChildren(element);
  main.toggleAttribute("inert", false);
  document.documentElement.classList.toggle("projecting", tab === "#projecteur");
  showHeader(tab);
  const heading = main.querySelector("h1");
  document.title = [...new Set([heading.textContent, room.title])].join(" · ");
  (main.querySelector("[autofocus]") ?? heading).focus({ preventScroll: true });
  scrollTo(0, 0);
}

async function signOut() {
  const consequence =
    "Ce navigateur sortira de toutes vos classes, et oubliera les billets non imprimés. " +
    "Il vous faudra un nouveau lien, ou une clé, pour revenir.";
  if (await ask({ question: "Sortir ?", consequence, no: "Rester", yes: "Sortir" })) hostKey.end();
}

// Version 1.2 left keys and pupils' names there.
for (const name of ["#host-key", "#owed-slips"]) forgetInEveryRoom(name);
installGuards();
if (isInAClass) room.start();
room.addEventListener("tick", showState);
room.addEventListener("gone", leaveDeletedClass);
hostKey.addEventListener("change", () => {
  dismissAll();
  showView();
});
addEventListener("hashchange", showView);
// The way back may show the page as it was left, with a class that has since been deleted.
addEventListener("pageshow", (event) => event.persisted && showView());
addEventListener("beforeunload", (event) => {
  if (slips.unprinted.length === 0) return;
  event.preventDefault();
  // What Chrome before 119 goes by.
  event.returnValue = true;
});
// The entry that is already in the address fires no "hashchange".
for (const link of document.querySelectorAll("nav a:not([target])")) {
  link.addEventListener("click", () => link.hash === location.hash && showView());
}
document.querySelector("#sign-out").addEventListener("click", signOut);
document.querySelector("#stay input").addEventListener("change", ({ target }) => {
  hostKey.lasts = target.checked;
});
showView();
