"""Pendu: start, guess, take a hint, go on to the next level."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import TypeAdapter

from jeux.rules.french import counted
from jeux.rules.pendu import game as rules
from jeux.rules.pendu import moves
from jeux.rules.pendu.letters import bare
from jeux.rules.pendu.view import PenduView, view
from jeux.rules.shapes import Doc, TypedDict
from kermesse.actions.answers import Message, NewestFirst, Paginated
from kermesse.actions.games import Allowed, GameKind, LastingGame, about
from kermesse.actions.moves import Decision, Snapshot
from kermesse.errors import SeasonOver
from kermesse.storage.registry import Stored

_STATE = TypeAdapter(rules.Game)


class Game(LastingGame, PenduView):
    pass


class Games(Paginated):
    items: NewestFirst[Game]


class Guess(TypedDict):
    outcome: Annotated[moves.Outcome, Doc("`repeat` is a letter typed again at no cost.")]
    message: Message
    game: Game


class Hint(TypedDict):
    letter: str
    message: Message
    game: Game


class _Pendu(GameKind[rules.Game, Game]):
    kind = name = stat = "pendu"

    def encode(self, state: rules.Game) -> str:
        return _STATE.dump_json(state).decode()

    def decode(self, stored: str) -> rules.Game:
        return _STATE.validate_json(stored)

    def history(self, state: rules.Game) -> Sequence[object]:
        return state.moves

    def show(self, game: Stored[rules.Game], allowed: Allowed) -> Game:
        shown = view(game.state)
        if not (allowed.to_follow if game.status == "won" else allowed.to_move):
            shown["actions"] = []
        return {"id": game.id, **shown, **about(game, _standing(game.state))}

    def give_up(self, state: rules.Game) -> rules.Game:
        return rules.forfeit(state)

    def score_after(self, won: rules.Game, score: int) -> int:
        return max(score, won.points)


GAMES = _Pendu()


def start(now: Snapshot, level: int) -> Decision[Game]:
    return GAMES.start(now, rules.start(GAMES.next_seed(now), now.levels, now.rules.pendu, level))


def guess(
    now: Snapshot, version: int | None, letter: str | None, word: str | None
) -> Decision[Guess]:
    game = GAMES.in_hand(now, version)
    if letter:
        result = moves.guess_letter(game.state, letter)
    else:
        result = moves.guess_word(game.state, word or "")
    shown, changes, after = GAMES.advance(now, game, result.game)
    answer: Guess = {"outcome": result.outcome, "message": result.message, "game": shown}
    return Decision(answer, changes, after)


def hint(now: Snapshot, version: int | None, pay_with: moves.Payment) -> Decision[Hint]:
    game = GAMES.in_hand(now, version)
    result = moves.hint(game.state, pay_with)
    shown, changes, after = GAMES.advance(now, game, result.game)
    answer: Hint = {"letter": result.letter, "message": result.message, "game": shown}
    return Decision(answer, changes, after)


def next_level(now: Snapshot, version: int | None) -> Decision[Game]:
    won = GAMES.in_hand(now, version)
    if won.status == "won" and won.season != now.room.season:
        raise SeasonOver(
            "This win belongs to an earlier season, whose runs have ended.",
            "Cette victoire date d'une saison passée : commencez une nouvelle partie.",
        )
    spent, following = rules.follow(won.state, GAMES.next_seed(now), now.levels, now.rules.pendu)
    decision = GAMES.start(now, following)
    decision.changes.saved_game = GAMES.advance(now, won, spent).changes.saved_game
    return decision


def _standing(game: rules.Game) -> str:
    if game.status == "playing":
        return f"Niveau {game.level} : un mot de {counted(len(bare(game.word)), 'lettre')}."
    verdict = {"won": "Gagné !", "lost": "Perdu !", "abandoned": "Partie abandonnée."}
    return f"{verdict[game.status]} Le mot était « {game.word} »."
