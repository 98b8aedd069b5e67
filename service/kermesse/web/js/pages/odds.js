// The house rules and the odds, from GET /rules. No rule changes the chance of a draw.

import { facts, html, picture } from "../dom.js";
import { centsInEuros, counted, decimal, euros, toCents } from "../french.js";
import { Stall } from "../stall.js";

export function odds({ rules: { players, slots, roulette, pendu, rpg } }) {
  const stall = new Stall("odds", "Vos chances");
  const between = ([low, high]) => (low === high ? `${low}` : `${low} à ${high}`);
  const refill =
    toCents(players.refill) > 0
      ? ` On peut recharger à ${euros(players.refill)} toutes les ${decimal(players.refill_every_hours)} h.`
      : "";
  stall.say(
    `Ici, rien n’est caché ! On commence avec ${euros(players.starting_balance)}.${refill}`,
  );
  return stall.with(
    stall.speech,
    card("slots", "machine", "Machine à sous", payback(slots.return_to_player), {
      "Un tour": euros(slots.stake),
      "Trois numéros pareils": euros(slots.jackpot),
      "Chances de les avoir": "1 sur 36",
    }),
    card("roulette", "wheel", "Roulette", payback(roulette.return_to_player), {
      "Le bon numéro": `${decimal(roulette.exact_multiplier)} × la mise`,
      "Chances de l’avoir": "1 sur 50",
      "La même parité": `${decimal(roulette.parity_multiplier)} × la mise`,
      "Chances d’un tel numéro": "24 sur 50",
    }),
    card("pendu", "scarecrow", "Pendu", false, {
      "Pénalités permises": pendu.allowed_penalties,
      "Bonne lettre": `+${counted(pendu.points_per_hit, "point")}`,
      "Mauvaise lettre": `−${counted(pendu.points_per_miss, "point")}`,
      "Erreur répétée": pendu.repeated_miss_costs ? "compte encore" : "gratuite",
      "Un indice": counted(pendu.hint_price, "point"),
    }),
    card("duel", "dragon", "Duel", false, {
      "Points de vie": `${rpg.player_hp} contre ${rpg.enemy_hp}`,
      "Votre attaque": between(rpg.attack),
      "Celle du dragon": between(rpg.enemy_attack),
      Potions: rpg.potions,
      "Une potion rend": between(rpg.potion),
    }),
  );
}

function card(game, pictureName, title, note, values) {
  return html(
    "section",
    { class: `card ${game}` },
    html("h2", {}, picture(pictureName), title),
    facts(values),
    note,
  );
}

/** `fraction` is exact, such as "125/9". BigInt keeps it so, up to the rounding to a cent. */
function payback(fraction) {
  const [paid, staked] = fraction.split("/").map(BigInt);
  const centsPerHundredEuros = (20_000n * paid + staked) / (2n * staked);
  return html(
    "p",
    { class: `payback ${paid > staked ? "gain" : "loss"}` },
    "100\u00a0€ misés rendent en moyenne ",
    html("strong", {}, centsInEuros(centsPerHundredEuros)),
    ` ${advantage(paid, staked)}`,
  );
}

/** What one side gains on average: the gap between what is staked and what is paid back. */
function advantage(paid, staked) {
  if (paid === staked) return "Jeu équitable";
  const [side, gap] = paid > staked ? ["vous", paid - staked] : ["la maison", staked - paid];
  return `Avantage à ${side} : ${staked === 1n ? `${gap} ×` : `${gap}/${staked} de`} la mise`;
}
