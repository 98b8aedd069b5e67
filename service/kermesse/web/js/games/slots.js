// The slot machine. The server draws first; the reels then roll to what it drew.

import { post, refreshPlayer } from "../api.js";
import { button, html, picture, range } from "../dom.js";
import { euros, toCents } from "../french.js";
import { animate, confetti } from "../motion.js";
import { refillOffer } from "../refill.js";
import { session } from "../session.js";
import { Stall } from "../stall.js";

const PRIZES = ["apple", "candyfloss", "duck", "balloon", "ice-cream", "star"];

export function slots(context) {
  const { stake, jackpot } = context.rules.slots;
  const stall = new Stall("slots", "Machine à sous", refreshPlayer);
  const strips = [1, 3, 6].map((number) => html("div", { class: "strip" }, face(number)));
  const pull = () => stall.play(spin);
  // A toy for the pointer. The button does the same for everyone.
  const lever = html("button", { class: "lever", tabindex: -1, onclick: pull });
  const machine = html(
    "div",
    { class: "machine", "aria-hidden": "true" },
    html("p", { class: "jackpot" }, "Jackpot", html("strong", {}, euros(jackpot))),
    html(
      "div",
      { class: "reels" },
      strips.map((strip) => html("div", { class: "reel" }, strip)),
    ),
    html("div", { class: "tray" }),
    lever,
  );

  async function spin() {
    machine.classList.remove("winning");
    animate(lever, { scale: ["1 1", "1 -0.6", "1 1"] }, { duration: 550, easing: "ease-in-out" });
    const { reels, payout, balance, message } = await post("casino/slots/spin");
    await Promise.all(strips.map((strip, index) => roll(strip, reels[index], index)));
    const won = toCents(payout) > 0;
    session.update({ balance });
    stall.say(message, won ? "good" : "");
    machine.classList.toggle("winning", won);
    if (won) confetti();
  }

  stall.say(`Approchez ! Trois numéros pareils, et vous empochez ${euros(jackpot)}.`);
  return stall.with(
    machine,
    stall.speech,
    button(`Jouer ${euros(stake)}`, "big red", pull),
    refillOffer(stall, context),
  );
}

function face(number) {
  return html("div", { class: "face" }, picture(PRIZES[number - 1]), html("b", {}, number));
}

/** Puts the drawn face on top of a long strip, then slides down to it from the old one. */
async function roll(strip, number, index) {
  const passing = range(10 + 5 * index).map((step) => face(((number + step) % PRIZES.length) + 1));
  const drawn = face(number);
  strip.prepend(drawn, ...passing);
  await animate(
    strip,
    { translate: [`0 ${-100 * (passing.length + 1)}%`, "0 0"] },
    { duration: 700 + 300 * index, easing: "cubic-bezier(0.3, 0.1, 0.3, 1.08)" },
  );
  strip.replaceChildren(drawn);
}
