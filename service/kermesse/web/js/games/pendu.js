// Pendu. Each answer carries the whole game, and draw() shows it: the page works nothing out.

import { bringInSight, button, facts, form, html, setText } from "../dom.js";
import { counted } from "../french.js";
import { confetti, shake } from "../motion.js";
import { showTrouble } from "../notices.js";
import { room } from "../room.js";
import { Stall } from "../stall.js";
import { gallows } from "./gallows.js";
import { createHints } from "./hints.js";
import { createKeyboard, keyOf } from "./keyboard.js";
import { lesson } from "./lesson.js";
import { levels } from "./levels.js";
import { Sitting, moodOf } from "./sitting.js";
import { createWord, placesOf, spelled } from "./word.js";

const MOODS = { hit: "good", right_word: "good", miss: "bad", wrong_word: "bad" };

export async function pendu(context) {
  const stall = new Stall("pendu", "Pendu");
  const sitting = new Sitting(context, "pendu", "pendu/games");
  const redraw = () => sitting.display(sitting.game);
  const mode = room.isWordContest ? await lesson(sitting, context.get, redraw) : levels(sitting);

  const scene = html("div", { class: "scene" });
  const clue = html("p", { class: "clue", dir: "auto" });
  const word = createWord();
  const keyboard = createKeyboard((letter) => guess("letter", letter), context.signal);
  const hints = createHints(takeHint, mode.hasPoints);
  const wholeWord = html("input", {
    "aria-label": "Le mot entier",
    placeholder: "Le mot entier",
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
  });
  const propose = html("button", { class: "small" }, "Proposer");
  const proposal = form("row", guessWord, wholeWord, propose);
  const giveUp = button("Abandonner", "link", () => sitting.giveUp(mode.forfeit));
  // The hints are not next to the keys, where a finger that slips would pay for one.
  const moves = html("div", { class: "moves" }, proposal, hints.element, giveUp);

  function draw(game, before) {
    const isPlaying = game?.status === "playing";
    mode.draw(game);
    const penalties = game ? `${game.penalties} / ${game.allowed_penalties}` : "–";
    const tally = facts({ ...mode.tally(game), Pénalités: penalties }, "tally");
    scene.replaceChildren(gallows(game), tally);
    setText(clue, game?.clue ?? "");
    word.show(game, before);
    keyboard.show(game);
    keyboard.element.hidden = !game || mode.isFinished();
    moves.hidden = !isPlaying;
    mode.ends.hidden = isPlaying;
    if (!game) return;
    hints.show(game);
    if (game.id !== before?.id) {
      wholeWord.value = "";
      if (isPlaying) turnToNewWord();
    } else if (game.penalties > before.penalties) shake(scene.firstChild);
    if (!isPlaying && before?.status === "playing") bringInSight(word.element);
  }

  /** Shows down to the row under the keys, since the button that goes on will take its place. */
  function turnToNewWord() {
    // The button that had the focus has just been hidden.
    word.element.focus({ preventScroll: true });
    bringInSight(stall.heading, proposal, word.element, clue);
  }

  function greet(game) {
    if (!game) return stall.say(mode.invitation);
    if (game.status === "playing")
      return stall.say("Votre partie vous attendait.", "", summary(game));
    const invitation = sitting.can("next") ? " On continue ?" : "";
    stall.say(`${game.message}${invitation}`, moodOf(game));
  }

  /** A guess or a hint answers with `game` inside. The other moves answer with the game itself. */
  function show(answer) {
    const game = answer.game ?? answer;
    sitting.display(game);
    if (answer.outcome === "wrong_word") wholeWord.value = "";
    stall.say(answer.message, moodOf(game) ?? MOODS[answer.outcome], summary(game));
    if (game.status === "won") confetti();
  }

  /** Fingers are quicker than the network: what is typed meanwhile waits for its turn. */
  function guess(kind, text) {
    const isNew = () => kind === "word" || !sitting.game.tried.includes(keyOf(text));
    const move = () => sitting.move("guesses", `« ${text} »`, { [kind]: text });
    const choose = () => sitting.can(kind) && isNew() && move();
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

  function takeHint(payment) {
    // Left on its button, the focus would make each Space or Enter buy another.
    word.element.focus({ preventScroll: true });
    sitting.line.play(() => sitting.move("hints", "indice", { pay_with: payment }));
  }

  /** Words the game for those who listen to the page. The clue is read out with a new word. */
  function summary(game) {
    const points = mode.hasPoints ? `${counted(game.points, "point")}, ` : "";
    const score = `${points}${counted(game.penalties, "pénalité")}.`;
    if (game.status !== "playing") return score;
    const opening = game.clue && game.moves.length === 0 ? `${game.clue}. ` : "";
    return `${opening}${spelled(game)} ${score}`;
  }

  await sitting.open({ stall, start: mode.start, draw, greet, show });
  // The keys stay when the game ends, so that no button comes under a finger that is still typing.
  const parts = [clue, word.element, stall.speech, keyboard.element, moves, mode.ends];
  return stall.with(scene, html("div", { class: "panel" }, parts));
}
