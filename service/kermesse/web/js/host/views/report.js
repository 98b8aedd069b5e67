// The report of this contest or a past one: what to teach again, and who needs it.

import { inAddress } from "../../address.js";
import { button, facts, field, html } from "../../dom.js";
import { counted, dateAndTime } from "../../french.js";
import { BOARDS } from "../../pages/standings.js";
import { isContest, room } from "../../room.js";
import { Stall } from "../../stall.js";
import { read, readAll } from "../calls.js";
import { isRunning, openBoards } from "../contests.js";
import { createLauncher } from "../launcher.js";
import { countOutcomes, hardestFirst, readMarks } from "../marks.js";
import { alarm, cutShort, goTo, paragraph, row, section, wayTo } from "../parts.js";
import { rankings } from "../ranking.js";
import { marksGrid, wordBars } from "../word-report.js";

export async function report({ signal }) {
  const seasons = await readAll("seasons", {}, { signal });
  const contests = seasons.filter(isContest);
  const stall = new Stall("desk report", "Bilan");
  if (contests.length === 0) {
    stall.write("Après un concours, vous verrez ici les mots à revoir et les résultats de chacun.");
    return stall.with(stall.speech, row(wayTo("#concours", "Préparer un concours", "big")));
  }
  const season =
    contests.find(({ number }) => number === Number(inAddress("concours"))) ?? contests[0];
  const next = seasons.find(({ number }) => number === season.number + 1);
  const boards = season.word_count ? ["pendu"] : openBoards();
  const parts = season.word_count
    ? await wordReport(season, next, stall, signal)
    : await rankings(boards, season, { signal });

  function download(board) {
    const label =
      boards.length > 1 ? `${BOARDS[board].label} (CSV)` : "Télécharger pour un tableur (CSV)";
    return button(label, "small plain", () => stall.submit(() => saveResults(season, board)));
  }

  const toolbar = html(
    "div",
    { class: "toolbar" },
    chooser(contests, season),
    row(boards.map(download)),
  );
  const isLive = !next && isRunning();
  const live =
    isLive && alarm("Ce concours n’est pas terminé.", wayTo(location.hash, "Actualiser"));
  return stall.with(toolbar, live, parts);
}

function chooser(contests, chosen) {
  function choice({ number, started_at, word_count }) {
    const kind = word_count ? counted(word_count, "mot") : "sans liste de mots";
    const label = `${dateAndTime(started_at)} · ${kind}`;
    return html("option", { value: number, selected: number === chosen.number }, label);
  }
  // Each choice draws the view again, and the arrow keys must go on from there.
  const select = html("select", { autofocus: inAddress("concours") !== "" }, contests.map(choice));
  select.addEventListener("change", () => goTo(`#bilan?concours=${select.value}`));
  return field("Concours du", select);
}

/** `next` is the season after: a pupil who was added since then has missed nothing. */
async function wordReport(season, next, stall, signal) {
  const [{ items }, { pupils, games, isWhole }] = await Promise.all([
    read("host/pendu/words", { season: season.number }, { signal }),
    readMarks(season, { signal }),
  ]);
  const words = hardestFirst(items, games);
  const players = pupils.filter((pupil) => pupil.games.length > 0);
  const wasThere = (pupil) => !next || Date.parse(pupil.created_at) < Date.parse(next.started_at);
  const absent = pupils.filter((pupil) => pupil.games.length === 0 && wasThere(pupil));
  const toReview = words.filter(({ missed }) => missed > 0);
  const { found, missed } = countOutcomes(games);
  const figures = {
    "Ont joué": `${players.length} sur ${players.length + absent.length}`,
    Réussite: found + missed > 0 ? `${Math.round((100 * found) / (found + missed))}\u00a0%` : "–",
    "Mots à revoir": `${toReview.length} sur ${words.length}`,
  };
  return [
    !isWhole && alarm("Ce bilan ne compte que les dernières parties. Le fichier CSV les a toutes."),
    facts(figures, "tally"),
    section("Les mots, du plus raté au mieux su", ...wordBars(words, Math.max(players.length, 1))),
    toReview.length > 0 && secondChance(toReview, stall),
    absent.length > 0 &&
      section("N’ont pas joué", paragraph(absent.map(({ name }) => name).join(", "))),
    players.length > 0 && section("Élève par élève", ...marksGrid(words, players)),
    cutShort(pupils),
  ];
}

function secondChance(toReview, stall) {
  const { lengths, launch } = createLauncher();
  const words = toReview.map(({ word, clue }) => ({ word, clue }));
  const label = words.length > 1 ? `Rejouer les ${words.length} mots ratés` : "Rejouer le mot raté";
  const start = button(label, "big red", () => stall.submit(() => launch(words)));
  return html("div", { class: "second-chance" }, lengths, start);
}

async function saveResults(season, board) {
  const file = await read("host/results", { season: season.number, by: board }, { asFile: true });
  const name = `${room.title} ${season.started_at.slice(0, 10)} ${board}.csv`;
  const link = html("a", { href: URL.createObjectURL(file), download: name });
  link.click();
}
