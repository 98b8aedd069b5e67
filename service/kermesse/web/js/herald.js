// Tells a player what has just changed in the room. The view has been built again meanwhile.

import { ignoreFailure } from "./api.js";
import { counted, euros } from "./french.js";
import { announce, dismiss, notify } from "./notices.js";
import { isFreePlay } from "./pages/seasons.js";
import { room } from "./room.js";

const TITLE = "Du nouveau";

export async function tellChange(before, player) {
  const now = room.state;
  // A contest resets the balance and the games left.
  const isFresh = await player.refresh({ quiet: true }).then(() => true, ignoreFailure);
  if (player.signal.aborted) return;
  announce(room.isOver ? "Le concours est terminé." : "");
  if (room.isOver) return dismiss(TITLE);
  const purse = isFresh && room.hasMoney && !room.season.keep_balances && player.profile.balance;
  const news = [contestNews(before, now, purse), stallsNews(before, now), rulesNews(before, now)];
  if (news.some(Boolean)) notify(TITLE, news.filter(Boolean).join(" "), { passing: true });
}

function contestNews(before, now, balance) {
  if (now.season === before.season) return before.isOver && "Le concours reprend !";
  if (isFreePlay(room.season)) return "Place au jeu libre !";
  const { title, spelling, games_each } = room.season;
  const name = `${spelling ? " d’orthographe" : ""}${title ? `, « ${title} »,` : ""}`;
  const stall = spelling ? "" : " au pendu";
  const words = room.isWordContest ? `${stall}, en ${counted(games_each, "mot")}` : "";
  const purse = balance ? ` Vous le commencez avec ${euros(balance)}.` : "";
  return `Un concours${name} commence${words} !${purse}`;
}

function stallsNews(before, { stalls }) {
  if (String(before.stalls) === String(stalls)) return "";
  if (stalls.length === 0) return "Les stands de cette page sont fermés.";
  const titles = stalls.map((name) => room.titleOf(name)).join(", ");
  return `${stalls.length > 1 ? "Stands ouverts" : "Seul stand ouvert"} : ${titles}.`;
}

function rulesNews(before, { rules, stalls }) {
  if (JSON.stringify(before.rules) === JSON.stringify(rules)) return "";
  const { stake } = rules.slots;
  const isNewPrice = stalls.includes("slots") && stake !== before.rules.slots.stake;
  return `Les règles ont changé.${isNewPrice ? ` Un tour coûte maintenant ${euros(stake)}.` : ""}`;
}
