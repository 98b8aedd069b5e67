// Pendu. Each answer carries the whole game, and show() draws it: the page works nothing out.

import { gameToResume, get, post } from "../api.js";
import { button, enable, facts, form, html, unseen } from "../dom.js";
import { counted } from "../french.js";
import { confetti, pop, shake } from "../motion.js";
import { confirmGivingUp } from "../notices.js";
import { Stall } from "../stall.js";
import { gallows } from "./gallows.js";
import { createKeyboard } from "./keyboard.js";

const GAMES = "pendu/games";
const MOODS = { hit: "good", right_word: "good", miss: "bad", wrong_word: "bad" };

export async function pendu({ signal }) {
  let game = await gameToResume(GAMES);
  const route = (move) => `${GAMES}/${game.id}/${move}`;
  const stall = new Stall("pendu", "Pendu", async () => show(await get(`${GAMES}/${game.id}`)));
  const typedAhead = new Set();

  const scene = html("div", { class: "scene" });
  const word = html("p", { class: "word", tabindex: -1 });
  const keyboard = createKeyboard(guessLetter, signal);
  const wholeWord = html("input", {
    "aria-label": "Le mot entier",
    placeholder: "Le mot entier",
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
  });
  const hintForPenalty = button("Indice : 1 pénalité", "small", () => takeHint("penalty"));
  const hintForPoints = button("", "small", () => takeHint("points"));
  const moves = html(
    "div",
    { class: "moves" },
    keyboard.element,
    html("div", { class: "row" }, hintForPenalty, hintForPoints),
    form("row", guessWord, wholeWord, html("button", { class: "small" }, "Proposer")),
    button("Abandonner", "link", giveUp),
  );
  const next = button("Niveau suivant", "big", () => begin(route("next")));
  const start = button("Nouvelle partie", "big red", () => begin(GAMES));

  function show(latest) {
    const before = game;
    game = latest;
    const playing = game?.status === "playing";
    const can = (action) => game?.actions.includes(action) ?? false;
    scene.replaceChildren(gallows(game), tally(game));
    word.replaceChildren(...tiles(game));
    moves.hidden = !playing;
    start.hidden = playing;
    next.hidden = !can("next");
    if (!game) return;
    keyboard.show(game);
    hintForPoints.textContent = `Indice : ${counted(game.rules.hint_price, "point")}`;
    enable(hintForPenalty, can("hint_penalty"));
    enable(hintForPoints, can("hint_points"));
    // The control that had the focus has just been hidden.
    if (game.status !== before?.status) firstControl().focus();
    if (before?.id === game.id) animateChanges(before);
  }

  function firstControl() {
    if (game.status === "playing") return word;
    return next.hidden ? start : next;
  }

  function animateChanges(before) {
    const [was, is] = [before, game].map(({ mask }) => mask.split(" "));
    word.querySelectorAll(".tile").forEach((tile, place) => was[place] !== is[place] && pop(tile));
    if (game.penalties > before.penalties) shake(scene.firstChild);
    if (game.status === "won" && before.status === "playing") confetti();
  }

  function begin(path) {
    stall.play(async () => {
      show(await post(path));
      wholeWord.value = "";
      stall.say(`Niveau ${game.level} : à vous de trouver le mot !`, "", summary(game));
    });
  }

  async function send(move, body) {
    const answer = await post(route(move), body);
    show(answer.game);
    stall.say(answer.message, MOODS[answer.outcome], summary(game));
  }

  /** Fingers are quicker than the network: letters typed meanwhile wait for their turn. */
  async function guessLetter(typed) {
    if (!game?.actions.includes("letter")) return;
    const isAlreadySending = typedAhead.size > 0;
    typedAhead.add(typed);
    if (isAlreadySending) return;
    for (const letter of typedAhead) {
      const worked = await stall.play(() => send("guesses", { letter }));
      typedAhead.delete(letter);
      if (!worked || !game.actions.includes("letter")) typedAhead.clear();
    }
  }

  function guessWord() {
    const guess = { word: wholeWord.value };
    stall.play(async () => {
      await send("guesses", guess);
      wholeWord.value = "";
    });
  }

  function takeHint(payment) {
    stall.play(() => send("hints", { pay_with: payment }));
  }

  async function giveUp() {
    if (!(await confirmGivingUp())) return;
    stall.play(async () => {
      show(await post(route("forfeit")));
      stall.say(`Partie abandonnée. Le mot était « ${game.word} ».`, "bad");
    });
  }

  show(game);
  stall.say(greeting(game));
  const panel = html("div", { class: "panel" }, word, stall.speech, moves);
  panel.append(html("div", { class: "row" }, next, start));
  return stall.with(scene, panel);
}

function greeting(game) {
  if (!game) return "Trouvez le mot, lettre par lettre, et sauvez l’épouvantail !";
  return game.status === "won"
    ? "Ce mot est trouvé. On continue ?"
    : "Votre partie vous attendait.";
}

function tally(game) {
  const values = {
    Niveau: game?.level ?? "–",
    Points: game?.points ?? "–",
    Pénalités: game ? `${game.penalties} / ${game.allowed_penalties}` : "–",
  };
  return facts(values, "tally");
}

/** Once the game has ended, the letters that were not found show too, in another colour. */
function tiles(game) {
  const places = (game?.mask ?? "? ? ? ? ?").split(" ");
  const drawn = places.map((place, index) => {
    const letter = game?.word?.[index] ?? place.replace("_", "");
    const state = place !== "_" || game?.status === "won" ? "found" : letter && "missed";
    return html("span", { class: `tile ${state}`, "aria-hidden": "true" }, letter);
  });
  return game ? [...drawn, unseen(game.word ?? spelled(game))] : drawn;
}

function spelled({ mask }) {
  const places = mask.replaceAll("_", "blanc").split(" ");
  return `Mot de ${counted(places.length, "case")} : ${places.join(", ")}.`;
}

function summary(game) {
  const score = `${counted(game.points, "point")}, ${counted(game.penalties, "pénalité")}.`;
  return game.status === "playing" ? `${spelled(game)} ${score}` : score;
}
