// The three boards, and how one is read.

import { button } from "../dom.js";
import { counted, euros } from "../french.js";
import { room } from "../room.js";
import { PAGE_SIZE, within } from "./pager.js";

/** `condition` tells a player who is not on the board why. Everyone is on the casino's. */
export const BOARDS = {
  casino: {
    label: "Casino",
    path: "players",
    score: ({ balance }) => euros(balance),
  },
  pendu: {
    label: "Pendu",
    path: "pendu/board",
    score: ({ score, penalties }) =>
      penalties === undefined
        ? counted(score, "point")
        : `${counted(score, "mot")}, ${counted(penalties, "pénalité")}`,
    condition: "Il faut avoir trouvé un mot pour y figurer.",
  },
  duel: {
    label: "Duel",
    path: "rpg/board",
    score: ({ score }) => counted(score, "victoire"),
    condition: "Il faut avoir gagné un duel pour y figurer.",
  },
};

/** Gives false where the boards are hidden. */
export function wayToBoard(game) {
  const address = game ? `#classement?jeu=${game}` : "#classement";
  return room.showsRanks && button("Voir le classement", "big", () => location.assign(address));
}

// Enough to count a class that is tied on one step of the podium.
const TOP_SIZE = 100;

/**
 * Gives the board's `top` and `total`, and the `rows` from `offset` of the `listed` ones: those of
 * the search if there is one. Otherwise it gives the `own` row of `name` too and, if that is on
 * another page, its `neighbours`.
 */
export async function readStandings(get, { game, season, offset, sought }, name) {
  const read = (query) => get(BOARDS[game].path, { season, ...query });

  async function around(limit) {
    try {
      return name && !sought ? (await read({ around: name, limit })).items : [];
    } catch (error) {
      if (error.status === 404) return [];
      throw error;
    }
  }

  const [{ items: top, total }, [own], found] = await Promise.all([
    read({ limit: TOP_SIZE }),
    around(1),
    sought && read({ limit: TOP_SIZE, search: sought }),
  ]);
  const { items: first, total: listed } = found || { items: top, total };
  // The board may have shrunk since the page was turned.
  const start = within(offset, listed);
  const rows =
    start + PAGE_SIZE <= TOP_SIZE
      ? first.slice(start, start + PAGE_SIZE)
      : (await read({ limit: PAGE_SIZE, offset: start, search: sought })).items;
  const isElsewhere = (row) => !rows.some((shown) => shown.name === row.name);
  const neighbours = own && isElsewhere(own) ? (await around(3)).filter(isElsewhere) : [];
  return { top, total, listed, offset: start, rows, own, neighbours };
}
