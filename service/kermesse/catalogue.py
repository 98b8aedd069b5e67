"""The one list of games. Records, rules, boards, the terminal and `verify` read it."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

import jeux
from jeux._terminal.table_game import TableGame
from jeux.rules import roulette, slots
from jeux.rules.house import HouseRules


@dataclass(frozen=True, kw_only=True)
class BuiltInGame:
    name: str
    """Names its moves in the metrics, its seeds and its board."""
    title: str
    """Names it for players."""
    section: str
    """Names its house rules."""
    tag: str
    """Names its heading in Swagger UI."""
    summary: str
    """Stands under that heading."""
    stat: str
    """Names what it counts in a player's `stats`."""
    dialogue: type[TableGame] | None = None
    """Plays it in the terminal."""


@dataclass(frozen=True, kw_only=True)
class CasinoGame(BuiltInGame):
    """A game of one move, for money. Each round is a ledger entry whose `kind` is its name."""

    tag: str = "casino"
    summary: str = "Slots and roulette, for play money."
    return_to_player: Callable[[HouseRules], Fraction]


@dataclass(frozen=True, kw_only=True)
class ScoredGame(BuiltInGame):
    """A game of several moves, stored between them, with a board of its own."""

    kind: str
    """Names its rows in the games table."""
    noun: str
    """What `verify` calls one."""
    path: str
    board_path: str
    score_meaning: str
    board_title: str
    score_unit: str

    @property
    def item(self) -> str:
        """What its operation ids call one: the end of its path, in the singular."""
        return self.path.rpartition("/")[2].removesuffix("s")


SLOTS = CasinoGame(
    name="slots",
    title="Machine à sous",
    section="slots",
    stat="spins",
    dialogue=jeux.MachineASous,
    return_to_player=lambda rules: slots.return_to_player(rules.slots),
)
ROULETTE = CasinoGame(
    name="roulette",
    title="Roulette",
    section="roulette",
    stat="bets",
    dialogue=jeux.Roulette,
    return_to_player=lambda rules: roulette.return_to_player(rules.roulette),
)
PENDU = ScoredGame(
    name="pendu",
    title="Pendu",
    section="pendu",
    tag="pendu",
    summary="Find a French word. It neither costs nor pays money.",
    stat="pendu",
    dialogue=jeux.Pendu,
    kind="pendu",
    noun="pendu game",
    path="/pendu/games",
    board_path="/pendu/board",
    score_meaning="The most points held on winning a game this season, or 0.",
    board_title="Classement du pendu",
    score_unit="point",
)
DUEL = ScoredGame(
    name="duel",
    title="Duel",
    section="rpg",
    tag="duel",
    summary="Fight one enemy, turn by turn. It neither costs nor pays money.",
    stat="battles",
    dialogue=jeux.Duel,
    kind="battle",
    noun="battle",
    path="/rpg/battles",
    board_path="/rpg/board",
    score_meaning="Duels won this season.",
    board_title="Classement du duel",
    score_unit="victoire",
)

GAMES: tuple[BuiltInGame, ...] = (SLOTS, ROULETTE, PENDU, DUEL)

CASINO_GAMES = tuple(game for game in GAMES if isinstance(game, CasinoGame))
SCORED_GAMES = tuple(game for game in GAMES if isinstance(game, ScoredGame))
