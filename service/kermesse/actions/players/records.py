"""The figures that each game adds to a player's record."""

from typing import Annotated, Any

from jeux.rules.shapes import Doc, Keys
from kermesse.actions.play.word_contests import read_score
from kermesse.catalogue import CASINO_GAMES, SCORED_GAMES
from kermesse.storage.queries.players import Player
from kermesse.storage.queries.seasons import Season

STAT_NAMES = (
    *(game.stat for game in CASINO_GAMES),
    *(f"{game.stat}_{ending}" for game in SCORED_GAMES for ending in ("won", "lost")),
)
SCORE_TYPES: dict[str, Any] = {
    f"{game.name}_score": Annotated[int, Doc(game.score_meaning)] for game in SCORED_GAMES
}

Stats = Annotated[
    dict[str, int], Keys("Stats", dict.fromkeys(STAT_NAMES, int), "A game given up counts as lost.")
]
GamesLeft = Annotated[
    dict[str, int], Keys("GamesLeft", {game.section: int for game in SCORED_GAMES})
]


def stats(player: Player) -> Stats:
    return {name: player.stats.get(name, 0) for name in STAT_NAMES}


def scores(player: Player, season: Season) -> dict[str, int]:
    """Give the player's score in each game, for the current season."""
    return {
        name: read_score(game.name, season, player.season_stats.get(name, 0)).score
        for game, name in zip(SCORED_GAMES, SCORE_TYPES, strict=True)
    }


def games_started(player: Player, label: str) -> int:
    return player.season_stats.get(f"{label}_started", 0)


def games_left(player: Player, games_each: int) -> GamesLeft:
    return {
        game.section: max(0, games_each - games_started(player, game.name)) for game in SCORED_GAMES
    }
