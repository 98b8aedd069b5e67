// The player's own story: the balance over time, every entry of the ledger, and the games played.

import { keepInAddress } from "../address.js";
import { button, facts, html } from "../dom.js";
import { dateAndTime, euros, toCents } from "../french.js";
import { refillOffer } from "../refill.js";
import { room } from "../room.js";
import { Stall } from "../stall.js";
import { keepFresh } from "./freshness.js";
import { Ledger } from "./ledger.js";
import { PAGE_SIZE, createPager, offsetInAddress, pageAt, within } from "./pager.js";
import { plot } from "./plot.js";
import { roundInWords } from "./rounds.js";

const KINDS = {
  grant: "Cadeau de bienvenue",
  import: "Ancien score",
  adjustment: "Ajustement",
  refill: "Recharge",
  slots: "Machine à sous",
  roulette: "Roulette",
};
const MOODS = { 1: "gain", "-1": "loss" };

export async function wallet(context) {
  const { player, get, signal } = context;
  const stall = new Stall("wallet", "Ma cagnotte");
  const ledger = new Ledger(get);
  const chart = html("div");
  const counts = html("div");
  const list = html("ol", { class: "entries" });
  const turn = (to) => stall.attempt(() => turnTo(to));
  const pager = createPager("Plus récents", "Plus anciens", turn);
  const older = button("Remonter plus loin", "small", () => stall.submit(goFurtherBack));
  let offset = 0;

  function draw() {
    const { entries, isWhole } = ledger;
    offset = within(offset, entries.length);
    const rows = entries.slice(offset, offset + PAGE_SIZE);
    list.replaceChildren(...rows.map(line));
    pager.show(offset, rows.length, isWhole ? entries.length : null);
    chart.replaceChildren(plot([...entries].reverse(), isWhole));
    older.hidden = isWhole;
    stall.write(`Vous avez ${euros(entries[0].balance)} en poche.`);
  }

  async function turnTo(wanted) {
    offset = wanted;
    while (!ledger.isWhole && offset + PAGE_SIZE > ledger.entries.length) await ledger.readOlder();
    draw();
    keepInAddress({ page: pageAt(offset) });
  }

  async function goFurtherBack() {
    await ledger.readOlder();
    draw();
    stall.say(ledger.isWhole ? "La courbe montre tout." : "La courbe remonte plus loin.");
    if (ledger.isWhole) stall.heading.focus();
  }

  async function catchUp(options) {
    if (!(await ledger.readNewer(options))) return;
    draw();
    player.refreshQuietly();
  }

  await ledger.readNewer();
  await turnTo(offsetInAddress());
  const { refresh, warning } = keepFresh(catchUp, signal);
  const showCounts = () => counts.replaceChildren(record(player.profile.stats));
  showCounts();
  player.addEventListener("change", showCounts, { signal });
  player.addEventListener("change", () => refresh(), { signal });

  const summary = [stall.speech, warning, refillOffer(stall, context), chart, older, counts];
  return stall.with(
    html("div", { class: "panel" }, summary),
    html("div", { class: "panel" }, html("h2", {}, "Vos mouvements"), list, pager.element),
  );
}

function line({ kind, change, balance, at, round, reason }) {
  const mood = MOODS[Math.sign(toCents(change))] ?? false;
  const why = reason?.replace(/^Début de la saison \d+$/, "Début d’un concours") ?? "";
  const [detail, result] = round ? roundInWords({ kind, round }) : [why];
  const when = html("time", { datetime: at }, dateAndTime(at));
  return html(
    "li",
    {},
    html("span", {}, html("bdi", {}, round?.game ?? KINDS[kind] ?? "Autre"), " ", when),
    html("strong", { class: mood }, `${mood === "gain" ? "+" : ""}${euros(change)}`),
    html("small", { dir: "auto" }, detail),
    html("small", {}, `Solde ${euros(balance)}`),
    Boolean(result) && html("small", { dir: "auto" }, result),
  );
}

function record(stats) {
  const counts = {
    slots: ["Tours de machine", stats.spins],
    roulette: ["Tours de roue", stats.bets],
    pendu: ["Mots trouvés", `${stats.pendu_won} / ${stats.pendu_won + stats.pendu_lost}`],
    duel: ["Duels gagnés", `${stats.battles_won} / ${stats.battles_won + stats.battles_lost}`],
  };
  return facts(Object.fromEntries(room.stalls.map((name) => counts[name])), "tally");
}
