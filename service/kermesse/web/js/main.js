// Starts the page, and shows the view that the address names after its "#".
// A view is a function that takes { player, rules, get, signal } and gives an element, or a promise
// of one. `signal` ends when the view is left, and with it its listeners and its reads.

import { ApiError, get, ignoreFailure } from "./api.js";
import { every, onReturn } from "./clock.js";
import { duel } from "./games/duel.js";
import { pendu } from "./games/pendu.js";
import { roulette } from "./games/roulette.js";
import { slots } from "./games/slots.js";
import { installGuards } from "./guards.js";
import { showHeader } from "./header.js";
import { recallMoves } from "./line.js";
import { finishAnimations } from "./motion.js";
import { announce, clearTrouble, dismissAll, showTrouble } from "./notices.js";
import { account } from "./pages/account.js";
import { board } from "./pages/board.js";
import { entrance } from "./pages/entrance.js";
import { fair } from "./pages/fair.js";
import { odds } from "./pages/odds.js";
import { wallet } from "./pages/wallet.js";
import { room } from "./room.js";
import { session } from "./session.js";

const VIEWS = {
  "#machine": slots,
  "#roulette": roulette,
  "#pendu": pendu,
  "#duel": duel,
  "#classement": board,
  "#cagnotte": wallet,
  "#chances": odds,
  "#compte": account,
};

const main = document.querySelector("main");
const viewName = () => location.hash.split("?")[0];
let visit = new AbortController();

async function showView(notice) {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const { player } = session;
  const read = (path, query, options) => get(path, query, { player, signal, ...options });
  finishAnimations();
  clearTrouble();
  main.inert = true;
  try {
    const loads = [
      get("rules", {}, { signal }),
      room.refresh({ signal }),
      player?.refresh({ signal }),
    ];
    const [rules] = await Promise.all(loads);
    const element = await chosenView(player)({ player, rules, get: read, signal });
    signal.throwIfAborted();
    present(element);
    if (notice) showTrouble(notice);
  } catch (error) {
    if (!(error instanceof ApiError) || signal.aborted) return ignoreFailure(error);
    main.replaceChildren();
    showTrouble(error.message, () => showView(notice));
    onReturn(() => showView(notice), signal);
  }
}

function chosenView(player) {
  const view = VIEWS[viewName()] ?? fair;
  const isOpenToAll = view === odds || (view === board && !room.closed);
  return player || isOpenToAll ? view : entrance;
}

function present(element) {
  main.replaceChildren(element);
  main.inert = false;
  showHeader();
  main.querySelector("h1").focus({ preventScroll: true });
  scrollTo(0, 0);
  for (const link of document.querySelectorAll("nav a")) {
    link.setAttribute("aria-current", link.hash === viewName() ? "page" : "false");
  }
}

function welcome(notice) {
  const { player } = session;
  // At once: the next view may be slow to come, and this one is someone else's.
  main.replaceChildren();
  dismissAll();
  showHeader();
  player?.addEventListener("change", showHeader);
  if (player) recallMoves(player);
  showView(notice);
}

const refreshPlayer = () => session.player?.refreshQuietly();

installGuards();
session.start();
room.start();
session.addEventListener("door", (event) => welcome(event.detail));
room.addEventListener("change", showHeader);
room.addEventListener("season", () => {
  announce(room.isOver ? "Le concours est terminé." : `La saison ${room.season.number} commence.`);
  refreshPlayer();
});
room.addEventListener("gate", () => session.player || showView());
onReturn(refreshPlayer);
// The host, or another device, may change the balance under a page that keeps the focus.
every(15, refreshPlayer);
addEventListener("hashchange", () => showView());
document.querySelector("#sign-out").addEventListener("click", () => session.signOut());
welcome();
