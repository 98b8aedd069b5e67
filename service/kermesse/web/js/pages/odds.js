// The house rules and the odds, from GET /rules. No rule changes the chance of a draw.

import { GAMES } from "../catalogue.js";
import { facts, html, picture } from "../dom.js";
import { centsInEuros, counted, decimal, euros, toCents } from "../french.js";
import { room } from "../room.js";
import { Stall } from "../stall.js";

export function odds({ rules }) {
  const stall = new Stall("odds", "Vos chances");
  stall.say(`Ici, rien n’est caché !${room.hasMoney ? purse(rules.players) : ""}`);
  return stall.with(stall.speech, ...room.stalls.map((game) => card(game, rules)));
}

function purse({ starting_balance, refill, refill_every_hours }) {
  const hours = decimal(refill_every_hours);
  const offer = ` On peut recharger à ${euros(refill)} toutes les ${hours} h.`;
  return ` On commence avec ${euros(starting_balance)}.${toCents(refill) > 0 ? offer : ""}`;
}

const between = ([low, high]) => (low === high ? `${low}` : `${low} à ${high}`);

const FIGURES = {
  slots: ({ slots }) => ({
    "Un tour": euros(slots.stake),
    "Trois numéros pareils": euros(slots.jackpot),
    "Chances de les avoir": "1 sur 36",
  }),
  roulette: ({ roulette }) => ({
    "Le bon numéro": `${decimal(roulette.exact_multiplier)} × la mise`,
    "Chances de l’avoir": "1 sur 50",
    "La même parité": `${decimal(roulette.parity_multiplier)} × la mise`,
    "Chances d’un tel numéro": "24 sur 50",
  }),
  pendu: ({ pendu }) => ({
    "Pénalités permises": pendu.allowed_penalties,
    ...(room.isWordContest ? wordContestFigures() : pointsFigures(pendu)),
  }),
  duel: ({ rpg }) => ({
    "Points de vie": `${rpg.player_hp} contre ${rpg.enemy_hp}`,
    "Votre attaque": between(rpg.attack),
    "Celle du dragon": between(rpg.enemy_attack),
    Potions: rpg.potions,
    "Une potion rend": between(rpg.potion),
  }),
};

function pointsFigures(pendu) {
  return {
    "Bonne lettre": `+${counted(pendu.points_per_hit, "point")}`,
    "Mauvaise lettre": `−${counted(pendu.points_per_miss, "point")}`,
    "Erreur répétée": pendu.repeated_miss_costs ? "compte encore" : "gratuite",
    "Un indice": counted(pendu.hint_price, "point"),
  };
}

function wordContestFigures() {
  return {
    "Mots à trouver": room.season.games_each,
    ...(room.season.spelling && { "D’abord": "le mot entier", "Les accents": "comptent" }),
    "Une erreur": "1 pénalité",
    "Voir une lettre": "1 pénalité",
    "Pour gagner": "le plus de mots",
    Puis: "le moins de pénalités",
  };
}

function card(game, rules) {
  const share = rules[game]?.return_to_player;
  return html(
    "section",
    { class: `card ${game}` },
    html("h2", {}, picture(GAMES[game].picture), room.titleOf(game)),
    facts(FIGURES[game](rules)),
    Boolean(share) && payback(share),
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
    ` ${advantage(paid, staked, centsPerHundredEuros)}`,
  );
}

/** What one side gains on average: the gap between what is staked and what is paid back. */
function advantage(paid, staked, centsPerHundredEuros) {
  if (paid === staked) return "Jeu équitable";
  const percent = Math.abs(Number(centsPerHundredEuros - 10_000n)) / 100;
  const side = paid > staked ? "vous" : "la maison";
  const share = percent ? decimal(percent) : `moins de ${decimal(0.01)}`;
  return `Avantage à ${side} : ${share}\u00a0% de la mise`;
}
