// The duel, as a puppet show. The server plays the turns; the puppets then act them out.

import { button, enable, html, picture } from "../dom.js";
import { counted } from "../french.js";
import { confetti } from "../motion.js";
import { room } from "../room.js";
import { Stall } from "../stall.js";
import { createFighter } from "./fighter.js";
import { Sitting, moodOf } from "./sitting.js";

const VERDICTS = { won: "Victoire\u00a0!", lost: "Défaite…", abandoned: "Abandon" };
const GREETINGS = {
  playing: "Votre duel vous attendait.",
  won: "Vous avez gagné votre dernier duel !",
  lost: "Vous avez perdu votre dernier duel.",
  abandoned: "Vous avez quitté votre dernier duel.",
};

export async function duel(context) {
  const { player, signal } = context;
  const stall = new Stall("duel", "Duel");
  const sitting = new Sitting(context, "duel", "rpg/battles");
  const playTurn = (action, label) =>
    sitting.line.play(() => sitting.move("turns", label, { action }));

  const hero = createFighter(player.profile.name, "knight", 1);
  const enemy = createFighter("Le dragon", "dragon", -1);
  const verdict = html("p", { class: "verdict" });
  const log = html("ol", { reversed: true, tabindex: 0, "aria-labelledby": "log-title" });
  const potionsLeft = html("span");
  const attack = button("Attaquer", "big red", () => playTurn("attack", "attaque"));
  const drink = () => playTurn("potion", "potion");
  const potion = button([picture("potion"), potionsLeft], "big", drink);
  const moves = html("div", { class: "row" }, attack, potion);
  const giveUp = button("Abandonner", "link", () => sitting.giveUp());
  const start = button("Nouveau duel", "big red", () => sitting.start());

  function draw(battle, before) {
    const isPlaying = battle?.status === "playing";
    const { player_hp, enemy_hp } = battle?.rules ?? room.rules.rpg;
    hero.showHealth(battle?.player.hp ?? player_hp, player_hp);
    enemy.showHealth(battle?.enemy.hp ?? enemy_hp, enemy_hp);
    verdict.textContent = battle?.closed_by ? "" : (VERDICTS[battle?.status] ?? "");
    // They stay when the duel ends, so that no button comes under a finger that is still attacking.
    moves.hidden = !battle;
    giveUp.hidden = !isPlaying;
    if (!battle) return;
    log.replaceChildren(...battle.turns.map(logLine).reverse());
    potionsLeft.textContent = `Potion × ${battle.player.potions}`;
    enable(attack, sitting.can("attack"));
    enable(potion, sitting.can("potion"));
    // The button that had the focus is about to be hidden.
    if (isPlaying && battle.id !== before?.id) attack.focus();
  }

  function greet(battle) {
    if (!battle) return stall.say("Un dragon menace le village ! Qui l’affronte ?");
    const greeting = battle.closed_by ? battle.message : GREETINGS[battle.status];
    stall.say(greeting, moodOf(battle), health(battle));
  }

  /** A turn answers with `battle` inside. The other moves answer with the battle itself. */
  async function show(answer) {
    const battle = answer.battle ?? answer;
    const isNews = answer.battle && battle.version > sitting.game?.version;
    for (const turn of isNews ? answer.turns : []) await actOut(turn, battle.rules);
    if (signal.aborted) return;
    sitting.display(battle);
    stall.say(answer.message, moodOf(battle), health(battle));
    if (battle.status === "won") confetti();
  }

  async function actOut(turn, { player_hp, enemy_hp }) {
    if (turn.action === "potion") await hero.drink(turn.healed);
    if (turn.action === "attack") {
      await hero.lunge();
      enemy.suffer(turn.dealt);
      enemy.showHealth(turn.enemy_hp, enemy_hp);
    }
    if (turn.taken > 0) {
      await enemy.lunge();
      hero.suffer(turn.taken);
    }
    hero.showHealth(turn.player_hp, player_hp);
  }

  await sitting.open({ stall, start, draw, greet, show });
  room.addEventListener("change", () => sitting.game || draw(), { signal });
  return stall.with(
    html("div", { class: "theatre" }, hero.element, enemy.element, verdict),
    html("div", { class: "panel" }, stall.speech, moves, giveUp, start, sitting.notice),
    html("div", { class: "log" }, html("h2", { id: "log-title" }, "Journal du combat"), log),
  );
}

function logLine({ number, action, dealt, healed, taken, player_hp, enemy_hp }) {
  const move = {
    attack: `Attaque : ${dealt}.`,
    potion: `Potion : +${healed}.`,
    skip: "Tour passé.",
  };
  const reply = enemy_hp > 0 ? `Riposte : ${taken}.` : "Il s’écroule !";
  return html(
    "li",
    { class: action },
    html("b", {}, number),
    html("span", {}, `${move[action] ?? ""} ${reply}`),
    html("small", {}, `${player_hp} à ${enemy_hp}`),
  );
}

function health({ player, enemy }) {
  return `Vous avez ${counted(player.hp, "point")} de vie, l’ennemi ${enemy.hp}.`;
}
