"""Guesses and hints, with what each earns and costs."""

from dataclasses import dataclass, replace
from typing import Literal

from jeux.rules.draws import draws
from jeux.rules.errors import HintUnavailable, IllegalMove, NotEnoughPoints, WordFirst
from jeux.rules.french import counted
from jeux.rules.pendu.game import Move, PenduState
from jeux.rules.pendu.letters import bare, spell, to_letter, to_word
from jeux.rules.status import Status, require_playing

Outcome = Literal["hit", "miss", "repeat", "right_word", "wrong_word"]
Payment = Literal["penalty", "points"]


@dataclass(frozen=True, slots=True)
class Guess:
    game: PenduState
    outcome: Outcome
    message: str


@dataclass(frozen=True, slots=True)
class Hint:
    game: PenduState
    letter: str
    message: str


def guess_letter(game: PenduState, typed: str) -> Guess:
    letter = to_letter(typed)
    require_playing(game.status)
    if not game.takes_letters:
        raise WordFirst
    move, rules = Move("letter", letter), game.rules
    in_word, repeated = letter in bare(game.word), letter in game.tried
    if in_word and not repeated:
        after = _after(game, move, points=rules.points_per_hit)
        return Guess(after, "hit", f"Oui, le mot contient « {letter} ».{_ending(after)}")
    if in_word:
        return Guess(game, "repeat", f"La lettre « {letter} » est déjà trouvée.")
    if repeated and not rules.repeated_miss_costs:
        return Guess(game, "repeat", f"Vous avez déjà proposé « {letter} ».")
    after = _after(game, move, points=-rules.points_per_miss, penalties=1)
    news = f"Vous avez déjà proposé « {letter} »" if repeated else f"Pas de « {letter} »"
    return Guess(after, "miss", f"{news} : une pénalité.{_ending(after)}")


def guess_word(game: PenduState, typed: str) -> Guess:
    word = to_word(typed)
    require_playing(game.status)
    move, game = Move("word", bare(spell(word))), replace(game, typed=(*game.typed, word))
    has_its_letters = move.value in map(bare, game.spellings)
    is_right = spell(word) in game.spellings if game.spelling_counts else has_its_letters
    if is_right:
        points = game.rules.points_per_hit * len(game.hidden_letters)
        after = _after(game, move, points=points, is_solved=True)
        return Guess(after, "right_word", f"C'est le bon mot.{_ending(after)}")
    after = _after(game, move, penalties=1)
    news = "Presque ! Le mot ne s'écrit pas ainsi" if has_its_letters else "Ce n'est pas le mot"
    return Guess(after, "wrong_word", f"{news} : une pénalité.{_ending(after)}")


def hint(game: PenduState, pay_with: Payment) -> Hint:
    require_playing(game.status)
    if refusal := hint_refusal(game, pay_with):
        raise refusal
    hidden = sorted(game.hidden_letters)
    letter = hidden[draws(game.seed, f"hint:{len(game.tried)}")(0, len(hidden) - 1)]
    if pay_with == "penalty":
        after, price = _after(game, Move("hint_penalty", letter), penalties=1), "une pénalité"
    else:
        after = _after(game, Move("hint_points", letter), points=-game.rules.hint_price)
        price = counted(game.rules.hint_price, "point")
    return Hint(after, letter, f"Indice, pour {price} : le mot contient « {letter} ».")


def hint_refusal(game: PenduState, pay_with: Payment) -> IllegalMove | None:
    if len(game.hidden_letters) == 1:
        return HintUnavailable(message="Il ne reste qu'une lettre à trouver : pas d'indice.")
    if pay_with == "penalty" and game.penalties >= game.rules.allowed_penalties:
        return HintUnavailable(message="Une pénalité de plus vous ferait perdre : pas d'indice.")
    if pay_with == "points" and game.points < game.rules.hint_price:
        return NotEnoughPoints()
    return None


def _after(
    game: PenduState, move: Move, *, points: int = 0, penalties: int = 0, is_solved: bool = False
) -> PenduState:
    is_new_letter = move.action != "word" and move.value not in game.tried
    tried = (*game.tried, move.value) if is_new_letter else game.tried
    status: Status = "playing"
    if is_solved or set(bare(game.word)).issubset(tried):
        status = "won"
    elif game.penalties + penalties > game.rules.allowed_penalties:
        status = "lost"
    return replace(
        game,
        points=max(0, game.points + points),
        penalties=game.penalties + penalties,
        tried=tried,
        moves=(*game.moves, move),
        status=status,
    )


def _ending(game: PenduState) -> str:
    if game.status == "playing":
        return ""
    verdict = "Gagné" if game.status == "won" else "Perdu"
    return f" {verdict} ! Le mot était « {game.as_written} »."
