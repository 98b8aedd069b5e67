// Pendu. Each answer carries the whole game, and draw() shows it: the page works nothing out.

import { button, facts, form, html } from "../dom.js";
import { counted } from "../french.js";
import { confetti, shake } from "../motion.js";
import { ask, showTrouble } from "../notices.js";
import { Stall } from "../stall.js";
import { gallows } from "./gallows.js";
import { createHints } from "./hints.js";
import { createKeyboard } from "./keyboard.js";
import { Sitting } from "./sitting.js";
import { createWord, placesOf, spelled } from "./word.js";

const MOODS = { hit: "good", right_word: "good", miss: "bad", wrong_word: "bad" };
const ENDINGS = { won: "Gagné !", lost: "Perdu !", abandoned: "Partie abandonnée." };

export async function pendu(context) {
  const stall = new Stall("pendu", "Pendu");
  const sitting = new Sitting(context, "pendu/games");
  const play = (name, body) => sitting.line.play(() => sitting.move(name, body));

  const scene = html("div", { class: "scene" });
  const word = createWord();
  const keyboard = createKeyboard((letter) => guess("letter", letter), context.signal);
  const hints = createHints((payment) => play("hints", { pay_with: payment }));
  const wholeWord = html("input", {
    "aria-label": "Le mot entier",
    placeholder: "Le mot entier",
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
  });
  const moves = html(
    "div",
    { class: "moves" },
    hints.element,
    form("row", guessWord, wholeWord, html("button", { class: "small" }, "Proposer")),
    button("Abandonner", "link", () => sitting.giveUp()),
  );
  const next = button("Niveau suivant", "big", () => play("next"));
  const start = button("Nouvelle partie", "big red", startOver);

  function draw(game, before) {
    const isPlaying = game?.status === "playing";
    scene.replaceChildren(gallows(game), tally(game));
    word.show(game, before);
    keyboard.show(game);
    keyboard.element.hidden = !game;
    moves.hidden = !isPlaying;
    next.hidden = !sitting.can("next");
    start.className = next.hidden ? "big red" : "link";
    if (!game) return;
    hints.show(game);
    if (game.id !== before?.id) {
      wholeWord.value = "";
      // The button that had the focus has just been hidden.
      if (isPlaying) word.element.focus();
    } else if (game.penalties > before.penalties) shake(scene.firstChild);
  }

  function greet(game) {
    if (!game) return stall.say("Trouvez le mot, lettre par lettre, et sauvez l’épouvantail !");
    if (game.status === "playing")
      return stall.say("Votre partie vous attendait.", "", summary(game));
    const invitation = sitting.can("next") ? " On continue ?" : "";
    const mood = game.status === "won" ? "good" : "bad";
    stall.say(`${ENDINGS[game.status]} Le mot était « ${game.word} ».${invitation}`, mood);
  }

  /** A guess or a hint answers with `game` inside. The other moves answer with the game itself. */
  function show(answer) {
    const game = answer.game ?? answer;
    sitting.display(game);
    if (answer.outcome === "wrong_word") wholeWord.value = "";
    const mood = game.status === "abandoned" ? "bad" : MOODS[answer.outcome];
    stall.say(answer.message, mood, summary(game));
    if (game.status === "won") confetti();
  }

  /** Fingers are quicker than the network: what is typed meanwhile waits for its turn. */
  function guess(kind, text) {
    const choose = () => sitting.can(kind) && sitting.move("guesses", { [kind]: text });
    if (sitting.can(kind)) sitting.line.enqueue(`${kind} ${text}`, choose);
  }

  function guessWord() {
    const isOneLetter = /^\s*\p{L}\p{M}*\s*$/u.test(wholeWord.value);
    if (isOneLetter && placesOf(sitting.game).length > 1) {
      showTrouble("Ici, on écrit le mot entier. Pour une seule lettre, touchez-la sur le clavier.");
    } else {
      guess("word", wholeWord.value);
    }
  }

  async function startOver() {
    if (!sitting.can("next") || (await confirmEndingRun(sitting.game))) sitting.start();
  }

  await sitting.open({ stall, start, draw, greet, show });
  // The keys stay when the game ends, so that no button comes under a finger that is still typing.
  const ends = html("div", { class: "row ends" }, next, start);
  const parts = [word.element, stall.speech, keyboard.element, moves, ends, sitting.notice];
  return stall.with(scene, html("div", { class: "panel" }, parts));
}

function confirmEndingRun({ level, points }) {
  return ask({
    question: "Repartir de zéro ?",
    consequence: `Votre série s’arrêtera au niveau ${level}, avec ${counted(points, "point")}.`,
    no: "Non, je continue",
    yes: "Oui, je recommence",
  });
}

function tally(game) {
  const values = {
    Niveau: game?.level ?? "–",
    Points: game?.points ?? "–",
    Pénalités: game ? `${game.penalties} / ${game.allowed_penalties}` : "–",
  };
  return facts(values, "tally");
}

function summary(game) {
  const score = `${counted(game.points, "point")}, ${counted(game.penalties, "pénalité")}.`;
  return game.status === "playing" ? `${spelled(game)} ${score}` : score;
}
