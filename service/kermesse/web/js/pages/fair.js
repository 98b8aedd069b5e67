// The village square, with a booth for each game.

import { GAMES } from "../catalogue.js";
import { html, picture, setText } from "../dom.js";
import { counted, decimal, euros, ordinal } from "../french.js";
import { room } from "../room.js";
import { PRACTICE, hasPractice } from "./practice.js";

// By the number of booths. A room's only stalls may be some that this page does not know.
const INVITATIONS = ["Aucun stand n’est ouvert sur cette page.", "À vous de jouer\u00a0!"];

export async function fair({ player, rules, get, signal }) {
  const pitches = {
    slots: `Jackpot de ${euros(rules.slots.jackpot)}`,
    roulette: `${decimal(rules.roulette.exact_multiplier)} × la mise`,
    pendu: room.isWordContest
      ? `Concours en ${counted(room.season.games_each, "mot")}`
      : "Sauvez l’épouvantail",
    duel: `Un dragon, ${counted(rules.rpg.potions, "potion")}`,
  };
  const name = html("bdi");
  const place = html("a", { href: "#classement?jeu=casino" });

  function showPlayer() {
    setText(name, player.profile.name);
    setText(place, `${ordinal(player.profile.rank)} place`);
  }

  showPlayer();
  player.addEventListener("change", showPlayer, { signal });
  const booths = room.stalls.map((game) =>
    booth(game, { ...GAMES[game], title: room.titleOf(game) }, pitches[game]),
  );
  if (await hasPractice(get)) booths.push(booth("practice", PRACTICE, "Sans note ni chrono"));
  const isRanked = room.hasMoney && room.showsRanks;
  const rank = isRanked && html("span", {}, "Vous êtes à la ", place, ". ");
  const invitation = INVITATIONS[booths.length] ?? "Par quel stand commencer\u00a0?";
  return html(
    "section",
    { class: "square" },
    html("h1", { tabindex: -1 }, "Bienvenue, ", name, "\u00a0!"),
    html("p", {}, rank, invitation),
    html("div", { class: "booths" }, booths),
  );
}

function booth(name, stall, pitch) {
  return html(
    "a",
    { href: stall.address, class: `booth ${name}` },
    html("div", { class: "awning" }),
    html("div", { class: "window" }, picture(stall.picture)),
    html("div", { class: "front" }, html("h2", {}, stall.title), html("p", {}, pitch)),
  );
}
