"""A spin or a bet: draw, settle, and one entry in the ledger."""

from fractions import Fraction
from typing import Annotated, cast

from pydantic_core import to_json

from jeux.rules import house, roulette, slots
from jeux.rules.draws import Draw, casino_draws, sha256_hex
from jeux.rules.money import as_text
from jeux.rules.shapes import Doc, Hex64, Money, TypedDict
from kermesse.actions import seasons
from kermesse.actions.answers import Message
from kermesse.actions.context import InRoom
from kermesse.actions.moves import Decision, Snapshot
from kermesse.storage.queries import ledger
from kermesse.storage.queries.players import Player, one_more
from kermesse.storage.queries.store import Changes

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


class _Booked(_Proven):
    id: Annotated[int, Doc("The id of its entry in the ledger.")]


class _Told(_Proven):
    message: Message


class _SpinResult(_Settled):
    reels: Annotated[list[Reel], Doc(minItems=3, maxItems=3)]


class _BetResult(_Settled):
    number: Pocket
    drawn: Pocket
    outcome: roulette.Outcome


class SpinRound(_Booked, _SpinResult):
    pass


class BetRound(_Booked, _BetResult):
    pass


class Spin(SpinRound, _Told):
    pass


class Bet(BetRound, _Told):
    pass


class HouseRules(TypedDict):
    players: house.PlayersRulesJson
    slots: house.SlotsOddsJson
    roulette: house.RouletteOddsJson
    pendu: house.PenduRulesJson
    rpg: house.RpgRulesJson


def spin(now: Snapshot) -> Decision[Spin]:
    rules = now.rules.slots
    played = slots.spin(now.player.balance_cents, rules, _draws(now))
    result: _SpinResult = {"reels": list(played.reels), **_settled(played)}
    answer: Spin = {"id": now.entry_id, **result, **_told(now, played)}
    return Decision(answer, _book(now, "slots", "spins", played.balance_cents, result, rules))


def bet(now: Snapshot, stake_cents: int, number: int) -> Decision[Bet]:
    rules = now.rules.roulette
    played = roulette.bet(now.player.balance_cents, stake_cents, number, rules, _draws(now))
    result: _BetResult = {
        "number": number,
        "drawn": played.drawn,
        "outcome": played.outcome,
        **_settled(played),
    }
    answer: Bet = {"id": now.entry_id, **result, **_told(now, played)}
    return Decision(answer, _book(now, "roulette", "bets", played.balance_cents, result, rules))


def returns_to_player(rules: house.HouseRules) -> dict[str, Fraction]:
    return {
        "slots": slots.return_to_player(rules.slots),
        "roulette": roulette.return_to_player(rules.roulette),
    }


def read_rules(here: InRoom) -> HouseRules:
    sections = here.rules.as_json()
    for game, share in returns_to_player(here.rules).items():
        sections[game]["return_to_player"] = f"{share.numerator}/{share.denominator}"
    return cast(HouseRules, sections)


def show_proof(draws_from: Player | ledger.Entry) -> Proof:
    return {
        "server_seed_hash": sha256_hex(draws_from.server_seed),
        "client_seed": draws_from.client_seed,
        "nonce": draws_from.nonce,
    }


def _draws(now: Snapshot) -> Draw:
    seasons.require_open(now.room, now.now_ms)
    return casino_draws(now.player.server_seed, now.player.client_seed, now.player.nonce)


def _settled(played: slots.Spin | roulette.Bet) -> _Settled:
    return {"stake": as_text(played.stake_cents), "payout": as_text(played.payout_cents)}


def _told(now: Snapshot, played: slots.Spin | roulette.Bet) -> _Told:
    balance = as_text(played.balance_cents)
    return {"balance": balance, "proof": show_proof(now.player), "message": played.message}


def _book(
    now: Snapshot, game: str, stat: str, balance_cents: int, result: _Settled, rules: house.Section
) -> Changes:
    """The round spends the player's nonce."""
    player = now.player
    entry = ledger.NewEntry(
        now.entry_id,
        now.now_ms,
        game,
        balance_cents - player.balance_cents,
        seed_number=player.seed_number,
        nonce=player.nonce,
        result=to_json(result).decode(),
        rules=to_json(rules.as_json()).decode(),
    )
    counted = player._replace(
        nonce=player.nonce + 1, stats=one_more(player.stats, stat), last_played_at_ms=now.now_ms
    )
    return Changes(counted, entry)
