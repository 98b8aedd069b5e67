"""A spin or a bet: draw, settle, and write one entry in the ledger."""

from fractions import Fraction

from pydantic_core import to_json

from jeux.rules import roulette, slots
from jeux.rules.draws import Draw, casino_draws, sha256_hex
from jeux.rules.house import HouseRules, RouletteRules, SlotsRules
from jeux.rules.money import as_text
from kermesse.actions.seat import Answer, Seat
from kermesse.storage.queries import ledger
from kermesse.storage.queries.players import Player


def spin(seat: Seat) -> Answer:
    rules = seat.house.rules.slots
    played = slots.spin(seat.player.balance_cents, rules, _draws(seat.player))
    return _record(seat, "slots", rules, played, {"reels": played.reels})


def bet(seat: Seat, stake_cents: int, number: int) -> Answer:
    rules = seat.house.rules.roulette
    played = roulette.bet(
        seat.player.balance_cents, stake_cents, number, rules, _draws(seat.player)
    )
    result = {"number": number, "drawn": played.drawn, "outcome": played.outcome}
    return _record(seat, "roulette", rules, played, result)


def returns_to_player(rules: HouseRules) -> dict[str, Fraction]:
    return {
        "slots": slots.return_to_player(rules.slots),
        "roulette": roulette.return_to_player(rules.roulette),
    }


def rules_with_odds(rules: HouseRules) -> Answer:
    answer = rules.as_json()
    for game, share in returns_to_player(rules).items():
        answer[game]["return_to_player"] = f"{share.numerator}/{share.denominator}"
    return answer


def show_round(
    entry_id: int, result: Answer, balance_cents: int, draws_from: Player | ledger.Entry
) -> Answer:
    return {
        "id": entry_id,
        **result,
        "balance": as_text(balance_cents),
        "proof": {
            "server_seed_hash": sha256_hex(draws_from.server_seed),
            "client_seed": draws_from.client_seed,
            "nonce": draws_from.nonce,
        },
    }


def _draws(player: Player) -> Draw:
    return casino_draws(player.server_seed, player.client_seed, player.nonce)


def _record(
    seat: Seat,
    game: ledger.CasinoGame,
    rules: SlotsRules | RouletteRules,
    played: slots.Spin | roulette.Bet,
    result: Answer,
) -> Answer:
    result |= {"stake": as_text(played.stake_cents), "payout": as_text(played.payout_cents)}
    entry_id = ledger.add_round(
        seat.tx,
        seat.player,
        game,
        played.balance_cents,
        seat.now_ms,
        result=to_json(result).decode(),
        rules=to_json(rules.as_json()).decode(),
    )
    answer = show_round(entry_id, result, played.balance_cents, seat.player)
    return answer | {"message": played.message}
