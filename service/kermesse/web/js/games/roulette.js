// Roulette: pick a number on the table, choose a stake, spin the wheel.

import { button, field, form, html, option, setText } from "../dom.js";
import { decimal, toCents } from "../french.js";
import { lineOf } from "../line.js";
import { confetti } from "../motion.js";
import { refillOffer } from "../refill.js";
import { room } from "../room.js";
import { Stall } from "../stall.js";
import { NUMBERS, createWheel, parityOf } from "./wheel.js";

const CHIPS = ["1", "5", "10", "20"];
const MOODS = { exact: "good", lost: "bad" };

export function roulette(context) {
  const { player, rules, signal } = context;
  const terms = { season: room.season.number, rules: rules.roulette };
  const stall = new Stall("roulette", "Roulette");
  const line = lineOf(player, "roulette").attend({ stall, signal, show });
  const wheel = createWheel();
  const cells = NUMBERS.map(cell);
  const stake = html("input", { value: CHIPS[1], inputmode: "decimal", autocomplete: "off" });
  // On a phone the wheel covers the table while the button is in view.
  const reminder = html("small");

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
      { class: "stakes", role: "group" },
      field("Mise en €", stake),
      CHIPS.map((amount) => button(`${amount}\u00a0€`, "chip", () => setStake(amount))),
      button("Tout", "chip", stakeAll),
    ),
    html("button", { class: "big" }, "Lancer la roue ", reminder),
  );

  function betInWords() {
    const amount = stake.value.trim() || "…";
    return `${amount}${amount.includes("€") ? "" : " €"} sur le ${table.elements.number.value}`;
  }

  function remind() {
    setText(reminder, betInWords());
  }

  function setStake(amount) {
    stake.value = amount;
    remind();
  }

  /** Waits for the wheel to stop, and gives way to a stake that is chosen meanwhile. */
  async function stakeAll() {
    setStake("");
    await line.idle();
    if (stake.value) return;
    const { balance } = player.profile;
    if (toCents(balance) > 0) return setStake(balance.replace(".", ","));
    setStake(CHIPS[0]);
    stall.say("Vous n’avez plus d’argent à miser.");
  }

  function placeBet() {
    // The stake goes as it was typed: the server is the judge of it, and says what is wrong.
    const body = { stake: stake.value, number: Number(table.elements.number.value), ...terms };
    line.play(() => ({ path: "casino/roulette/bets", body, label: betInWords() }));
  }

  async function show({ drawn, outcome, message, aside }) {
    table.querySelector(".came-out")?.classList.remove("came-out");
    stall.say("Rien ne va plus…");
    await wheel.spinTo(drawn);
    if (signal.aborted) return;
    cells[drawn].classList.add("came-out");
    stall.say(message, MOODS[outcome], aside);
    if (outcome === "exact") confetti();
  }

  table.addEventListener("input", remind);
  remind();
  stall.say(`Approchez ! ${payouts(rules.roulette)}`);
  const stage = [wheel.element, stall.speech, refillOffer(stall, context)];
  return stall.with(html("div", { class: "stage" }, stage), table);
}

function payouts({ exact_multiplier, parity_multiplier }) {
  const [exact, parity] = [exact_multiplier, parity_multiplier].map(decimal);
  return `Le bon numéro rend ${exact} × la mise, la même parité ${parity} ×.`;
}

/** A radio button underneath, so the table is one tab stop and the arrow keys work. */
function cell(number) {
  const radio = { name: "number", value: number, checked: number === 7 };
  return option(number, radio, parityOf(number));
}
