// The three boards. They refresh by themselves, and the address says which one shows, so that one
// can be left on a projector.

import { ApiError, ignoreFailure } from "../api.js";
import { every, onReturn } from "../clock.js";
import { form, html, setText, tabs, unseen } from "../dom.js";
import { counted, decimal, ordinal } from "../french.js";
import { room } from "../room.js";
import { Stall } from "../stall.js";
import { createPager } from "./pager.js";
import { podiumSteps } from "./podium.js";
import { BOARDS, readStandings } from "./standings.js";

const REFRESH_SECONDS = 5;

export async function board({ player, get, signal }) {
  const stall = new Stall("board", "Classement");
  const podium = html("div", { class: "podium", "aria-hidden": "true" });
  const ranks = html("div", { class: "ranks" });
  const staleness = html("p", { class: "advice loss" });
  const pager = createPager("Précédents", "Suivants", (offset) => choose({ offset }));
  const search = html("input", { type: "search", "aria-label": "Nom", placeholder: "Un nom" });
  const seasons = html("select", { "aria-label": "Saison" });
  let choice = { ...choiceInAddress(), offset: 0, sought: "" };
  let drawn, readAt;
  let reads = 0;
  let isRefreshing = false;

  /** Gives the sentence for what is now shown, or nothing if a later read has begun. */
  async function read(quiet) {
    const ticket = ++reads;
    const name = choice.sought || player?.profile.name;
    const standings = await readStandings((...what) => get(...what, { quiet }), {
      ...choice,
      name,
    });
    if (ticket !== reads) return null;
    readAt = new Date().toLocaleTimeString("fr", { timeStyle: "short" });
    setText(staleness, "");
    const state = JSON.stringify([standings, choice]);
    if (state !== drawn) draw(standings);
    drawn = state;
    return sentence(standings, choice, player);
  }

  function draw({ top, total, offset, rows, found, neighbours }) {
    const line = (row) =>
      html(
        "li",
        { "aria-current": row.name === found?.name && "true" },
        html("b", { class: "rank" }, unseen("Place "), decimal(row.rank)),
        html("bdi", {}, row.name),
        row.name === player?.profile.name && html("em", {}, "vous"),
        html("strong", {}, BOARDS[choice.game].score(row)),
      );
    podium.replaceChildren(...podiumSteps(top, total));
    ranks.replaceChildren(html("ol", {}, rows.map(line)));
    if (neighbours.length > 0) {
      ranks.append(html("ol", { "aria-label": `Autour de ${found.name}` }, neighbours.map(line)));
    }
    pager.show(offset, rows.length, total);
  }

  function choose(changes) {
    choice = { ...choice, ...changes };
    const query = new URLSearchParams({ jeu: choice.game });
    if (choice.season) query.set("saison", choice.season);
    history.replaceState(null, "", `#classement?${query}`);
    stall.attempt(async () => {
      const news = await read(false);
      if (news) stall.say(news);
    });
  }

  async function refresh() {
    if (isRefreshing || stall.isBusy) return;
    isRefreshing = true;
    try {
      const news = await read(true);
      if (news) stall.write(news);
    } catch (error) {
      if (!(error instanceof ApiError)) return ignoreFailure(error);
      setText(staleness, `Ce classement date de ${readAt}. ${error.message}`);
    } finally {
      isRefreshing = false;
    }
  }

  /** Seasons are numbered from 1 with no gap. The current one has no number in the address. */
  function listSeasons() {
    const option = (value, label) =>
      html("option", { value, selected: value === choice.season }, label);
    seasons.replaceChildren(option("", "Saison en cours"));
    for (let number = room.season.number - 1; number > 0; number--) {
      seasons.append(option(String(number), `Saison ${number}`));
    }
    seasons.hidden = room.season.number === 1;
  }

  stall.write(await read(false));
  listSeasons();
  seasons.addEventListener("change", () => choose({ season: seasons.value, offset: 0 }));
  search.addEventListener("input", () => search.value || choose({ sought: "" }));
  room.addEventListener("season", listSeasons, { signal });
  every(REFRESH_SECONDS, refresh, signal);
  onReturn(refresh, signal);

  const find = () => choose({ sought: search.value.trim() });
  const controls = html(
    "div",
    { class: "controls" },
    tabs("Jeu", BOARDS, choice.game, (game) => choose({ game, offset: 0 })),
    seasons,
    form("search", find, search, html("button", { class: "small" }, "Chercher")),
  );
  return stall.with(
    controls,
    html("div", { class: "panel" }, podium, stall.speech, staleness),
    html("div", { class: "panel" }, ranks, pager.element),
  );
}

function choiceInAddress() {
  const query = new URLSearchParams(location.hash.split("?")[1]);
  const season = Number(query.get("saison"));
  const isPast = Number.isInteger(season) && season > 0 && season < room.season.number;
  return {
    game: Object.hasOwn(BOARDS, query.get("jeu")) ? query.get("jeu") : "casino",
    season: isPast ? String(season) : "",
  };
}

function sentence({ total, found }, { sought, season }, player) {
  const players = counted(total, "joueur");
  if (sought && !found) return `« ${sought} » n’est pas dans ce classement.`;
  if (!found) return total ? `${players} dans ce classement.` : "Personne n’est encore classé.";
  const [you, they] = season ? ["avez fini", "a fini"] : ["êtes", "est"];
  const who = found.name === player?.profile.name ? `Vous ${you}` : `${found.name} ${they}`;
  return `${who} à la ${ordinal(found.rank)} place, sur ${players}.`;
}
