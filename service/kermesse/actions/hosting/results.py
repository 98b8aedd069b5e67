"""A season's results as CSV: everyone by their money, or by one board."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple, TypeVar

from jeux.rules.shapes import Named
from kermesse.actions.context import InRoom
from kermesse.actions.hosting import pendu_review, seasons, spreadsheet
from kermesse.actions.play import custom, word_contests
from kermesse.actions.players import records
from kermesse.catalogue import CASINO_GAMES, PENDU, SCORED_GAMES, ScoredGame
from kermesse.storage.queries import board, games, ledger, players
from kermesse.storage.queries.board_sizes import CASINO
from kermesse.storage.queries.players import Player
from kermesse.storage.query import AFTER_EVERY_NUMBER
from kermesse.storage.steps import PLAYERS_PER_STEP

BOARDS = (CASINO, *(game.name for game in SCORED_GAMES))
MISSED = "raté"
START_OF_EVERY_FILE = spreadsheet.as_file(["rank;name;"])

if TYPE_CHECKING:
    BoardName = str
else:
    BoardName = Annotated[Literal[*BOARDS], Named("BoardName")]

_Row = TypeVar("_Row", bound=tuple[Any, ...])


class _Standing(NamedTuple):
    """Sorts as a board does, with the unranked last."""

    is_unranked: bool
    negated_score: int
    name_key: str
    text: str


_Table = tuple[Sequence[str], Iterable[_Standing]]
"""The headings that follow the rank and the name, and a line for each player."""


def as_csv(here: InRoom, season: int | None, by: BoardName | None = None) -> bytes:
    results = _Results(here, season)
    if by is None:
        headings, lines = results.by_money()
    elif by == CASINO:
        headings, lines = results.by_casino()
    else:
        headings, lines = results.by_game(next(game for game in SCORED_GAMES if game.name == by))
    return spreadsheet.as_file([spreadsheet.line(["rank", "name", *headings]), *_ranked(lines)])


class _Results:
    """Builds the tables of one season, for those who were in the room at its end."""

    def __init__(self, here: InRoom, season: int | None) -> None:
        self._here = here
        self._season = seasons.chosen(here, season)
        self._is_live = seasons.has_live_board(here, self._season)
        self._scores = defaultdict(
            dict, board.all_scores(here.tx, here.room.id, self._season.number)
        )

    def by_money(self) -> _Table:
        """Rank everyone. Money and scores are the season's, and the rest is as it is now."""

        def line(player: Player) -> _Standing:
            cents = self._cents(player)
            return _standing(
                player,
                cents,
                spreadsheet.euros(cents),
                *(self._score(game, player).score for game in SCORED_GAMES),
                *records.stats(player).values(),
                _external_id(player),
                *map(spreadsheet.time, (player.created_at_ms, player.last_played_at_ms)),
            )

        figures = ("balance", *records.SCORE_TYPES, *records.STAT_NAMES)
        headings = (*figures, "external_id", "created_at", "last_played_at")
        return headings, (line(player) for some in self._players() for player in some)

    def by_casino(self) -> _Table:
        here, season, until_ms = self._here, self._season, AFTER_EVERY_NUMBER
        if season.number < here.room.season:
            until_ms = seasons.chosen(here, season.number + 1).started_at_ms

        def lines(some: list[Player]) -> Iterator[_Standing]:
            rounds = ledger.count_rounds(here.tx, some, season.started_at_ms, until_ms)
            for player in some:
                cents = self._cents(player)
                counts = [rounds.get((player.id, game.name), 0) for game in CASINO_GAMES]
                cells = (spreadsheet.euros(cents), *counts, _external_id(player))
                has_played = any(counts) or (player.id, custom.KIND) in rounds
                yield _standing(player, cents if has_played else None, *cells)

        headings = ("balance", *(game.stat for game in CASINO_GAMES), "external_id")
        return headings, (line for some in self._players() for line in lines(some))

    def by_game(self, game: ScoredGame) -> _Table:
        here = self._here
        tallies = games.tallies(here.tx, here.room.id, self._season.number, game.kind)
        words, marks = self._marks() if game is PENDU else ([], {})
        score_headings = word_contests.Score._fields[: 2 if words else 1]

        def line(player: Player) -> _Standing:
            tally, own_marks = tallies.get(player.id), marks.get(player.id, {})
            return _standing(
                player,
                self._scores[game.name].get(player.id, 0) if tally else None,
                *self._score(game, player)[: len(score_headings)],
                *(tally or games.Tally(0, 0, 0)),
                _external_id(player),
                *map(own_marks.get, words),
            )

        headings = (*score_headings, *games.Tally._fields, "external_id")
        # Whoever came after the end was not absent.
        ends_at_ms = self._season.ends_at_ms or AFTER_EVERY_NUMBER
        everyone = (player for some in self._players() for player in some)
        lines = (line(player) for player in everyone if player.created_at_ms <= ends_at_ms)
        return (*headings, *map(spreadsheet.text, words)), lines

    def _marks(self) -> tuple[list[str], dict[int, dict[str, int | str]]]:
        """Give a word contest's words, and by player id what became of those that have ended."""
        here, number = self._here, self._season.number
        words = [each["word"] for each in pendu_review.read_words(here, number)["items"]]
        marks: dict[int, dict[str, int | str]] = defaultdict(dict)
        fetch = partial(games.season_page, here.tx, here.room.id, number, PENDU.kind)
        for rows in _in_pages(fetch) if words else ():
            for row in rows:
                game = pendu_review.show_game(row)
                if game["status"] == "won":
                    marks[row.player_id][game["word"]] = game["penalties"]
                elif game["status"] != "playing" and not game["closed_by"]:
                    marks[row.player_id][game["word"]] = MISSED
        return words, marks

    def _players(self) -> Iterator[list[Player]]:
        for some in _in_pages(partial(players.page, self._here.tx, self._here.room.id)):
            yield [each for each in some if self._is_live or each.id in self._scores[CASINO]]

    def _cents(self, player: Player) -> int:
        return player.balance_cents if self._is_live else self._scores[CASINO][player.id]

    def _score(self, game: ScoredGame, player: Player) -> word_contests.Score:
        stored_score = self._scores[game.name].get(player.id, 0)
        return word_contests.read_score(game.name, self._season, stored_score)


def _in_pages(fetch: Callable[[int, int], list[_Row]]) -> Iterator[list[_Row]]:
    before = AFTER_EVERY_NUMBER
    while rows := fetch(before, PLAYERS_PER_STEP):
        yield rows
        before = rows[-1][0]


def _standing(player: Player, score: int | None, *cells: object) -> _Standing:
    text = spreadsheet.line([spreadsheet.text(player.name), *cells])
    return _Standing(score is None, -(score or 0), player.name_key, text)


def _external_id(player: Player) -> str:
    return spreadsheet.text(players.read_external_id(player.external_id) or "")


def _ranked(lines: Iterable[_Standing]) -> Iterator[str]:
    ranks: dict[int, int] = {}
    for place, line in enumerate(sorted(lines), 1):
        rank = "" if line.is_unranked else ranks.setdefault(line.negated_score, place)
        yield f"{rank};{line.text}"
