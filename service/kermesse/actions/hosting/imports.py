"""Bring the lines of a score file into a room."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from kermesse.actions.context import InRoom, in_room
from kermesse.actions.hosting.seasons import keep_final_board
from kermesse.actions.house import House
from kermesse.actions.play import wallet
from kermesse.actions.players import members
from kermesse.files.scores import ScoreLine
from kermesse.names import loose_key
from kermesse.storage.database import Database, Transaction
from kermesse.storage.queries import ledger, players
from kermesse.storage.steps import PLAYERS_PER_STEP, take_all_steps


@dataclass
class ImportReport:
    imported: int = 0
    differing: list[str] = field(default_factory=list)
    """Known players whose amount in the file is not their balance."""
    deleted: list[str] = field(default_factory=list)
    """Names left out, as their player was deleted or renamed."""


def import_lines(
    database: Database, house: House, slug: str, lines: Sequence[ScoreLine], *, overwrite: bool
) -> ImportReport:
    """Add the lines' unknown players to a room, in steps. If cut short, it can be run again."""
    report, done = ImportReport(), 0
    spellings = Counter(loose_key(line.name) for line in lines)
    # A file that has both D'Arc and D’Arc means two players. Otherwise either stands for both.
    told_apart = {key for key, times in spellings.items() if times > 1}
    del spellings

    def step(tx: Transaction) -> bool:
        nonlocal done
        some, done = lines[done : done + PLAYERS_PER_STEP], done + PLAYERS_PER_STEP
        _import(in_room(tx, house, slug, lock=True), some, told_apart, overwrite, report)
        # Each time that the file has brought twice as many.
        if done <= len(lines) and (done // PLAYERS_PER_STEP).bit_count() == 1:
            database.note_new_players(tx)
        return done < len(lines)

    take_all_steps(database, step, rest=0.1)
    return report


def unknown_among(tx: Transaction, room_id: int, names: Sequence[str]) -> list[str]:
    """Give the names that no player of the room has, or has had."""
    retired = players.retired_among(tx, room_id, names)
    return [n for n in names if n not in retired and not players.by_name(tx, room_id, n)]


def _import(
    here: InRoom,
    lines: Sequence[ScoreLine],
    told_apart: set[str],
    overwrite: bool,
    report: ImportReport,
) -> None:
    names = [line.name for line in lines]
    alike = players.lock_named(here.tx, here.room.id, names)
    by_spelling = {player.name_key: player for player in alike}
    by_likeness = {loose_key(player.name): player for player in reversed(alike)}
    # After the players: one who is deleted meanwhile is then in one of the two.
    retired = players.retired_among(here.tx, here.room.id, names)
    newcomers = []
    for line in lines:
        known = by_spelling.get(line.name_key)
        if not known and line.name in retired:
            report.deleted.append(line.name)
            continue
        if not known and by_likeness and (key := loose_key(line.name)) not in told_apart:
            known = by_likeness.get(key)
        if not known:
            newcomers.append(players.Newcomer(line.name, line.balance_cents, line.password_hash))
        elif line.balance_cents != known.balance_cents:
            report.differing.append(line.name)
            if overwrite:
                wallet.set_balance(here, known, line.balance_cents)
    members.require_places_for(here, len(newcomers))
    if newcomers:
        keep_final_board(here)
    ledger.open_accounts(here.tx, here.room, newcomers, "import", here.now_ms)
    report.imported += len(newcomers)
