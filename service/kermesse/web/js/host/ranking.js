// A whole board, followed by the pupils who are not on it.

import { html } from "../dom.js";
import { counted } from "../french.js";
import { podiumSteps } from "../pages/podium.js";
import { BOARDS } from "../pages/standings.js";
import { room } from "../room.js";
import { MOST_SHOWN, PAGE_LIMIT, read } from "./calls.js";
import { openBoards, readReport } from "./contests.js";
import { paragraph, section } from "./parts.js";
import { readPupilsOf } from "./pupils.js";

/**
 * Gives the `board`, its `ranked` rows, each with its score as `text`, and the `unranked` pupils.
 * In a word contest, those who played and found no word are `emptyHanded` instead.
 */
export async function readRanking(board, season, options) {
  if (board === "pendu" && season.word_count) {
    return rankWords(season, await readReport(season, options), options);
  }
  const [rows, pupils] = await Promise.all([
    readBoard(board, season, options),
    readPupilsOf(season, options),
  ]);
  const ranked = rows.map((row) => ({ ...row, text: BOARDS[board].score(row) }));
  return { board, ranked, emptyHanded: [], unranked: notAmong(rows, pupils) };
}

/** As `readRanking`, for a word contest whose report has been read. */
export async function rankWords(season, { players, absent }, options) {
  const rows = await readBoard("pendu", season, options);
  const withText = (row) => ({ ...row, text: counted(row.score, "mot") });
  return {
    board: "pendu",
    ranked: rows.map(withText),
    emptyHanded: notAmong(rows, players).map(({ name }) => withText({ name, score: 0 })),
    unranked: absent.map((name) => ({ name })),
  };
}

/** Gives the boards of a contest with no words: those of the open stalls, and any with results. */
export async function readRankings(season, options) {
  const all = Object.keys(BOARDS).map((board) => readRanking(board, season, options));
  // Everyone is on the casino's board, and the other rows have no balance.
  const hasPlayed = ({ balance }) => balance !== room.rules.players.starting_balance;
  const counts = ({ board, ranked }) => openBoards().includes(board) || ranked.some(hasPlayed);
  return (await Promise.all(all)).filter(counts);
}

/** Gives names alone: a pupil's own `rank` is that of their wallet. */
function notAmong(rows, pupils) {
  const names = new Set(rows.map(({ name }) => name));
  const others = rows.length < MOST_SHOWN ? pupils.filter(({ name }) => !names.has(name)) : [];
  return others.map(({ name }) => ({ name }));
}

async function readBoard(board, season, options) {
  const rows = [];
  for (;;) {
    const query = { season: season.number, limit: PAGE_LIMIT, offset: rows.length };
    const { items } = await read(BOARDS[board].path, query, options);
    rows.push(...items);
    if (items.length < PAGE_LIMIT || rows.length >= MOST_SHOWN) return rows;
  }
}

/** A line of a board. A pupil who has no score has a name alone. */
export function rankLine({ name, rank, text, penalties }) {
  const faults = penalties !== undefined && html("span", {}, `${penalties}\u00a0pén.`);
  return html(
    "li",
    { class: !text && "absent" },
    rank ? html("b", { class: "rank", "data-rank": rank }, rank) : html("b", { class: "no-rank" }),
    html("bdi", {}, name),
    Boolean(text) && html("div", { class: "score" }, html("strong", {}, text), faults),
  );
}

export function podium(ranked) {
  return html("div", { class: "podium" }, podiumSteps(ranked, ranked.length));
}

export function rankingSection(ranking, title = BOARDS[ranking.board].label) {
  const { ranked, emptyHanded, unranked } = ranking;
  const names = unranked.map(({ name }) => name).join(", ");
  return section(
    title,
    ranked.length > 0 && podium(ranked),
    html("ol", { class: "ranks columns" }, [...ranked, ...emptyHanded].map(rankLine)),
    unranked.length > 0 && paragraph(`Pas au classement : ${names}.`, "advice"),
  );
}
