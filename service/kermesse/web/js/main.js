// Starts the page, and shows the view that the address names after its "#".
// A view is a function that takes { rules, signal } and gives an element, or a promise of one.

import { ApiError, forgetUnsettledMove, get, refreshPlayer, signOut } from "./api.js";
import { euros } from "./french.js";
import { duel } from "./games/duel.js";
import { pendu } from "./games/pendu.js";
import { roulette } from "./games/roulette.js";
import { slots } from "./games/slots.js";
import { installGuards } from "./guards.js";
import { finishAnimations } from "./motion.js";
import { clearTrouble, showTrouble } from "./notices.js";
import { board } from "./pages/board.js";
import { entrance } from "./pages/entrance.js";
import { fair } from "./pages/fair.js";
import { odds } from "./pages/odds.js";
import { wallet } from "./pages/wallet.js";
import { session } from "./session.js";

const OPEN_TO_ALL = { "#classement": board, "#chances": odds };
const FOR_PLAYERS = {
  "#machine": slots,
  "#roulette": roulette,
  "#pendu": pendu,
  "#duel": duel,
  "#cagnotte": wallet,
};

const main = document.querySelector("main");
let visit = new AbortController();

async function showView(notice) {
  // The signal takes away the listeners of the view that is left, and outdates a slow one.
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  finishAnimations();
  forgetUnsettledMove();
  clearTrouble();
  main.inert = true;
  try {
    const [rules] = await Promise.all([get("rules"), refreshPlayer()]);
    if (signal.aborted) return;
    const element = await chosenView()({ rules, signal });
    if (signal.aborted) return;
    present(element);
    if (notice) showTrouble(notice);
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof ApiError)) throw error;
    main.replaceChildren();
    showTrouble(error.message, () => showView());
  }
}

function chosenView() {
  const { hash } = location;
  return OPEN_TO_ALL[hash] ?? (session.token ? (FOR_PLAYERS[hash] ?? fair) : entrance);
}

function present(element) {
  main.replaceChildren(element);
  main.inert = false;
  const heading = main.querySelector("h1");
  document.title = `${heading.textContent} · Kermesse`;
  heading.focus({ preventScroll: true });
  scrollTo(0, 0);
  for (const link of document.querySelectorAll("nav a")) {
    link.setAttribute("aria-current", link.hash === location.hash ? "page" : "false");
  }
}

function showPlayer() {
  const { player } = session;
  document.querySelector("#account").hidden = !player;
  document.querySelector("#player-name").textContent = player?.name ?? "";
  document.querySelector("#balance").textContent = player ? euros(player.balance) : "";
}

installGuards();
session.addEventListener("player", showPlayer);
session.addEventListener("door", (event) => showView(event.detail));
addEventListener("hashchange", () => showView());
document.querySelector("#sign-out").addEventListener("click", signOut);
showView();
