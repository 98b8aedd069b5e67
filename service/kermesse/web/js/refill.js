// The house's offer to a player who is short of money, where its rules make one.

import { every, secondsUntil } from "./clock.js";
import { button, enable, html, setText } from "./dom.js";
import { delay, euros, toCents } from "./french.js";
import { lineOf } from "./line.js";
import { room } from "./room.js";

export function refillOffer(stall, { player, signal }) {
  const line = lineOf(player, "refill").attend({ stall, signal, show: thank });
  const pitch = html("span");
  const move = () => ({ path: "me/refills", body: terms, label: "recharge" });
  const take = button("", "small", () => line.play(move));
  const offer = html("p", { class: "refill row" }, pitch, take);
  let wait = 0;
  let terms;

  function thank({ message, aside }) {
    stall.say(message, "good", aside);
    stall.heading.focus();
  }

  function show() {
    terms = { season: room.season.number, rules: room.rules.players };
    const { refill } = room.rules.players;
    const { balance, can_refill, next_refill_at } = player.profile;
    wait = next_refill_at && !can_refill ? secondsUntil(next_refill_at) : 0;
    const isShort = toCents(balance) < toCents(refill);
    offer.hidden = !isShort || !next_refill_at || room.isOver;
    offer.classList.toggle("ready", can_refill);
    enable(take, can_refill);
    setText(take, `Recharger à ${euros(refill)}`);
    setText(
      pitch,
      wait ? `Prochaine recharge dans ${delay(wait)}.` : "Les poches sont légères\u00a0?",
    );
  }

  /** Only the server can say that the wait is over. */
  function tick() {
    show();
    if (!offer.hidden && !player.profile.can_refill && !wait) player.refreshQuietly();
  }

  player.addEventListener("change", show, { signal });
  every(3, tick, signal);
  show();
  return offer;
}
