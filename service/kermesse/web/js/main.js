// Starts the page, and keeps on the screen the view that scenes.js chooses.

import {
  clearAddress,
  inAddress,
  takeSlipFromAddress,
  takeTokenFromAddress,
  viewName,
} from "./address.js";
import { ApiError, get, ignoreFailure, onNextAnswer } from "./api.js";
import { every, onReturn } from "./clock.js";
import { installGuards } from "./guards.js";
import { showHeader } from "./header.js";
import { tellChange } from "./herald.js";
import { openLines } from "./line.js";
import { finishAnimations } from "./motion.js";
import { dismissAll, dismissPassing, notify, showTrouble } from "./notices.js";
import { offerWords } from "./pages/words.js";
import { room } from "./room.js";
import { chooseScene } from "./scenes.js";
import { session } from "./session.js";

const main = document.querySelector("main");
let visit = new AbortController();
/** On the screen, or being built. Null while the room is read to choose the next one. */
let scene = null;

/** For the player's own steps, after which what they were told in passing is old. */
function showView() {
  dismissPassing();
  buildView();
}

async function buildView() {
  visit.abort();
  visit = new AbortController();
  scene = null;
  const { signal } = visit;
  const { player } = session;
  const read = (path, query, options) => get(path, query, { player, signal, ...options });
  finishAnimations();
  main.toggleAttribute("inert", true);
  try {
    await Promise.all([room.refresh({ signal }), player?.refresh({ signal })]);
    await player?.lookForSiteGames({ signal });
    signal.throwIfAborted();
    scene = chooseScene(player);
    const element = await scene.view({ player, rules: room.rules, get: read, signal });
    signal.throwIfAborted();
    present(element);
    if (player) offerWords((...what) => read(...what, { quiet: true })).catch(ignoreFailure);
  } catch (error) {
    if (!(error instanceof ApiError) || signal.aborted) return ignoreFailure(error);
    main.replaceChildren();
    showTrouble(error.message, showView);
    if (error.worthRetrying) onNextAnswer(showView, signal);
    onReturn(showView, signal);
  }
}

function present(element) {
  main.replaceChildren(element);
  main.toggleAttribute("inert", false);
  showHeader();
  main.querySelector("h1").focus({ preventScroll: true });
  scrollTo(0, 0);
  for (const link of document.querySelectorAll("nav a")) {
    link.setAttribute("aria-current", link.hash === viewName() ? "page" : "false");
  }
}

function followRoom({ detail: before }) {
  if (scene && scene.key !== chooseScene(session.player).key) buildView();
  if (before && session.player) tellChange(before, session.player);
}

function welcome(farewell) {
  const { player } = session;
  // At once: the next view may be slow to come, and this one is someone else's.
  main.replaceChildren();
  dismissAll();
  showHeader();
  player?.addEventListener("change", showHeader);
  player?.addEventListener("change", () => openLines(player), { once: true });
  showView();
  if (farewell) notify("Mon compte", farewell);
}

function admitFromAddress() {
  const token = takeTokenFromAddress();
  if (token) session.open(token, { byLink: true });
  const name = takeSlipFromAddress();
  if (name !== null) session.presentSlip(name);
}

function followDoor({ detail: farewell }) {
  // Neither the account of whoever left nor the name that they sought is for the next person.
  if (!session.player && (viewName() === "#compte" || inAddress("nom"))) clearAddress();
  welcome(farewell);
}

async function refreshPlayer() {
  await session.player?.refreshQuietly();
  await session.player?.lookForSiteGames({ quiet: true }).catch(ignoreFailure);
}

installGuards();
session.start();
admitFromAddress();
room.start();
session.addEventListener("door", followDoor);
room.addEventListener("tick", showHeader);
room.addEventListener("change", followRoom);
// The server's own page says that the room is no more.
room.addEventListener("gone", () => location.reload());
onReturn(refreshPlayer);
// The host, or another device, may change the balance under a page that keeps the focus.
every(15, refreshPlayer);
addEventListener("hashchange", () => {
  admitFromAddress();
  showView();
});
document.querySelector("#sign-out").addEventListener("click", () => session.signOut());
welcome();
