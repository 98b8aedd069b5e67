// What stays above every view: the room, its contest, and the player's purse.

import { gameInAddress } from "./address.js";
import { setText } from "./dom.js";
import { countdown, counted, euros } from "./french.js";
import { room } from "./room.js";
import { session } from "./session.js";

const part = (id) => document.getElementById(id);

export function showHeader() {
  const profile = session.player?.profile;
  part("account").hidden = !session.player;
  setText(part("player-name"), profile?.name ?? "");
  setText(part("balance"), profile ? euros(profile.balance) : "…");

  const lines = {
    "room-title": room.title === "Kermesse" ? "" : room.title,
    countdown: timeLeft(),
    "games-left": profile?.games_left && !room.isOver ? gamesLeft(profile.games_left) : "",
  };
  for (const [id, text] of Object.entries(lines)) {
    setText(part(id), text);
    part(id).hidden = !text;
  }
  part("room").classList.toggle("over", room.isOver);
  part("room").classList.toggle("crowded", Object.values(lines).every(Boolean));
  part("room").hidden = !Object.values(lines).some(Boolean);
  const { classList } = document.documentElement;
  classList.toggle("with-strip", !part("room").hidden);
  classList.toggle("with-casino", room.hasMoney);
  classList.toggle("with-money", (session.player ?? room).hasMoney);
  classList.toggle("with-ranks", room.showsRanks);
  classList.toggle("signed-in", Boolean(session.player));
  classList.toggle("at-signpost", Boolean(document.querySelector(".signpost")));

  // Not the square's heading: the browser's history would keep the player's name.
  const sign = document.querySelector("h1.sign")?.textContent;
  document.title = sign && sign !== room.title ? `${sign} · ${room.title}` : room.title;
}

function timeLeft() {
  if (room.secondsLeft === null) return "";
  return room.isOver ? "Concours terminé" : `Fin dans ${countdown(room.secondsLeft)}`;
}

function gamesLeft({ pendu, rpg }) {
  const left = { pendu: counted(pendu, "pendu"), duel: counted(rpg, "duel") };
  // In a word contest pendu says "mot 3 sur 12" itself, and duels are only counted at their stall.
  const isCounted = (name) => !room.isWordContest || (name === "duel" && gameInAddress() === name);
  const open = room.stalls.filter(isCounted).flatMap((name) => left[name] ?? []);
  return open.length > 0 ? `Reste ${open.join(" et ")}` : "";
}
