// The current contest: its time, and how far each pupil has come. In free play, the next one.

import { randomKey } from "../../api.js";
import { button, facts, html, setText } from "../../dom.js";
import { countdown } from "../../french.js";
import { announce, ask } from "../../notices.js";
import { keepFresh } from "../../pages/freshness.js";
import { isContest, room } from "../../room.js";
import { Stall } from "../../stall.js";
import { contestHeading } from "../contest-labels.js";
import { endAfterMore, moveEnd, readReport, startFreePlay } from "../contests.js";
import { alphabetically, bar, goTo, outOf, paragraph, row, unreachable, wayTo } from "../parts.js";
import { rankingSection, readRankings } from "../ranking.js";
import { preparation } from "./preparation.js";

const EXTRA_MINUTES = 5;
const OVER =
  "Le concours est terminé. Plus personne ne joue avant le suivant, ou le retour au jeu libre.";

export async function contest({ address, signal }) {
  const { season } = room;
  if (!isContest(season)) return preparation({ signal });
  const stall = new Stall("desk", "Concours");
  const clock = html("span");
  const [tally, standings] = [html("div"), html("div", { class: "panel" })];

  async function follow(options) {
    const how = { ...options, signal };
    const { figures, parts } = await (season.word_count ? wordProgress : scores)(season, how);
    tally.replaceChildren(facts({ "Temps restant": clock, ...figures }, "tally"));
    standings.replaceChildren(...parts);
  }

  const { element: controls, update } = createControls(stall);
  function onTick() {
    if (room.season.number !== season.number) return goTo("#concours");
    setText(clock, room.secondsLeft === null ? "sans limite" : countdown(room.secondsLeft));
    update();
  }

  await follow();
  onTick();
  room.addEventListener("tick", onTick, { signal });
  const { warning } = keepFresh(follow, signal);
  const parts = [unreachable(address), contestHeading(season), stall.speech];
  return stall.with(...parts, tally, controls, warning, standings);
}

/** Gives the buttons, and `update`, which shows those that fit the contest's state. */
function createControls(stall) {
  const freePlayKey = randomKey();

  function extend() {
    // Worked out once, so that a retry adds nothing more.
    const end = endAfterMore(EXTRA_MINUTES);
    stall.submit(async () => {
      await moveEnd(end);
      announce(`Il reste ${countdown(room.secondsLeft)}.`);
    });
  }

  async function stop() {
    const question = `Terminer le concours de « ${room.title} » ?`;
    const consequence = "Les élèves ne pourront plus jouer. Leurs résultats sont gardés.";
    if (!(await ask({ question, consequence, no: "Annuler", yes: "Terminer" }))) return;
    stall.submit(() => moveEnd(room.season.started_at));
  }

  async function playFreely() {
    const question = `Revenir au jeu libre pour « ${room.title} » ?`;
    const consequence = "Ce concours ne pourra plus être prolongé. Son bilan est gardé.";
    if (!(await ask({ question, consequence, no: "Annuler", yes: "Jeu libre" }))) return;
    stall.submit(() => startFreePlay(freePlayKey).then(() => room.refresh()));
  }

  const more = button(`Ajouter ${EXTRA_MINUTES} minutes`, "small plain", extend);
  const reopen = button("Rouvrir sans limite", "small plain", () =>
    stall.submit(() => moveEnd(null)),
  );
  const project = button("Ouvrir le projecteur", "small", () =>
    open("#projecteur", "_blank", "noopener"),
  );
  const end = button("Terminer maintenant", "small red", stop);
  const results = wayTo("#bilan", "Voir le bilan", "small");
  const free = button("Revenir au jeu libre", "small plain", playFreely);
  const next = wayTo("#preparer", "Nouveau concours");
  const element = row(project, results, more, reopen, end, next, free);

  function update() {
    const { isOver, secondsLeft } = room;
    const isNews = isOver && stall.speech.hidden;
    more.hidden = secondsLeft === null;
    // With no end and no words, it would be free play.
    reopen.hidden = !isOver || !room.isWordContest;
    project.hidden = end.hidden = isOver;
    results.hidden = free.hidden = stall.speech.hidden = !isOver;
    if (isNews) stall.say(OVER);
  }

  stall.write(OVER);
  return { element, update };
}

async function wordProgress(season, options) {
  const { words, players, absent } = await readReport(season, options);
  const total = Math.min(season.games_each, words.length);
  const all = alphabetically([...players, ...absent.map((name) => ({ name }))], "name");
  const isDone = ({ tried }) => tried >= total;
  const share = (some) => `${some.length} sur ${all.length}`;

  function line(pupil) {
    const { name, right = 0, tried = 0 } = pupil;
    return html(
      "li",
      { class: isDone(pupil) && "done" },
      html("bdi", {}, name),
      html("small", {}, pupil.words ? outOf(right, tried) : "n’a pas commencé"),
      bar({ right, missed: tried - right }, total),
    );
  }

  const done = players.filter(isDone);
  return {
    figures: { Mots: total, "Ont commencé": share(players), "Ont tout essayé": share(done) },
    parts: [
      all.length > 0
        ? html("ul", { class: "progress" }, all.map(line))
        : paragraph("La classe n’a pas encore d’élèves : inscrivez-les dans Élèves."),
    ],
  };
}

async function scores(season, options) {
  const rankings = await readRankings(season, options);
  return { figures: {}, parts: rankings.map((ranking) => rankingSection(ranking)) };
}
