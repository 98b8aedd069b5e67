// Chooses what the page shows, from the address, the player and the state of the room.
// A view is a function that takes { player, rules, get, signal } and gives an element, or a promise
// of one. `signal` ends when the view is left, and with it its listeners and its reads.

import { gameInAddress, viewName } from "./address.js";
import { GAMES } from "./catalogue.js";
import { duel } from "./games/duel.js";
import { pendu } from "./games/pendu.js";
import { roulette } from "./games/roulette.js";
import { slots } from "./games/slots.js";
import { account } from "./pages/account.js";
import { board } from "./pages/board.js";
import { ending } from "./pages/ending.js";
import { entrance } from "./pages/entrance.js";
import { fair } from "./pages/fair.js";
import { odds } from "./pages/odds.js";
import { PRACTICE, practice } from "./pages/practice.js";
import { wayToClass, wayToSite } from "./pages/signposts.js";
import { wallet } from "./pages/wallet.js";
import { words } from "./pages/words.js";
import { room } from "./room.js";
import { session } from "./session.js";

const STALLS = { slots, roulette, pendu, duel };
const PAGES = {
  "#classement": board,
  "#cagnotte": wallet,
  "#mots": words,
  [PRACTICE.address]: practice,
  "#chances": odds,
  "#compte": account,
};

/**
 * Gives the `view`, and a `key` made of what it shows of the room. The view is built again whenever
 * that key changes, and only then, since what was typed in it is lost.
 */
export function chooseScene(player) {
  const { season, closed, rules, stalls } = room.state;
  const page = pageInAddress(player);
  const game = gameInAddress();
  const isOpenToAll = page === odds || (page === board && room.boardReaders === "everyone");
  if (!player && !isOpenToAll && session.isByLink) return scene(wayToSite);
  const isAtBareAddress = !PAGES[viewName()] && session.slipName === null;
  const isFromASite = session.isByLink || player?.playsSiteGames;
  if (room.isVacant && isAtBareAddress && !isFromASite) return scene(wayToClass);
  if (!player && !isOpenToAll) {
    return scene(entrance, closed, stalls, rules.players.starting_balance);
  }
  if (page === account) return scene(account, room.allowsSelfDeletion);
  // Words are withheld while their contest is open.
  if (page === words || page === practice) return scene(page, season, room.isOver);
  if (page) return scene(page, season, rules, stalls);
  if (room.isOver) return scene(ending, season);
  if (!stalls.includes(game)) return scene(fair, season, rules, stalls);
  // A pendu or a duel is free, and keeps the rules that it began with.
  const prices = GAMES[game].board === "casino" && rules[game];
  return scene(STALLS[game], season, prices);
}

/** Gives nothing for a page that this room does not have. */
function pageInAddress(player) {
  const page = PAGES[viewName()];
  const { hasMoney } = player ?? room;
  const isAbsent = (page === wallet && !hasMoney) || (page === board && !room.showsRanks);
  return isAbsent ? undefined : page;
}

function scene(view, ...shown) {
  return { view, key: JSON.stringify([view.name, room.showsRanks, ...shown]) };
}
