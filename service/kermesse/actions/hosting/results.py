"""A season's results as CSV: everyone by their money, or by one board."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

from jeux.rules.shapes import Named
from kermesse.actions.answers import in_pages
from kermesse.actions.context import InRoom
from kermesse.actions.hosting import seasons, spreadsheet
from kermesse.actions.lessons.contests import Contest
from kermesse.actions.lessons.measure import Mark
from kermesse.actions.play import custom, word_contests
from kermesse.actions.players import records
from kermesse.catalogue import CASINO_GAMES, PENDU, SCORED_GAMES, ScoredGame
from kermesse.storage.queries import board, games, hands, ledger, players
from kermesse.storage.queries.board_sizes import CASINO
from kermesse.storage.queries.players import Player
from kermesse.storage.query import AFTER_EVERY_NUMBER

BOARDS = (CASINO, *(game.name for game in SCORED_GAMES))
MISSED = "raté"
_OWN_GAMES = (custom.KIND, hands.ENTRY_KIND)
START_OF_EVERY_FILE = spreadsheet.as_file(["rank;name;"])

if TYPE_CHECKING:
    BoardName = str
else:
    BoardName = Annotated[Literal[*BOARDS], Named("BoardName")]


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
        headings = (*figures, "external_id", "created_at_utc", "last_played_at_utc")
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
                has_played = any(counts) or any((player.id, kind) in rounds for kind in _OWN_GAMES)
                yield _standing(player, cents if has_played else None, *cells)

        headings = ("balance", *(game.stat for game in CASINO_GAMES), "external_id")
        return headings, (line for some in self._players() for line in lines(some))

    def by_game(self, game: ScoredGame) -> _Table:
        here = self._here
        tallies = games.tallies(here.tx, here.room.id, self._season.number, game.kind)
        contest = Contest(here, self._season)
        is_word_contest = game is PENDU and contest.entries
        words, marks = (contest.counted, contest.marks()) if is_word_contest else ([], {})
        score_headings = word_contests.Score._fields[: 2 if is_word_contest else 1]

        def line(player: Player) -> _Standing:
            tally, own = tallies.get(player.id), marks.get(player.id, {})
            return _standing(
                player,
                self._scores[game.name].get(player.id, 0) if tally else None,
                *self._score(game, player)[: len(score_headings)],
                *(tally or games.Tally(0, 0, 0)),
                _external_id(player),
                *(_cell(own.get(entry.word)) for entry in words),
            )

        headings = (*score_headings, *games.Tally._fields, "external_id")
        everyone = (player for some in self._players() for player in some)
        lines = (
            line(player)
            for player in everyone
            if player.id in tallies or player.created_at_ms <= contest.enrolled_until_ms
        )
        return (*headings, *(spreadsheet.text(entry.as_written) for entry in words)), lines

    def _players(self) -> Iterator[list[Player]]:
        for some in in_pages(partial(players.page, self._here.tx, self._here.room.id)):
            yield [each for each in some if self._is_live or each.id in self._scores[CASINO]]

    def _cents(self, player: Player) -> int:
        return player.balance_cents if self._is_live else self._scores[CASINO][player.id]

    def _score(self, game: ScoredGame, player: Player) -> word_contests.Score:
        stored_score = self._scores[game.name].get(player.id, 0)
        return word_contests.read_score(game.name, self._season, stored_score)


def _standing(player: Player, score: int | None, *cells: object) -> _Standing:
    text = spreadsheet.line([spreadsheet.text(player.name), *cells])
    return _Standing(score is None, -(score or 0), player.name_key, text)


def _cell(mark: Mark | None) -> int | str | None:
    if mark is None or mark.right is None:
        return None
    return mark.penalties if mark.right else MISSED


def _external_id(player: Player) -> str:
    return spreadsheet.text(players.read_external_id(player.external_id) or "")


def _ranked(lines: Iterable[_Standing]) -> Iterator[str]:
    ranks: dict[int, int] = {}
    for place, line in enumerate(sorted(lines), 1):
        rank = "" if line.is_unranked else ranks.setdefault(line.negated_score, place)
        yield f"{rank};{line.text}"
