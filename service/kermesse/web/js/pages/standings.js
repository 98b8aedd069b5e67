// Reads one of the three boards.

import { counted, euros } from "../french.js";
import { PAGE_SIZE } from "./pager.js";

export const BOARDS = {
  casino: { label: "Casino", path: "players", score: ({ balance }) => euros(balance) },
  pendu: { label: "Pendu", path: "pendu/board", score: ({ score }) => counted(score, "point") },
  duel: { label: "Duel", path: "rpg/board", score: ({ score }) => counted(score, "victoire") },
};

// Enough to count a class that is tied on one step of the podium.
const TOP_SIZE = 100;

/**
 * Gives the board's `top` and `total`, the `rows` from `offset`, and for `name` its own row as
 * `found` and, if that is on another page, its `neighbours`.
 */
export async function readStandings(get, { game, season, offset, name }) {
  const read = (query) => get(BOARDS[game].path, { season, ...query });

  async function around(limit) {
    try {
      return name ? (await read({ around: name, limit })).items : [];
    } catch (error) {
      if (error.status === 404 || error.status === 422) return [];
      throw error;
    }
  }

  const [{ items: top, total }, [found]] = await Promise.all([
    read({ limit: TOP_SIZE }),
    around(1),
  ]);
  // The board may have shrunk since the page was turned.
  const start = Math.min(offset, Math.floor(Math.max(total - 1, 0) / PAGE_SIZE) * PAGE_SIZE);
  const rows =
    start + PAGE_SIZE <= TOP_SIZE
      ? top.slice(start, start + PAGE_SIZE)
      : (await read({ limit: PAGE_SIZE, offset: start })).items;
  const isElsewhere = (row) => !rows.some((shown) => shown.name === row.name);
  const neighbours = found && isElsewhere(found) ? (await around(3)).filter(isElsewhere) : [];
  return { top, total, offset: start, rows, found, neighbours };
}
