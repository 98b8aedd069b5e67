"""A spin or a bet: draw, pay, and one entry in the ledger."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated, Any

from pydantic_core import to_json

from jeux.rules import house, roulette, slots
from jeux.rules.draws import Draw, casino_draws, sha256_hex
from jeux.rules.money import as_text
from jeux.rules.shapes import Doc, Hex64, Money, TypedDict
from kermesse.actions.answers import Message
from kermesse.actions.hosting import seasons
from kermesse.actions.play.moves import Decision, Snapshot
from kermesse.actions.play.terms import Terms
from kermesse.catalogue import CASINO_GAMES, ROULETTE, SLOTS
from kermesse.storage.queries import ledger
from kermesse.storage.queries.changes import Changes
from kermesse.storage.queries.events import NewEvent
from kermesse.storage.queries.players import Player, one_more

Pocket = Annotated[int, Doc(minimum=0, maximum=roulette.POCKETS - 1)]
Reel = Annotated[int, Doc(minimum=1, maximum=slots.FACES)]
EntryId = Annotated[int, Doc("The id of its entry in the ledger.")]
Payout = Annotated[Money, Doc("What came back after the stake was taken.")]

_STAT_OF = {game.name: game.stat for game in CASINO_GAMES}
# The ledger has columns for the first three, and keeps no sentence.
_NOT_IN_A_RESULT = frozenset({"id", "balance", "proof", "message"})


class Proof(TypedDict):
    """Where the draws came from. They can be checked once the server seed is revealed."""

    server_seed_hash: Hex64
    client_seed: str
    nonce: int


class SpinRound(TypedDict):
    id: EntryId
    reels: Annotated[list[Reel], Doc(minItems=3, maxItems=3)]
    stake: Money
    payout: Payout
    balance: Money
    proof: Proof


class Spin(SpinRound):
    message: Message


class BetRound(TypedDict):
    id: EntryId
    number: Pocket
    drawn: Pocket
    outcome: roulette.Outcome
    stake: Money
    payout: Payout
    balance: Money
    proof: Proof


class Bet(BetRound):
    message: Message


def spin(snapshot: Snapshot, terms: Terms) -> Decision[Spin]:
    rules = snapshot.rules.slots
    terms.require(snapshot.room.season, rules, rules.stake_cents)
    played = slots.spin(snapshot.player.balance_cents, rules, draws_of(snapshot))
    answer: Spin = {
        "id": snapshot.entry_id,
        "reels": list(played.reels),
        "stake": as_text(played.stake_cents),
        "payout": as_text(played.payout_cents),
        "balance": as_text(played.balance_cents),
        "proof": show_proof(snapshot.player),
        "message": played.message,
    }
    return Decision(answer, book(snapshot, SLOTS.name, answer, played.balance_cents, rules))


def bet(snapshot: Snapshot, stake_cents: int, number: int, terms: Terms) -> Decision[Bet]:
    rules = snapshot.rules.roulette
    terms.require(snapshot.room.season, rules)
    played = roulette.bet(
        snapshot.player.balance_cents, stake_cents, number, rules, draws_of(snapshot)
    )
    answer: Bet = {
        "id": snapshot.entry_id,
        "number": number,
        "drawn": played.drawn,
        "outcome": played.outcome,
        "stake": as_text(played.stake_cents),
        "payout": as_text(played.payout_cents),
        "balance": as_text(played.balance_cents),
        "proof": show_proof(snapshot.player),
        "message": played.message,
    }
    return Decision(answer, book(snapshot, ROULETTE.name, answer, played.balance_cents, rules))


def show_proof(draws_from: Player | ledger.Entry) -> Proof:
    return {
        "server_seed_hash": sha256_hex(draws_from.server_seed),
        "client_seed": draws_from.client_seed,
        "nonce": draws_from.nonce,
    }


def draws_of(snapshot: Snapshot) -> Draw:
    """Give the draws of the player's next round, unless the season is over."""
    seasons.require_open(snapshot.room, snapshot.now_ms)
    return casino_draws(
        snapshot.player.server_seed, snapshot.player.client_seed, snapshot.player.nonce
    )


def book(
    snapshot: Snapshot,
    kind: str,
    answer: Mapping[str, Any],
    balance_cents: int,
    rules: house.Section | None = None,
) -> Changes:
    """Write a round in the ledger, spend the player's nonce, and tell the feed of a win."""
    player = snapshot.player
    result = {name: value for name, value in answer.items() if name not in _NOT_IN_A_RESULT}
    entry = ledger.NewEntry(
        snapshot.entry_id,
        snapshot.now_ms,
        kind,
        balance_cents - player.balance_cents,
        seed_number=player.seed_number,
        nonce=player.nonce,
        result=to_json(result).decode(),
        rules=to_json(rules.as_json()).decode() if rules else None,
    )
    stats = one_more(player.stats, _STAT_OF[kind]) if kind in _STAT_OF else player.stats
    counted = player._replace(
        nonce=player.nonce + 1, stats=stats, last_played_at_ms=snapshot.now_ms
    )
    changes = Changes(counted, entry)
    if entry.change_cents > 0:
        changes.event = win_of(
            snapshot, answer.get("game", kind), answer["stake"], answer["payout"]
        )
    return changes


def win_of(snapshot: Snapshot, game: str, stake: str, payout: str) -> NewEvent | None:
    """Make the event of a payout above its stake. With no stake, it is a gift and no win."""
    is_win = 0 < Decimal(stake) < Decimal(payout)
    return snapshot.event("win", game=game, stake=stake, payout=payout) if is_win else None
