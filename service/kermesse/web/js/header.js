// What stays above every view: the room, its contest, and the player's purse.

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
  part("room").hidden = !Object.values(lines).some(Boolean);

  const heading = document.querySelector("h1");
  document.title = heading ? `${heading.textContent} · ${room.title}` : room.title;
}

function timeLeft() {
  if (room.secondsLeft === null) return "";
  return room.isOver ? "Concours terminé" : `Fin dans ${countdown(room.secondsLeft)}`;
}

function gamesLeft({ pendu, rpg }) {
  return `Reste ${counted(pendu, "pendu")} et ${counted(rpg, "duel")}`;
}
