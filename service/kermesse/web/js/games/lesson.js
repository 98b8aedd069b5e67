// Pendu in a word contest: each word of the host's list once, then what became of them all.

import { ignoreFailure } from "../api.js";
import { append, button, html, setText } from "../dom.js";
import { counted } from "../french.js";
import { wayToBoard } from "../pages/standings.js";
import { room } from "../room.js";
import { readOwnWords, wordReport } from "./report.js";

/** `redraw` is called when words that were played elsewhere have been read. */
export async function lesson(sitting, get, redraw) {
  const { games_each: total, spelling } = room.season;
  const start = button("", "big red", () => sitting.start());
  const ends = html("div", { class: "row ends" }, start);
  const games = new Map();
  let checkedId;

  function note(game) {
    if (!(games.get(game.id)?.version > game.version)) games.set(game.id, game);
  }

  const catchUp = async () => (await readOwnWords(get)).forEach(note);
  const ended = () => [...games.values()].filter(({ status }) => status !== "playing");
  const isFinished = () => ended().length >= total;

  function draw(game) {
    setText(start, game ? "Mot suivant" : "Premier mot");
    if (!game) return;
    note(game);
    const earlier = ended().filter(({ word_number }) => word_number < game.word_number);
    // Another tab has played some.
    if (earlier.length < game.word_number - 1 && checkedId !== game.id) {
      checkedId = game.id;
      catchUp().then(redraw, ignoreFailure);
    }
    if (isFinished()) {
      ends.replaceChildren();
      append(ends, [wordReport(ended()), wayToBoard("pendu")]);
    }
  }

  await catchUp();
  const task = spelling ? "écrire" : "trouver";
  return {
    invitation: `${counted(total, "mot")} à ${task}. Chaque mot ne passe qu’une fois !`,
    forfeit: { question: "Abandonner ce mot ?", consequence: "Il sera raté, et ne reviendra pas." },
    hasPoints: false,
    isFinished,
    start,
    ends,
    tally: (game) => ({
      Mot: game ? `${game.word_number} sur ${total}` : "–",
      Trouvés: ended().filter(({ status }) => status === "won").length,
    }),
    draw,
  };
}
