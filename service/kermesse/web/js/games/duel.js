// The duel, as a puppet show. The server plays the turns; the puppets then act them out.

import { gameToResume, get, post } from "../api.js";
import { button, enable, html, picture } from "../dom.js";
import { counted } from "../french.js";
import { confetti } from "../motion.js";
import { confirmGivingUp } from "../notices.js";
import { session } from "../session.js";
import { Stall } from "../stall.js";
import { createFighter } from "./fighter.js";

const BATTLES = "rpg/battles";
const MOODS = { won: "good", lost: "bad" };
const VERDICTS = { won: "Victoire\u00a0!", lost: "Défaite…", abandoned: "Abandon" };

export async function duel({ rules }) {
  let battle = await gameToResume(BATTLES);
  const stall = new Stall("duel", "Duel", async () => show(await get(`${BATTLES}/${battle.id}`)));

  const hero = createFighter(session.player.name, "knight", 1);
  const enemy = createFighter("Le dragon", "dragon", -1);
  const verdict = html("p", { class: "verdict" });
  const log = html("ol", { reversed: true, tabindex: 0, "aria-labelledby": "log-title" });
  const potionsLeft = html("span");
  const attack = button("Attaquer", "big red", () => playTurn("attack"));
  const potion = button([picture("potion"), potionsLeft], "big", () => playTurn("potion"));
  const start = button("Nouveau duel", "big red", () => stall.play(begin));
  const moves = html(
    "div",
    { class: "moves" },
    html("div", { class: "row" }, attack, potion),
    button("Abandonner", "link", giveUp),
  );

  function show(latest) {
    const wasPlaying = battle?.status === "playing";
    battle = latest;
    const playing = battle?.status === "playing";
    const { player_hp, enemy_hp } = battle?.rules ?? rules.rpg;
    hero.showHealth(battle?.player.hp ?? player_hp, player_hp);
    enemy.showHealth(battle?.enemy.hp ?? enemy_hp, enemy_hp);
    verdict.textContent = VERDICTS[battle?.status] ?? "";
    moves.hidden = !playing;
    start.hidden = playing;
    if (!battle) return;
    log.replaceChildren(...battle.turns.map(logLine).reverse());
    potionsLeft.textContent = `Potion × ${battle.player.potions}`;
    enable(attack, battle.actions.includes("attack"));
    enable(potion, battle.actions.includes("potion"));
    // The control that had the focus has just been hidden.
    if (playing !== wasPlaying) (playing ? attack : start).focus();
  }

  async function begin() {
    show(await post(BATTLES));
    stall.say("En garde ! Attaquez-vous, ou buvez-vous une potion ?", "", health(battle));
  }

  function playTurn(action) {
    stall.play(async () => {
      const answer = await post(`${BATTLES}/${battle.id}/turns`, { action });
      for (const turn of answer.turns) await actOut(turn);
      show(answer.battle);
      stall.say(answer.message, MOODS[battle.status], health(battle));
      if (battle.status === "won") confetti();
    });
  }

  async function actOut(turn) {
    if (turn.action === "potion") await hero.drink(turn.healed);
    if (turn.action === "attack") {
      await hero.lunge();
      enemy.suffer(turn.dealt);
      enemy.showHealth(turn.enemy_hp, battle.rules.enemy_hp);
    }
    if (turn.taken > 0) {
      await enemy.lunge();
      hero.suffer(turn.taken);
    }
    hero.showHealth(turn.player_hp, battle.rules.player_hp);
  }

  async function giveUp() {
    if (!(await confirmGivingUp())) return;
    stall.play(async () => {
      show(await post(`${BATTLES}/${battle.id}/forfeit`));
      stall.say("Vous quittez la scène. Le dragon salue.", "bad");
    });
  }

  show(battle);
  stall.say(
    battle ? "Votre duel vous attendait." : "Un dragon menace le village ! Qui l’affronte ?",
  );
  return stall.with(
    html("div", { class: "theatre" }, hero.element, enemy.element, verdict),
    html("div", { class: "panel" }, stall.speech, moves, start),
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
