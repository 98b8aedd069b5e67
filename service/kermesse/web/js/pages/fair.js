// The village square, with a booth for each game.

import { GAMES } from "../catalogue.js";
import { html, picture, setText } from "../dom.js";
import { counted, decimal, euros, ordinal } from "../french.js";
import { room } from "../room.js";

// By the number of booths. A room's only stalls may be some that this page does not know.
const INVITATIONS = ["Aucun stand n’est ouvert sur cette page.", "À vous de jouer\u00a0!"];

export function fair({ player, rules, signal }) {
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
  const booths = room.stalls.map((game) => booth(game, pitches[game]));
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

function booth(game, pitch) {
  return html(
    "a",
    { href: GAMES[game].address, class: `booth ${game}` },
    html("div", { class: "awning" }),
    html("div", { class: "window" }, picture(GAMES[game].picture)),
    html("div", { class: "front" }, html("h2", {}, room.titleOf(game)), html("p", {}, pitch)),
  );
}
