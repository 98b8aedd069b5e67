// Pendu. Each answer carries the whole game, and draw() shows it: the page works nothing out.

import { bringInSight, button, facts, html, setText } from "../dom.js";
import { counted } from "../french.js";
import { confetti, shake } from "../motion.js";
import { ask, showTrouble } from "../notices.js";
import { room } from "../room.js";
import { Stall } from "../stall.js";
import { gallows } from "./gallows.js";
import { createHints } from "./hints.js";
import { createKeyboard, keyOf } from "./keyboard.js";
import { lesson } from "./lesson.js";
import { levels } from "./levels.js";
import { Sitting, moodOf } from "./sitting.js";
import { isAlreadyTried, isOneLetter, isWordFirst } from "./spelling.js";
import { BY_LETTER, createWays } from "./ways.js";
import { createWordField, writtenWords } from "./whole-word.js";
import { createWord, placesOf, spelled } from "./word.js";

const MOODS = { hit: "good", right_word: "good", miss: "bad", wrong_word: "bad" };
const FINISHED = "Vous avez fini tous vos mots !";

export async function pendu(context) {
  const isSpelling = room.season.spelling;
  const stall = new Stall("pendu", room.titleOf("pendu"));
  stall.element.classList.toggle("spelling", isSpelling);
  const sitting = new Sitting(context, "pendu", "pendu/games");
  const redraw = () => sitting.display(sitting.game);
  const mode = room.isWordContest ? await lesson(sitting, context.get, redraw) : levels(sitting);

  const scene = html("div", { class: "scene" });
  const clue = html("p", { class: "clue", dir: "auto" });
  const word = createWord();
  const hints = createHints(takeHint, mode.hasPoints);
  const { input: wholeWord, element: proposal, wipeSent } = createWordField(guessWord, isSpelling);
  const ways = createWays(showWay);
  const playLetter = (letter) => guess("letter", letter);
  const keyboard = createKeyboard(playLetter, context.signal, isSpelling && returnToField);
  const written = html("div");
  // Where the focus rests between moves.
  const home = isSpelling ? wholeWord : word.element;
  const giveUp = button("Abandonner", "link", () => sitting.giveUp(mode.forfeit));
  // The hints are not next to the keys, where a finger that slips would pay for one.
  const moves = html("div", { class: "moves" }, !isSpelling && proposal, hints.element, giveUp);

  function draw(game, before) {
    const isPlaying = game?.status === "playing";
    mode.draw(game);
    const penalties = game ? `${game.penalties} / ${game.allowed_penalties}` : "–";
    const tally = facts({ ...mode.tally(game), Pénalités: penalties }, "tally");
    scene.replaceChildren(gallows(game), tally);
    setText(clue, game?.clue ?? "");
    word.show(game, before);
    word.element.hidden = game ? isWordFirst(game) : isSpelling;
    keyboard.show(game);
    if (game?.id !== before?.id) ways.chooseWord();
    showWay();
    moves.hidden = !isPlaying;
    mode.ends.hidden = isPlaying;
    written.hidden = !game?.typed.length;
    if (!game) return;
    written.replaceChildren(writtenWords(game));
    hints.show(game);
    // Why it is greyed would give the word's length away.
    hints.element.hidden = isWordFirst(game) && !sitting.can("hint_penalty");
    if (game.id !== before?.id) {
      wholeWord.value = "";
      if (isPlaying) turnToNewWord();
    } else if (game.penalties > before.penalties) shake(scene.firstChild);
    if (isPlaying && isWordFirst(before) && !isWordFirst(game)) {
      bringInSight(stall.speech, word.element, clue);
    }
    if (!isPlaying && before?.status === "playing") bringInSight(word.element);
  }

  /** A spelling contest shows the field or the keys: side by side, a child mixes them up. */
  function showWay() {
    const { game } = sitting;
    const isPlaying = game?.status === "playing";
    ways.element.hidden = !isSpelling || !isPlaying || isWordFirst(game);
    keyboard.element.hidden = !game || mode.isFinished() || (isSpelling && !ways.isByLetter());
    proposal.hidden = !isPlaying || ways.isByLetter();
  }

  function returnToField() {
    ways.chooseWord();
    showWay();
    wholeWord.focus();
  }

  /** Shows down to the row under the keys, since the button that goes on will take its place. */
  function turnToNewWord() {
    // The button that had the focus has just been hidden.
    home.focus({ preventScroll: true });
    bringInSight(stall.heading, proposal, word.element, clue);
  }

  function greet(game) {
    if (!game) return stall.say(mode.invitation);
    if (game.status === "playing") return tell("Votre partie vous attendait.", game);
    tell(`${game.message}${sitting.can("next") ? " On continue ?" : ""}`, game);
  }

  /** A guess or a hint answers with `game` inside. The other moves answer with the game itself. */
  function show(answer) {
    const game = answer.game ?? answer;
    sitting.display(game);
    if (answer.outcome === "wrong_word") wipeSent();
    tell(answer.message, game, MOODS[answer.outcome]);
    if (game.status === "won") confetti();
  }

  function tell(message, game, mood) {
    const news = mode.isFinished() ? `${message} ${FINISHED}` : message;
    stall.say(news, moodOf(game) ?? mood, summary(game));
  }

  /** Fingers are quicker than the network: what is typed meanwhile waits for its turn. */
  function guess(kind, text) {
    const isNew = () =>
      kind === "word"
        ? !isAlreadyTried(sitting.game, text)
        : !sitting.game.tried.includes(keyOf(text));
    const move = () => sitting.move("guesses", `« ${text} »`, { [kind]: text });
    const choose = () => sitting.can(kind) && isNew() && move();
    if (sitting.can(kind)) sitting.line.enqueue(`${kind} ${text}`, choose);
  }

  async function guessWord(text) {
    const { game } = sitting;
    if (isAlreadyTried(game, text)) {
      stall.say(`Vous avez déjà essayé « ${text} ».`);
    } else if (!isOneLetter(text) || (await isLetterTheWord(game, text))) {
      guess("word", text);
    }
  }

  /** Before the first try, the page does not know how long the word is. */
  function isLetterTheWord(game, letter) {
    if (isWordFirst(game)) return confirmOneLetter(letter);
    if (placesOf(game).length === 1) return true;
    const way = isSpelling ? `choisissez « ${BY_LETTER} »` : "touchez-la sur le clavier";
    showTrouble(`Ici, on écrit le mot entier. Pour une seule lettre, ${way}.`);
  }

  function takeHint(payment) {
    // Left on its button, the focus would make each Space or Enter buy another.
    home.focus({ preventScroll: true });
    sitting.line.play(() => sitting.move("hints", "indice", { pay_with: payment }));
  }

  /** Words the game for those who listen to the page. The clue is read out with a new word. */
  function summary(game) {
    const points = mode.hasPoints ? `${counted(game.points, "point")}, ` : "";
    const score = `${points}${counted(game.penalties, "pénalité")}.`;
    if (game.status !== "playing") return score;
    const opening = game.clue && game.moves.length === 0 ? `${game.clue}. ` : "";
    return isWordFirst(game) ? opening : `${opening}${spelled(game)} ${score}`;
  }

  await sitting.open({ stall, start: mode.start, draw, greet, show });
  // The keys stay when the game ends, so that no button comes under a finger that is still typing.
  const controls = isSpelling
    ? [ways.element, proposal, keyboard.element, stall.speech]
    : [stall.speech, keyboard.element];
  const parts = [clue, word.element, written, ...controls, moves, mode.ends];
  return stall.with(scene, html("div", { class: "panel" }, parts));
}

function confirmOneLetter(letter) {
  return ask({
    question: `Votre mot est « ${letter} » ?`,
    consequence: "Ici, on écrit le mot entier, et pas une lettre à la fois.",
    no: "Non, j’écris le mot entier",
    yes: "Oui, il n’a qu’une lettre",
  });
}
