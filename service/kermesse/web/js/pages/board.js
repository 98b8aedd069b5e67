// The boards of the open stalls. They refresh by themselves, and the address says what shows, so
// that it comes back after a reload and can be left on a screen.

import { inAddress, keepInAddress } from "../address.js";
import { form, html, tabs, unseen } from "../dom.js";
import { counted, decimal, ordinal } from "../french.js";
import { room } from "../room.js";
import { Stall } from "../stall.js";
import { keepFresh } from "./freshness.js";
import { createPager, offsetInAddress, pageAt } from "./pager.js";
import { podiumSteps } from "./podium.js";
import { readSeasons, seasonName } from "./seasons.js";
import { BOARDS, readStandings } from "./standings.js";

export async function board({ player, get, signal }) {
  const stall = new Stall("board", "Classement");
  const podium = html("div", { class: "podium", "aria-hidden": "true" });
  const ranks = html("div", { class: "ranks" });
  const pager = createPager("Précédents", "Suivants", (offset) => choose({ offset }));
  let choice = choiceInAddress();
  let drawn;
  let reads = 0;

  async function read({ quiet }) {
    const ticket = ++reads;
    const name = player?.profile.name;
    const standings = await readStandings((...what) => get(...what, { quiet }), choice, name);
    if (ticket !== reads) return;
    const state = JSON.stringify([standings, choice]);
    if (state !== drawn) draw(standings);
    drawn = state;
    const news = sentence(standings, choice, player);
    if (quiet) stall.write(news);
    else stall.say(news);
  }

  function draw({ top, total, listed, offset, rows, neighbours }) {
    podium.replaceChildren(...(choice.sought ? [] : podiumSteps(top, total)));
    ranks.replaceChildren(html("ol", {}, rows.map(line)));
    if (neighbours.length > 0) {
      ranks.append(html("ol", { "aria-label": "Autour de vous" }, neighbours.map(line)));
    }
    pager.show(offset, rows.length, listed);
  }

  function line(row) {
    const isOwn = row.name === player?.profile.name;
    return html(
      "li",
      { "aria-current": isOwn && "true" },
      html("b", { class: "rank" }, unseen("Place "), decimal(row.rank)),
      html("bdi", {}, row.name),
      isOwn && html("em", {}, "vous"),
      html("strong", {}, BOARDS[choice.game].score(row)),
    );
  }

  function choose(changes) {
    choice = { ...choice, ...changes };
    const { game, season, sought, offset } = choice;
    // The browser's history would keep a pupil's name.
    const place = room.closed && sought ? {} : { nom: sought, page: pageAt(offset) };
    keepInAddress({ jeu: game, saison: season, ...place });
    stall.busyDuring(refresh({ quiet: false }));
  }

  /** Empties the board first: if the read fails, the old rows must not stay under the new label. */
  function chooseAnother(changes) {
    draw({ top: [], total: 0, listed: 0, offset: 0, rows: [], neighbours: [] });
    drawn = null;
    stall.write("…");
    choose({ ...changes, offset: 0 });
  }

  const [seasons] = await Promise.all([seasonList(get, choice.season), read({ quiet: false })]);
  seasons.addEventListener("change", () => chooseAnother({ season: seasons.value }));
  const { refresh, warning } = keepFresh(read, signal);
  const open = Object.fromEntries(room.boards.map((name) => [name, BOARDS[name]]));
  const games = tabs("Jeu", open, choice.game, (game) => chooseAnother({ game }));
  games.hidden = room.boards.length === 1;
  const controls = html(
    "div",
    { class: "controls" },
    games,
    seasons,
    searchForm(choice.sought, (sought) => chooseAnother({ sought })),
  );
  return stall.with(
    controls,
    html("div", { class: "panel" }, stall.speech, warning, podium),
    html("div", { class: "panel" }, ranks, pager.element),
  );
}

function choiceInAddress() {
  const season = Number(inAddress("saison"));
  const isPast = Number.isInteger(season) && season > 0 && season < room.season.number;
  const wishes = [inAddress("jeu"), room.isWordContest && "pendu", ...room.boards];
  return {
    game: wishes.find((name) => room.boards.includes(name)),
    season: isPast ? String(season) : "",
    sought: inAddress("nom"),
    offset: offsetInAddress(),
  };
}

function searchForm(sought, onSearch) {
  const name = { type: "search", "aria-label": "Nom", placeholder: "Un nom", maxlength: 100 };
  const oninput = () => input.value || onSearch("");
  const input = html("input", { ...name, value: sought, oninput });
  const submit = html("button", { class: "small" }, "Chercher");
  return form("search", () => onSearch(input.value.trim()), input, submit);
}

/** The latest contests, each known by when it began. The current one has no number. */
async function seasonList(get, chosen) {
  const { number: current } = room.season;
  const option = (value, label) => html("option", { value, selected: value === chosen }, label);
  const past = (await readSeasons(get)).filter(({ number }) => number < current);
  return html(
    "select",
    { "aria-label": "Concours", hidden: past.length === 0 },
    option("", "Concours actuel"),
    past.map((season) => option(String(season.number), seasonName(season))),
  );
}

function sentence({ total, listed, own }, { game, sought, season }, player) {
  const players = counted(total, "joueur");
  const verb = season || room.isOver ? "avez fini" : "êtes";
  if (own) return `Vous ${verb} à la ${ordinal(own.rank)} place, sur ${players}.`;
  if (sought && listed) return `${counted(listed, "nom")} pour « ${sought} », sur ${players}.`;
  const { condition } = BOARDS[game];
  if (sought) return `« ${sought} » n’est pas dans ce classement. ${condition ?? ""}`.trim();
  const crowd = total ? `${players} dans ce classement.` : "Personne n’est classé.";
  if (!player) return crowd;
  return `${crowd} ${condition ?? "Vous n’aviez pas encore de compte."}`;
}
