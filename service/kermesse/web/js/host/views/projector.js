// What the whole class looks at: the way in, the time left and the board. It shows no word.

import { inAddress, keepInAddress } from "../../address.js";
import { every } from "../../clock.js";
import { button, html, setText, tabs } from "../../dom.js";
import { countdown } from "../../french.js";
import { keepFresh } from "../../pages/freshness.js";
import { BOARDS } from "../../pages/standings.js";
import { room } from "../../room.js";
import { read } from "../calls.js";
import { dayOf } from "../contest-labels.js";
import { openBoards, readContests, stateInWords } from "../contests.js";
import { goTo, paragraph, typedAddress, unreachable } from "../parts.js";
import { qrCode } from "../qr.js";
import { podium, rankLine, readRanking, readRankings } from "../ranking.js";

const ROWS = 12;
const NAMES_ON_A_PAGE = 3 * ROWS;
const SECONDS_ON_A_PAGE = 10;
const TIE_RULE = "Les pénalités (pén.) départagent.";
const EXTENTS = { tous: { label: "Tous" }, podium: { label: "Podium" } };

export async function projector({ address, signal }) {
  const past = await pastContest({ signal });
  const boards = past ? await boardsOf(past, { signal }) : openBoards();
  const { title, word_count } = past ?? room.season;
  let place = address;
  const setting = () => JSON.stringify([room.season.number, room.title, openBoards(), place]);
  const firstSetting = setting();
  const clock = html("p", { class: "clock", role: "timer" });
  const stage = html("div", { class: "stage" });
  const footnote = html("span");
  const choice = {
    jeu: boards.includes(inAddress("jeu")) ? inAddress("jeu") : boards[0],
    voir: inAddress("voir") === "podium" ? "podium" : "tous",
  };
  let ranking;
  let turns = 0;

  async function load(options) {
    const board = choice.jeu;
    const how = { ...options, signal };
    const [latest, latestPlace] = await Promise.all([
      readRanking(board, past ?? room.season, how),
      read("host/address", {}, how),
    ]);
    place = latestPlace;
    if (board !== choice.jeu) return;
    ranking = latest;
    draw();
  }

  function draw() {
    const everyone = [...ranking.ranked, ...ranking.emptyHanded, ...ranking.unranked];
    const pages = choice.voir === "podium" ? 1 : Math.ceil(everyone.length / NAMES_ON_A_PAGE) || 1;
    const page = turns % pages;
    const names = everyone.slice(page * NAMES_ON_A_PAGE, (page + 1) * NAMES_ON_A_PAGE);
    const tieRule = word_count && choice.jeu === "pendu" ? TIE_RULE : "";
    setText(footnote, pages > 1 ? `Page ${page + 1} sur ${pages}` : tieRule);
    stage.replaceChildren(
      choice.voir === "podium" ? topThree(ranking.ranked) : columns(names, everyone.length),
    );
  }

  function turnPage() {
    turns += 1;
    draw();
  }

  function onTick() {
    if (setting() !== firstSetting) return goTo(location.hash);
    if (past) return setText(clock, dayOf(past));
    clock.classList.toggle("counting", room.secondsLeft > 0);
    setText(clock, room.secondsLeft > 0 ? countdown(room.secondsLeft) : stateInWords());
  }

  const choose = (name) => (value) => {
    choice[name] = value;
    // The board is left out unless it was chosen, so that the next contest brings its own.
    const kept = ["concours", "jeu", "voir"].map((each) => [each, inAddress(each)]);
    keepInAddress({ ...Object.fromEntries(kept), [name]: value });
    draw();
    refresh();
  };

  const [code] = await Promise.all([qrCode(address.url, { signal }), load()]);
  const { refresh, warning } = keepFresh(load, signal);
  onTick();
  room.addEventListener("tick", onTick, { signal });
  every(SECONDS_ON_A_PAGE, turnPage, signal);
  const games = Object.fromEntries(boards.map((board) => [board, BOARDS[board]]));
  const controls = html(
    "div",
    { class: "remote" },
    boards.length > 1 && tabs("Classement", games, choice.jeu, choose("jeu")),
    tabs("Élèves affichés", EXTENTS, choice.voir, choose("voir")),
    Boolean(document.fullscreenEnabled) && button("Plein écran", "link", toggleFullScreen),
    footnote,
    warning,
  );
  const wayIn = unreachable(address) || html("p", { class: "way-in" }, typedAddress(address));
  const names = [room.title, title].filter(Boolean).join(" · ");
  const heading = html("h1", { tabindex: -1 }, html("bdi", {}, names));
  const banner = html(
    "div",
    { class: "banner" },
    code,
    html("div", {}, heading, wayIn, controls),
    clock,
  );
  return html("div", { class: "projector" }, banner, stage);
}

/** Gives the contest that the address names, unless it is the current one. */
async function pastContest(options) {
  const wanted = Number(inAddress("concours"));
  if (!wanted || wanted === room.season.number) return undefined;
  return (await readContests(options)).find(({ number }) => number === wanted);
}

async function boardsOf(contest, options) {
  if (contest.word_count) return ["pendu"];
  return (await readRankings(contest, options)).map(({ board }) => board);
}

/** As few columns as the class needs, so that a small one is not lost in a corner. */
function columns(names, total) {
  if (total === 0) return paragraph("On n’attend plus que les joueurs !", "empty");
  const count = Math.ceil(Math.min(total, NAMES_ON_A_PAGE) / ROWS);
  const list = html("ol", { class: "ranks" }, names.map(rankLine));
  list.style.setProperty("--columns", count);
  list.style.setProperty("--rows", Math.min(ROWS, Math.ceil(total / count)));
  return list;
}

function topThree(ranked) {
  return ranked.length > 0 ? podium(ranked) : paragraph("Le podium est à prendre !", "empty");
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}
