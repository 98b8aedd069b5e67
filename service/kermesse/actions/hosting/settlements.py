"""Money that moves between players at a host's word: all of it, or none."""

from collections.abc import Sequence
from typing import NamedTuple

from jeux.rules.errors import InsufficientFunds, Malformed
from jeux.rules.money import MAX_BALANCE_CENTS, as_text, in_french
from jeux.rules.shapes import Money, TypedDict
from kermesse.actions.context import InRoom
from kermesse.actions.hosting.seasons import require_open
from kermesse.actions.play.wallet import Change, book_adjustment

MAX_ENTRIES = 100


class Share(NamedTuple):
    name: str
    stake_cents: int
    payout_cents: int


class SettledEntry(TypedDict):
    name: str
    change: Change
    balance: Money


class Settlement(TypedDict):
    entries: list[SettledEntry]


def settle(here: InRoom, shares: Sequence[Share], reason: str) -> Settlement:
    """Adjust each player's balance. The room is locked, so two settlements cannot deadlock."""
    require_open(here.room, here.now_ms)
    entries: dict[int, SettledEntry] = {}
    for name, stake_cents, payout_cents in shares:
        player = here.player_named(name, lock=True)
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
            "change": as_text(change_cents),
            "balance": as_text(balance_cents),
        }
    changes = ", ".join(f"{entry['name']!r} by {entry['change']}" for entry in entries.values())
    here.journal.append(f"settled between players, adjusting {changes}")
    return {"entries": list(entries.values())}
