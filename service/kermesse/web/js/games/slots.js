// The slot machine. The server draws first; the reels then roll to what it drew.

import { button, html, picture, range } from "../dom.js";
import { euros, toCents } from "../french.js";
import { lineOf } from "../line.js";
import { animate, confetti } from "../motion.js";
import { refillOffer } from "../refill.js";
import { room } from "../room.js";
import { Stall } from "../stall.js";

const PRIZES = ["apple", "candyfloss", "duck", "balloon", "ice-cream", "star"];

export function slots(context) {
  const { player, rules, signal } = context;
  const [stake, jackpot] = [rules.slots.stake, rules.slots.jackpot].map(euros);
  const terms = { season: room.season.number, rules: rules.slots };
  const stall = new Stall("slots", "Machine à sous");
  const line = lineOf(player, "slots").attend({ stall, signal, show });
  const strips = [1, 3, 6].map((number) => html("div", { class: "strip" }, face(number)));
  const pull = () => line.play(spin);
  const play = button(`Jouer ${stake}`, "big red", pull);
  // A toy for the pointer. The button does the same for everyone.
  const lever = html("button", { class: "lever", tabindex: -1, onclick: pull });
  const machine = html(
    "div",
    { class: "machine", "aria-hidden": "true" },
    html("p", { class: "jackpot" }, "Jackpot", html("strong", {}, jackpot)),
    html(
      "div",
      { class: "reels" },
      strips.map((strip) => html("div", { class: "reel" }, strip)),
    ),
    html("div", { class: "tray" }),
    lever,
  );

  function spin() {
    machine.classList.remove("winning");
    animate(lever, { scale: ["1 1", "1 -0.6", "1 1"] }, { duration: 550, easing: "ease-in-out" });
    return { path: "casino/slots/spin", body: terms, label: `un tour à ${stake}` };
  }

  async function show({ reels, payout, message, aside }) {
    await Promise.all(strips.map((strip, index) => roll(strip, reels[index], index)));
    if (signal.aborted) return;
    const won = toCents(payout) > 0;
    stall.say(message, won ? "good" : "", aside);
    machine.classList.toggle("winning", won);
    if (won) confetti();
  }

  stall.say(`Approchez ! Pour ${stake}, trois numéros pareils vous rapportent ${jackpot}.`);
  return stall.with(machine, stall.speech, play, refillOffer(stall, context));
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
