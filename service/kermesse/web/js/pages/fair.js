// The village square, with a stall for each game.

import { html, picture } from "../dom.js";
import { counted, decimal, euros, ordinal } from "../french.js";

export function fair({ player, rules }) {
  const { name, rank } = player.profile;
  return html(
    "section",
    { class: "square" },
    html("h1", { tabindex: -1 }, "Bienvenue, ", html("bdi", {}, name), "\u00a0!"),
    html(
      "p",
      {},
      "Vous êtes à la ",
      html("a", { href: "#classement" }, `${ordinal(rank)} place`),
      ". Par quel stand commencer\u00a0?",
    ),
    html(
      "div",
      { class: "booths" },
      booth("#machine", "slots", "Machine à sous", `Jackpot de ${euros(rules.slots.jackpot)}`),
      booth(
        "#roulette",
        "roulette",
        "Roulette",
        `${decimal(rules.roulette.exact_multiplier)} × la mise`,
      ),
      booth("#pendu", "pendu", "Pendu", "Sauvez l’épouvantail"),
      booth("#duel", "duel", "Duel", `Un dragon, ${counted(rules.rpg.potions, "potion")}`),
    ),
  );
}

function booth(href, game, title, pitch) {
  const pictures = { slots: "machine", roulette: "wheel", pendu: "scarecrow", duel: "dragon" };
  return html(
    "a",
    { href, class: `booth ${game}` },
    html("div", { class: "awning" }),
    html("div", { class: "window" }, picture(pictures[game])),
    html("div", { class: "front" }, html("h2", {}, title), html("p", {}, pitch)),
  );
}
