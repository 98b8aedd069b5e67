"""Money that moves between players at a host's word: all of it, or none."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from jeux.rules.draws import sha256_hex
from jeux.rules.errors import InsufficientFunds, Malformed
from jeux.rules.money import MAX_BALANCE_CENTS, as_text, in_french
from jeux.rules.shapes import Money, TypedDict
from kermesse.actions.context import InRoom
from kermesse.actions.hosting.seasons import require_open
from kermesse.actions.play.wallet import Change, book_adjustment
from kermesse.errors import AlreadySettled, NotFound
from kermesse.storage.queries import players, settled_once
from kermesse.values.texts import to_line

MAX_ENTRIES = 100
MAX_ONCE_LENGTH = 200


class Share(NamedTuple):
    """One player's part. It has their name, or else their external id."""

    name: str | None
    external_id: str | None
    stake_cents: int
    payout_cents: int


class SettledEntry(TypedDict):
    name: str
    external_id: str | None
    change: Change
    balance: Money


class Settlement(TypedDict):
    entries: list[SettledEntry]


def to_once(chosen: str) -> str:
    return to_line(chosen, "`once`", MAX_ONCE_LENGTH)


def settle(here: InRoom, shares: Sequence[Share], reason: str, once: str | None) -> Settlement:
    """Adjust each player's balance. The room is locked, so two settlements cannot deadlock."""
    if once is not None and not settled_once.add(here.tx, here.room.id, sha256_hex(once)):
        raise AlreadySettled
    require_open(here.room, here.now_ms)
    entries: dict[int, SettledEntry] = {}
    for name, external_id, stake_cents, payout_cents in shares:
        player = here.player_named(name or _name_of(here, external_id), lock=True)
        if player.id in entries:
            raise Malformed(
                f"{player.name} has two entries: give each player one.",
                f"{player.name} figure deux fois dans cet échange.",
            )
        if stake_cents > player.balance_cents:
            raise InsufficientFunds(
                f"The balance of {player.name} does not cover a stake of {as_text(stake_cents)}.",
                f"Le solde de {player.name} ne couvre pas une mise de {in_french(stake_cents)}.",
            )
        change_cents = payout_cents - stake_cents
        balance_cents = player.balance_cents + change_cents
        if balance_cents > MAX_BALANCE_CENTS:
            raise Malformed(
                f"The balance of {player.name} would exceed {MAX_BALANCE_CENTS // 100} euros."
            )
        book_adjustment(here, player, change_cents, reason)
        entries[player.id] = {
            "name": player.name,
            "external_id": players.read_external_id(player.external_id),
            "change": as_text(change_cents),
            "balance": as_text(balance_cents),
        }
    changes = ", ".join(f"{entry['name']!r} by {entry['change']}" for entry in entries.values())
    here.journal.append(f"settled between players, adjusting {changes}")
    return {"entries": list(entries.values())}


def _name_of(here: InRoom, external_id: str | None) -> str:
    player = players.by_external_id(here.tx, here.room.id, json.dumps(external_id))
    if player is None:
        raise NotFound(
            f"In the room {here.room.slug}, no player has the external id {external_id!r}.",
            "Ce joueur est introuvable.",
        )
    return player.name
