// The report of this contest or a past one: what to teach again, and who needs it.

import { inAddress } from "../../address.js";
import { button, enable, facts, field, html } from "../../dom.js";
import { BOARDS } from "../../pages/standings.js";
import { room } from "../../room.js";
import { Stall } from "../../stall.js";
import { download } from "../calls.js";
import { contestHeading, contestOption } from "../contest-labels.js";
import { isRunning, readContests, readReport, readWords } from "../contests.js";
import { mendingSection } from "../mending.js";
import { alarm, dayInFileName, goTo, paragraph, row, section, wayTo } from "../parts.js";
import { readPupils } from "../pupils.js";
import { rankingSection, rankWords, readRankings } from "../ranking.js";
import { marksGrids, wordBars } from "../word-report.js";
import { reuse } from "./preparation.js";

const REVISION = "Révision : ";
const TICKS =
  "Cochez les mots à rejouer. Un mot est déjà coché si au moins un quart de ceux qui l’ont " +
  "essayé l’ont raté.";
const SET_ASIDE =
  "Sans mot juste, et rarement proches, leurs réponses ne servent pas à choisir les mots à revoir.";

export async function report({ signal }) {
  const contests = await readContests({ signal });
  const stall = new Stall("desk report", "Bilan");
  if (contests.length === 0) {
    stall.write("Après un concours, vous verrez ici les mots à revoir et les résultats de chacun.");
    return stall.with(stall.speech, row(wayTo("#concours", "Préparer un concours", "big")));
  }
  const contest =
    contests.find(({ number }) => number === Number(inAddress("concours"))) ?? contests[0];
  const read = contest.word_count ? wordReport : scoreReport;
  const { boards, parts, list } = await read(contest, signal);

  function csv(board) {
    const { label } = BOARDS[board];
    const which = [room.title, dayInFileName(contest.started_at), contest.title];
    const name = [...which, boards.length > 1 && label].filter(Boolean).join(" - ");
    const query = { season: contest.number, by: board };
    const save = () => download("host/results", query, `${name}.csv`);
    const text = `${boards.length > 1 ? label : "Tableur"} (CSV)`;
    return button(text, "small plain", () => stall.submit(save));
  }

  const project = () => open(`#projecteur?concours=${contest.number}`, "_blank", "noopener");
  const toolbar = html(
    "div",
    { class: "toolbar screen-only" },
    chooser(contests, contest),
    row(
      button("Imprimer", "small plain", () => print()),
      button("Projeter le classement", "small plain", project),
      boards.map(csv),
    ),
  );
  const isLive = contest.number === room.season.number && isRunning();
  const live =
    isLive && alarm("Ce concours n’est pas terminé.", wayTo(location.hash, "Actualiser"));
  const mending = mendingSection(contest, stall, list);
  return stall.with(toolbar, contestHeading(contest), live, parts, mending);
}

function chooser(contests, chosen) {
  const options = contests.map((contest) => contestOption(contest, contest === chosen));
  // Each choice draws the view again, and the arrow keys must go on from there.
  const select = html("select", { autofocus: inAddress("concours") !== "" }, options);
  select.addEventListener("change", () => goTo(`#bilan?concours=${select.value}`));
  return field("Concours", select);
}

async function scoreReport(contest, signal) {
  const rankings = await readRankings(contest, { signal });
  return {
    boards: rankings.map(({ board }) => board),
    parts: rankings.map((ranking) => rankingSection(ranking)),
  };
}

async function wordReport(contest, signal) {
  const [list, found, pupils] = await Promise.all([
    readWords(contest, { signal }),
    readReport(contest, { signal }),
    readPupils({ signal }),
  ]);
  const ranking = await rankWords(contest, found, { signal });
  const { words, players, absent } = found;
  const setAside = players.filter(({ set_aside }) => set_aside).map(({ name }) => name);
  const figures = {
    "Ont joué": `${players.length} sur ${players.length + absent.length}`,
    "Mots à revoir": `${words.filter(({ to_review }) => to_review).length} sur ${words.length}`,
  };
  const parts = [
    facts(figures, "tally"),
    wordSection(contest, list.items, found),
    setAside.length > 0 && section("Mis à part", paragraph(`${setAside.join(", ")}. ${SET_ASIDE}`)),
    absent.length > 0 && section("N’ont pas joué", paragraph(absent.join(", "))),
    players.length > 0 && section("Élève par élève", ...marksGrids(found, pupils)),
    players.length > 0 && rankingSection({ ...ranking, unranked: [] }, "Classement"),
  ];
  return { boards: ["pendu"], parts, list };
}

/** The words as bars, and the ways to play the ticked ones again, or the whole `list`. */
function wordSection(contest, list, found) {
  const boxes = found.words.map(({ to_review: checked }) =>
    html("input", { type: "checkbox", checked, onchange: showCount }),
  );
  // The report leaves out a word's other spellings.
  const entryOf = ({ word }) => list.find((entry) => entry.word === word);
  const ticked = () => found.words.filter((_, place) => boxes[place].checked).map(entryOf);
  const title = contest.title && REVISION + contest.title.replace(REVISION, "");
  const replay = button("", "big red", () => reuse({ ...contest, title }, ticked()));

  function showCount() {
    const { length } = ticked();
    const some = length === 1 ? "le mot coché" : `les ${length} mots cochés`;
    replay.textContent = length > 0 ? `Rejouer ${some}` : "Aucun mot coché";
    enable(replay, length > 0);
  }

  showCount();
  const whole = button("Reprendre toute la liste", "small plain", () => reuse(contest, list));
  return section(
    "Les mots, du moins su au mieux su",
    ...wordBars(contest, found, boxes),
    html("div", { class: "second-chance screen-only" }, paragraph(TICKS, "advice"), whole, replay),
  );
}
