// The player's own story: the balance over time, every entry of the ledger, and the games played.

import { button, facts, html } from "../dom.js";
import { euros, toCents } from "../french.js";
import { refillOffer } from "../refill.js";
import { Stall } from "../stall.js";
import { PAGE_SIZE, createPager } from "./pager.js";
import { plot } from "./plot.js";

const KINDS = {
  grant: "Cadeau de bienvenue",
  import: "Ancien score",
  adjustment: "Ajustement",
  refill: "Recharge",
  slots: "Machine à sous",
  roulette: "Roulette",
};
// A robot's ledger can hold millions of entries, so it is read a thousand at a time.
const REQUESTS_AT_A_TIME = 10;

export async function wallet(context) {
  const { player, get, signal } = context;
  const stall = new Stall("wallet", "Ma cagnotte");
  const chart = html("div");
  const list = html("ol", { class: "entries" });
  const pager = createPager("Plus récents", "Plus anciens", (to) => stall.submit(() => turnTo(to)));
  const older = button("Remonter plus loin", "small", () => stall.submit(goFurtherBack));
  let ledger = { entries: [], cursor: null };

  /** Reads on from the given part of the ledger, and shows it with what that adds. */
  async function read({ entries, cursor }) {
    const before = ledger;
    for (let requests = 0; requests < REQUESTS_AT_A_TIME; requests++) {
      const page = await get("me/ledger", { limit: 100, cursor });
      [entries, cursor] = [entries.concat(page.items), page.next];
      if (!cursor) break;
    }
    // Another read has finished meanwhile.
    if (ledger !== before && ledger.entries[0].id >= entries[0].id) return;
    ledger = { entries, cursor };
    older.hidden = !cursor;
    chart.replaceChildren(plot([...entries].reverse(), !cursor));
  }

  async function turnTo(offset) {
    if (ledger.cursor && offset + PAGE_SIZE > ledger.entries.length) await read(ledger);
    const rows = ledger.entries.slice(offset, offset + PAGE_SIZE);
    list.replaceChildren(...rows.map(line));
    pager.show(offset, rows.length, ledger.cursor ? null : ledger.entries.length);
  }

  async function readAfresh() {
    await read({ entries: [], cursor: null });
    await turnTo(0);
    stall.write(`Vous avez ${euros(ledger.entries[0].balance)} en poche.`);
  }

  async function goFurtherBack() {
    await read(ledger);
    stall.say(ledger.cursor ? "La courbe remonte plus loin." : "La courbe montre tout.");
    if (!ledger.cursor) stall.heading.focus();
  }

  await readAfresh();
  let { balance } = player.profile;
  function followBalance() {
    if (player.profile.balance !== balance) stall.attempt(readAfresh);
    balance = player.profile.balance;
  }
  player.addEventListener("change", followBalance, { signal });

  const summary = [stall.speech, refillOffer(stall, context), chart, older];
  return stall.with(
    html("div", { class: "panel" }, summary, record(player.profile.stats)),
    html("div", { class: "panel" }, html("h2", {}, "Vos mouvements"), list, pager.element),
  );
}

function line({ kind, change, balance, at, round, reason }) {
  const isGain = toCents(change) > 0;
  const when = new Date(at).toLocaleString("fr", { dateStyle: "short", timeStyle: "short" });
  return html(
    "li",
    {},
    html("span", {}, KINDS[kind] ?? "Autre", " ", html("time", { datetime: at }, when)),
    html("strong", { class: isGain ? "gain" : "loss" }, `${isGain ? "+" : ""}${euros(change)}`),
    html("small", { dir: "auto" }, reason ?? (round ? draw(round) : "")),
    html("small", {}, `Solde ${euros(balance)}`),
  );
}

function draw({ stake, reels, number, drawn }) {
  const bet = `Mise ${euros(stake)}`;
  return reels ? `${bet}, tirage ${reels.join("-")}` : `${bet} sur le ${number}, le ${drawn} sort`;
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
