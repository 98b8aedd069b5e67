// Roulette: pick a number on the table, choose a stake, spin the wheel.

import { post, refreshPlayer } from "../api.js";
import { button, form, html } from "../dom.js";
import { decimal } from "../french.js";
import { confetti } from "../motion.js";
import { refillOffer } from "../refill.js";
import { session } from "../session.js";
import { Stall } from "../stall.js";
import { NUMBERS, createWheel, parityOf } from "./wheel.js";

const CHIPS = ["1", "5", "10", "20"];
const MOODS = { exact: "good", lost: "bad" };

export function roulette(context) {
  const { exact_multiplier, parity_multiplier } = context.rules.roulette;
  const stall = new Stall("roulette", "Roulette", refreshPlayer);
  const wheel = createWheel();
  const cells = NUMBERS.map(cell);
  const stake = html("input", { value: CHIPS[1], inputmode: "decimal", autocomplete: "off" });
  const chip = (label, amount) => button(label, "chip", () => (stake.value = amount()));

  const table = form(
    "table",
    placeBet,
    html(
      "fieldset",
      {},
      html("legend", {}, "Votre numéro"),
      html("div", { class: "numbers" }, cells),
    ),
    html(
      "div",
      { class: "stakes" },
      html("label", {}, "Mise en €", stake),
      CHIPS.map((amount) => chip(`${amount}\u00a0€`, () => amount)),
      chip("Tout", () => session.player.balance.replace(".", ",")),
    ),
    html("button", { class: "big" }, "Lancer la roue"),
  );

  function placeBet() {
    // The stake goes as it was typed: the server is the judge of it, and says what is wrong.
    const bet = {
      stake: stake.value.replace(/[\s€]/g, ""),
      number: Number(table.elements.number.value),
    };
    stall.play(async () => {
      const { drawn, outcome, balance, message } = await post("casino/roulette/bets", bet);
      table.querySelector(".came-out")?.classList.remove("came-out");
      stall.say("Rien ne va plus…");
      await wheel.spinTo(drawn);
      cells[drawn].classList.add("came-out");
      session.update({ balance });
      stall.say(message, MOODS[outcome]);
      if (outcome === "exact") confetti();
    });
  }

  stall.say(
    `Faites vos jeux ! Le bon numéro rend ${decimal(exact_multiplier)} × la mise, ` +
      `la même parité ${decimal(parity_multiplier)} ×.`,
  );
  return stall.with(wheel.element, stall.speech, table, refillOffer(stall, context));
}

/** A radio button underneath, so the table is one tab stop and the arrow keys work. */
function cell(number) {
  return html(
    "label",
    { class: parityOf(number) },
    html("input", { type: "radio", name: "number", value: number, checked: number === 7 }),
    number,
  );
}
