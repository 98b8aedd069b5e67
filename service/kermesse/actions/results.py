"""A season's results, as CSV that a French spreadsheet opens right."""

import csv
import io
import re
from collections.abc import Iterator

from jeux.rules.money import as_text
from kermesse.actions import records
from kermesse.actions.board import chosen_season
from kermesse.actions.context import InRoom
from kermesse.actions.members import external_id_of
from kermesse.clock import rfc3339
from kermesse.storage.queries import board, players
from kermesse.storage.queries.board_sizes import CASINO
from kermesse.storage.queries.players import Player
from kermesse.storage.query import AFTER_EVERY_NUMBER
from kermesse.storage.steps import PLAYERS_PER_STEP

_HEADER = (
    *("rank", "name", "balance"),
    *(f"{game.name}_score" for game in records.WITH_A_BOARD),
    *records.Stats.__annotations__,
    *("external_id", "created_at", "last_played_at"),
)
# What a spreadsheet would run, and what it would turn into another number or a date.
_RISKY = re.compile(r"[^\w].*|0[0-9]+|[0-9]{12,}|[0-9]+[-/.,: eE][-+/.,: 0-9]*[0-9]", re.DOTALL)
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def as_csv(here: InRoom, season: int | None) -> bytes:
    """Richest first. Money and scores are the season's; the other columns are as they are now."""
    number = chosen_season(here, season)
    scores = board.all_scores(here.tx, here.room.id, number)
    is_current, final_cents = number == here.room.season, scores.get(CASINO, {})
    rows = []
    for player in _everyone(here):
        cents = player.balance_cents if is_current else final_cents.get(player.id)
        if cents is not None:
            own = [scores.get(game.name, {}).get(player.id, 0) for game in records.WITH_A_BOARD]
            rows.append((-cents, player.name_key, _line(_cells(player, cents, own))))
    rows.sort()
    lines, rank = [_line(_HEADER)], 0
    for position, (negated_cents, _, line) in enumerate(rows):
        if position == 0 or negated_cents != rows[position - 1][0]:
            rank = position + 1
        lines.append(f"{rank};{line}")
    # Without the mark, Excel reads UTF-8 as Windows-1252.
    return "".join(lines).encode("utf-8-sig")


def _everyone(here: InRoom) -> Iterator[Player]:
    before = AFTER_EVERY_NUMBER
    while some := players.page(here.tx, here.room.id, before, PLAYERS_PER_STEP):
        yield from some
        before = some[-1].id


def _cells(player: Player, cents: int, scores: list[int]) -> tuple[object, ...]:
    return (
        *(_as_text(player.name), as_text(cents).replace(".", ",")),
        *scores,
        *records.stats(player).values(),
        _as_text(external_id_of(player) or ""),
        *map(_as_time, (player.created_at_ms, player.last_played_at_ms)),
    )


def _line(cells: tuple[object, ...]) -> str:
    line = io.StringIO()
    csv.writer(line, delimiter=";").writerow(cells)
    return line.getvalue()


def _as_text(text: str) -> str:
    # A spreadsheet set to another separator would start a cell, and so a formula, after a comma.
    text = re.sub(r"(?<=[,;])(?=[\s\"]*[-=+@])", "'", _CONTROL.sub(" ", text))
    return f"'{text}" if _RISKY.fullmatch(text) else text


def _as_time(at_ms: int | None) -> str:
    return rfc3339(at_ms)[:19].replace("T", " ") if at_ms else ""
