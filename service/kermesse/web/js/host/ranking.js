// A whole board, followed by the pupils who are not on it yet.

import { html } from "../dom.js";
import { counted } from "../french.js";
import { BOARDS } from "../pages/standings.js";
import { MOST_SHOWN, PAGE_LIMIT, read } from "./calls.js";
import { paragraph, section } from "./parts.js";
import { readPupils } from "./pupils.js";

/** Gives the `ranked` rows, each with its score as `text`, and the `unranked` pupils. */
export async function readRanking(board, season, options) {
  const [rows, pupils] = await Promise.all([
    readBoard(board, season, options),
    readPupils(options),
  ]);
  const isOfWords = board === "pendu" && season.word_count;
  const textOf = isOfWords ? ({ score }) => counted(score, "mot") : BOARDS[board].score;
  const names = new Set(rows.map(({ name }) => name));
  return {
    ranked: rows.map((row) => ({ ...row, text: textOf(row) })),
    unranked: rows.length < MOST_SHOWN ? pupils.filter(({ name }) => !names.has(name)) : [],
  };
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

/** A line of a board. An unranked pupil has a name alone. */
export function rankLine({ name, rank, text }) {
  return html(
    "li",
    {},
    text ? html("b", { class: "rank", "data-rank": rank }, rank) : html("b", { class: "no-rank" }),
    html("bdi", {}, name),
    Boolean(text) && html("strong", {}, text),
  );
}

/** Gives a section for each of these boards. */
export function rankings(boards, season, options) {
  async function ranking(board) {
    const { ranked, unranked } = await readRanking(board, season, options);
    const names = unranked.map(({ name }) => name).join(", ");
    return section(
      BOARDS[board].label,
      html("ol", { class: "ranks columns" }, ranked.map(rankLine)),
      unranked.length > 0 && paragraph(`Pas au classement : ${names}.`, "advice"),
    );
  }
  return Promise.all(boards.map(ranking));
}
