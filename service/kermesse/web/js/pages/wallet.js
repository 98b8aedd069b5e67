// The player's own story: the balance over time, the last entries, and the games played.

import { get } from "../api.js";
import { button, facts, html } from "../dom.js";
import { counted, euros, toCents } from "../french.js";
import { refillOffer } from "../refill.js";
import { session } from "../session.js";
import { Stall } from "../stall.js";
import { plot } from "./plot.js";

const KINDS = {
  grant: "Cadeau de bienvenue",
  import: "Ancien score",
  adjustment: "Ajustement",
  refill: "Recharge",
  slots: "Machine à sous",
  roulette: "Roulette",
};

export async function wallet(context) {
  const stall = new Stall("wallet", "Ma cagnotte");
  const chart = html("div");
  const latest = html("ol", { class: "entries" });
  const older = button("Remonter plus loin", "small", () => stall.play(readOlder));
  let entries, cursor;

  async function read(newer = [], query = {}) {
    const page = await get("me/ledger", { limit: 100, ...query });
    entries = [...newer, ...page.items];
    cursor = page.next;
    older.hidden = !cursor;
    chart.replaceChildren(plot([...entries].reverse()));
    latest.replaceChildren(...entries.slice(0, 8).map(line));
  }

  async function readOlder() {
    await read(entries, { cursor });
    stall.say(`La courbe montre ${counted(entries.length, "mouvement")}.`);
    if (!cursor) stall.element.querySelector("h1").focus();
  }

  const { balance, stats } = session.player;
  await read();
  stall.say(`Vous avez ${euros(balance)} en poche.`);
  return stall.with(
    html("div", { class: "panel" }, stall.speech, chart, older, refillOffer(stall, context, read)),
    html("div", { class: "panel" }, html("h2", {}, "Derniers mouvements"), latest),
    record(stats),
  );
}

function line({ kind, change, at }) {
  const isGain = toCents(change) > 0;
  const when = new Date(at).toLocaleString("fr", { dateStyle: "short", timeStyle: "short" });
  return html(
    "li",
    {},
    html("span", {}, KINDS[kind] ?? "Autre", html("time", { datetime: at }, when)),
    html("strong", { class: isGain ? "gain" : "loss" }, `${isGain ? "+" : ""}${euros(change)}`),
  );
}

function record(stats) {
  const values = {
    "Tours de machine": stats.spins,
    "Tours de roue": stats.bets,
    "Mots trouvés": `${stats.pendu_won} / ${stats.pendu_won + stats.pendu_lost}`,
    "Duels gagnés": `${stats.battles_won} / ${stats.battles_won + stats.battles_lost}`,
  };
  return facts(values, "tally");
}
