"""Play a record again with the rules library, and give what the server should show of it."""

from decimal import Decimal

from jeux._terminal.table import Answer
from jeux.rules import duel, roulette, slots
from jeux.rules.draws import casino_draws
from jeux.rules.house import HouseRules
from jeux.rules.money import as_text, to_stake_cents
from jeux.rules.pendu import game, moves
from jeux.rules.pendu.view import view
from kermesse.files.rules import read_rules

_DEFAULTS = HouseRules().as_json()
_PAYMENT_OF: dict[str, moves.Payment] = {"hint_penalty": "penalty", "hint_points": "points"}


def casino_round(entry: Answer, seed: Answer, balance_before_cents: int) -> Answer:
    shown = entry["round"]
    draw = casino_draws(seed["server_seed"], seed["client_seed"], shown["proof"]["nonce"])
    played: slots.Spin | roulette.Bet
    result: dict[str, object]
    if "reels" in shown:
        played = slots.spin(balance_before_cents, _rules("slots", entry).slots, draw)
        kind, result = "slots", {"reels": list(played.reels)}
    else:
        stake_cents, number = to_stake_cents(shown["stake"]), shown["number"]
        rules = _rules("roulette", entry).roulette
        played = roulette.bet(balance_before_cents, stake_cents, number, rules, draw)
        kind, result = "roulette", {"drawn": played.drawn, "outcome": played.outcome}
    result |= {
        "stake": as_text(played.stake_cents),
        "payout": as_text(played.payout_cents),
        "balance": as_text(played.balance_cents),
        "proof": {"client_seed": seed["client_seed"]},
    }
    return {"kind": kind, "round": result, "balance": result["balance"]}


def pendu_game(shown: Answer) -> Answer:
    rules = _rules("pendu", shown).pendu
    points = shown["starting_points"]
    state = game.Game(
        shown["seed"], shown["word"], rules, shown["level"], starting_points=points, points=points
    )
    for move in shown["moves"]:
        if move["action"] == "letter":
            state = moves.guess_letter(state, move["value"]).game
        elif move["action"] == "word":
            state = moves.guess_word(state, move["value"]).game
        else:
            state = moves.hint(state, _PAYMENT_OF[move["action"]]).game
    if shown["status"] == "abandoned":
        state = game.forfeit(state)
    return _results(view(state))


def battle(shown: Answer) -> Answer:
    state = duel.start(shown["seed"], _rules("rpg", shown).rpg)
    for turn in shown["turns"]:
        if turn["action"] != "skip":
            state = duel.play(state, turn["action"]).battle
    if shown["status"] == "abandoned":
        state = duel.forfeit(state)
    return _results(duel.view(state))


def _results(game_view: Answer) -> Answer:
    """`actions` depends on the player's other games, and `drawing` on the server's version."""
    return {name: value for name, value in game_view.items() if name not in ("actions", "drawing")}


def _rules(section: str, shown: Answer) -> HouseRules:
    """Within the bounds of a rules file, past which a replay might never end."""
    # A later server may show more rules.
    known = {key: shown["rules"][key] for key in _DEFAULTS[section]}
    exact = {k: Decimal(str(v)) if isinstance(v, float) else v for k, v in known.items()}
    return read_rules({section: exact})
