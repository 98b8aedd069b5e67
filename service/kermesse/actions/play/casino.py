"""A spin or a bet: draw, settle, and one entry in the ledger."""

from typing import Annotated

from pydantic_core import to_json

from jeux.rules import house, roulette, slots
from jeux.rules.draws import Draw, casino_draws, sha256_hex
from jeux.rules.money import as_text
from jeux.rules.shapes import Doc, Hex64, Money, TypedDict
from kermesse.actions.answers import Message
from kermesse.actions.hosting import seasons
from kermesse.actions.play.moves import Decision, Snapshot
from kermesse.catalogue import ROULETTE, SLOTS, CasinoGame
from kermesse.storage.queries import ledger
from kermesse.storage.queries.changes import Changes
from kermesse.storage.queries.players import Player, one_more

Pocket = Annotated[int, Doc(minimum=0, maximum=roulette.POCKETS - 1)]
Reel = Annotated[int, Doc(minimum=1, maximum=slots.FACES)]


class Proof(TypedDict):
    """Where the draws came from. They can be checked once the server seed is revealed."""

    server_seed_hash: Hex64
    client_seed: str
    nonce: int


class _Settled(TypedDict):
    stake: Money
    payout: Annotated[Money, Doc("What came back after the stake was taken.")]


class _Proven(TypedDict):
    balance: Money
    proof: Proof


class _Booked(TypedDict):
    id: Annotated[int, Doc("The id of its entry in the ledger.")]


class _Told(_Proven):
    message: Message


class _Reels(TypedDict):
    reels: Annotated[list[Reel], Doc(minItems=3, maxItems=3)]


class _Wheel(TypedDict):
    number: Pocket
    drawn: Pocket
    outcome: roulette.Outcome


class _SpinResult(_Reels, _Settled):
    pass


class _BetResult(_Wheel, _Settled):
    pass


class SpinRound(_Booked, _SpinResult, _Proven):
    pass


class BetRound(_Booked, _BetResult, _Proven):
    pass


class Spin(SpinRound, _Told):
    pass


class Bet(BetRound, _Told):
    pass


def spin(snapshot: Snapshot) -> Decision[Spin]:
    rules = snapshot.rules.slots
    played = slots.spin(snapshot.player.balance_cents, rules, _draws(snapshot))
    result: _SpinResult = {"reels": list(played.reels), **_settled(played)}
    answer: Spin = {"id": snapshot.entry_id, **result, **_told(snapshot, played)}
    return Decision(answer, _book(snapshot, SLOTS, played.balance_cents, result, rules))


def bet(snapshot: Snapshot, stake_cents: int, number: int) -> Decision[Bet]:
    rules = snapshot.rules.roulette
    played = roulette.bet(
        snapshot.player.balance_cents, stake_cents, number, rules, _draws(snapshot)
    )
    result: _BetResult = {
        "number": number,
        "drawn": played.drawn,
        "outcome": played.outcome,
        **_settled(played),
    }
    answer: Bet = {"id": snapshot.entry_id, **result, **_told(snapshot, played)}
    return Decision(answer, _book(snapshot, ROULETTE, played.balance_cents, result, rules))


def show_proof(draws_from: Player | ledger.Entry) -> Proof:
    return {
        "server_seed_hash": sha256_hex(draws_from.server_seed),
        "client_seed": draws_from.client_seed,
        "nonce": draws_from.nonce,
    }


def _draws(snapshot: Snapshot) -> Draw:
    seasons.require_open(snapshot.room, snapshot.now_ms)
    return casino_draws(
        snapshot.player.server_seed, snapshot.player.client_seed, snapshot.player.nonce
    )


def _settled(played: slots.Spin | roulette.Bet) -> _Settled:
    return {"stake": as_text(played.stake_cents), "payout": as_text(played.payout_cents)}


def _told(snapshot: Snapshot, played: slots.Spin | roulette.Bet) -> _Told:
    balance = as_text(played.balance_cents)
    return {"balance": balance, "proof": show_proof(snapshot.player), "message": played.message}


def _book(
    snapshot: Snapshot,
    game: CasinoGame,
    balance_cents: int,
    result: _Settled,
    rules: house.Section,
) -> Changes:
    """Write a round in the ledger, count it, and spend the player's nonce."""
    player = snapshot.player
    entry = ledger.NewEntry(
        snapshot.entry_id,
        snapshot.now_ms,
        game.name,
        balance_cents - player.balance_cents,
        seed_number=player.seed_number,
        nonce=player.nonce,
        result=to_json(result).decode(),
        rules=to_json(rules.as_json()).decode(),
    )
    counted = player._replace(
        nonce=player.nonce + 1,
        stats=one_more(player.stats, game.stat),
        last_played_at_ms=snapshot.now_ms,
    )
    return Changes(counted, entry)
