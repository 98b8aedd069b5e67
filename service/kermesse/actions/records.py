"""The figures that each game adds to a player's record. A new game is listed here alone."""

from typing import Annotated, cast

from jeux.rules.shapes import Doc, TypedDict
from kermesse.actions.duel import BATTLES
from kermesse.actions.pendu import GAMES
from kermesse.storage.queries.players import Player

WITH_A_BOARD = (GAMES, BATTLES)


class Stats(TypedDict):
    """A game given up counts as lost."""

    spins: int
    bets: int
    pendu_won: int
    pendu_lost: int
    battles_won: int
    battles_lost: int


class Scores(TypedDict):
    pendu_score: Annotated[int, Doc("The most points held on winning a game this season, or 0.")]
    duel_score: Annotated[int, Doc("Duels won this season.")]


class GamesLeft(TypedDict):
    pendu: int
    rpg: int


def stats(player: Player) -> Stats:
    return cast(Stats, {stat: player.stats.get(stat, 0) for stat in Stats.__annotations__})


def scores(player: Player) -> Scores:
    return {"pendu_score": GAMES.score_of(player), "duel_score": BATTLES.score_of(player)}


def games_left(player: Player, games_each: int) -> GamesLeft:
    return {
        "pendu": GAMES.games_left(player, games_each),
        "rpg": BATTLES.games_left(player, games_each),
    }
