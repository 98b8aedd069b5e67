// The house's offer to a player who is short of money, where its rules make one.

import { post } from "./api.js";
import { button, html } from "./dom.js";
import { euros, toCents } from "./french.js";
import { session } from "./session.js";

export function refillOffer(stall, { rules, signal }, afterwards = async () => {}) {
  const { refill } = rules.players;
  const offer = html(
    "p",
    { class: "refill row" },
    "Les poches sont légères\u00a0? ",
    button(`Recharger à ${euros(refill)}`, "small", () => stall.play(takeRefill)),
  );

  async function takeRefill() {
    const { balance, message } = await post("me/refills");
    session.update({ balance });
    stall.say(message, "good");
    stall.element.querySelector("h1").focus();
    await afterwards();
  }

  function show() {
    offer.hidden = !session.player || toCents(session.player.balance) >= toCents(refill);
  }

  session.addEventListener("player", show, { signal });
  show();
  return offer;
}
