"""A slip tells a pupil their name and password. Every device must know which are still owed."""

from collections.abc import Sequence
from typing import NamedTuple

from kermesse.actions.context import InRoom
from kermesse.storage.queries import players, slips
from kermesse.storage.queries.players import Player
from kermesse.storage.queries.slips import Slip
from kermesse.values.passwords import stamp_of

MAX_PRINTED_AT_ONCE = 1000


class Printed(NamedTuple):
    """What a slip said when it was printed."""

    id: int
    name: str
    password_stamp: str | None


def note_owed(here: InRoom, player: Player) -> None:
    slips.save(here.tx, [Slip(player.id, slip_printed=False)])


def note_printed(here: InRoom, printed: Sequence[Printed], url: str | None) -> None:
    """Note the slips whose name and password are still their player's."""
    named = players.lock_named(here.tx, here.room.id, [slip.name for slip in printed])
    present = {Printed(each.id, each.name, stamp_of(each.password_hash)) for each in named}
    slips.save(here.tx, [Slip(slip.id, True, url) for slip in present.intersection(printed)])


def note_sign_in(here: InRoom, player: Player) -> None:
    """Take it that whoever signs in was told their name and password, by a slip or otherwise."""
    if not slips.of_players(here.tx, [player.id])[player.id].slip_printed:
        slips.save(here.tx, [Slip(player.id, slip_printed=True)])
