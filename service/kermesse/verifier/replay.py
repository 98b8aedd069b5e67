"""Play a record again with the rules library, and give what the server should show of it.

A game's check is written here, and registered in `ROUND_REPLAYS` or `GAME_REPLAYS` at the end.
"""

from collections.abc import Callable

from jeux._euros import exact
from jeux._terminal.table import Answer
from jeux.rules import duel, roulette, slots
from jeux.rules.draws import Draw
from jeux.rules.house import HouseRules
from jeux.rules.money import as_text, pay_round, to_cents, to_stake_cents
from jeux.rules.pendu import game, moves
from jeux.rules.pendu.letters import spell
from jeux.rules.pendu.view import view
from kermesse.files.rules import read_rules

CUSTOM, VOID = "custom", "void"

_DEFAULTS = HouseRules().as_json()
_PAYMENT_OF: dict[str, moves.Payment] = {"hint_penalty": "penalty", "hint_points": "points"}


def _spin(entry: Answer, balance_cents: int, draw: Draw) -> Answer:
    spin = slots.spin(balance_cents, _rules("slots", entry).slots, draw)
    return {"reels": list(spin.reels), **_money(spin)}


def _bet(entry: Answer, balance_cents: int, draw: Draw) -> Answer:
    stake_cents, number = to_stake_cents(entry["round"]["stake"]), entry["round"]["number"]
    bet = roulette.bet(balance_cents, stake_cents, number, _rules("roulette", entry).roulette, draw)
    return {"drawn": bet.drawn, "outcome": bet.outcome, **_money(bet)}


def _custom(entry: Answer, balance_cents: int, draw: Draw) -> Answer:
    """Take the prize as given: only the site that added this game knows its rule."""
    stake_cents, prize_cents = (to_cents(entry["round"][name]) for name in ("stake", "payout"))
    payout_cents, after_cents = pay_round(balance_cents, stake_cents, prize_cents)
    return {"payout": as_text(payout_cents), "balance": as_text(after_cents)}


def _void(entry: Answer, balance_cents: int, draw: Draw) -> Answer:
    return {"stake": as_text(0), "payout": as_text(0), "balance": as_text(balance_cents)}


def _pendu_game(shown: Answer) -> Answer:
    rules, points = _rules("pendu", shown).pendu, shown["starting_points"]
    state = game.PenduState(
        shown["seed"],
        # The spelling that the player is told must be the one that was committed to.
        spell(shown["as_written"] or shown["word"]),
        rules,
        shown["level"],
        starting_points=points,
        points=points,
        listed=game.Listed(shown["word"], None, 1, 1, tuple(shown["also"])),
        spelling_counts=shown["spelling"],
    )
    typed = iter(shown["typed"])
    for move in shown["moves"]:
        if move["action"] == "letter":
            state = moves.guess_letter(state, move["value"]).game
        elif move["action"] == "word":
            state = moves.guess_word(state, next(typed, "")).game
        else:
            state = moves.hint(state, _PAYMENT_OF[move["action"]]).game
    if shown["status"] == "abandoned":
        state = game.forfeit(state)
    return _results(view(state))


def _battle(shown: Answer) -> Answer:
    actions = [turn["action"] for turn in shown["turns"] if turn["action"] != "skip"]
    state = duel.play_all(duel.start(shown["seed"], _rules("rpg", shown).rpg), actions)
    if shown["status"] == "abandoned":
        state = duel.forfeit(state)
    return _results(duel.view(state))


def _money(played: slots.Spin | roulette.Bet) -> Answer:
    return {
        "stake": as_text(played.stake_cents),
        "payout": as_text(played.payout_cents),
        "balance": as_text(played.balance_cents),
    }


def _results(game_view: Answer) -> Answer:
    """Keep what a replay decides: `actions` depends on other games, `drawing` on the version."""
    return {name: value for name, value in game_view.items() if name not in ("actions", "drawing")}


def _rules(section: str, shown: Answer) -> HouseRules:
    """Read the rules shown, within a rules file's bounds: past them a replay might never end."""
    # A later server may show more rules.
    known = {key: exact(shown["rules"][key]) for key in _DEFAULTS[section]}
    return read_rules({section: known})


ROUND_REPLAYS = {"slots": _spin, "roulette": _bet, CUSTOM: _custom, VOID: _void}
"""Replays a round, by its entry's `kind`, from the entry, the balance before it and its draws."""

TRANSFERS = ("grant", "import", "refill", "adjustment")
"""The kinds of entry that no draw decides."""

GAME_REPLAYS: dict[str, Callable[[Answer], Answer]] = {"pendu": _pendu_game, "duel": _battle}
"""Replays a finished game, by its name, from what the server shows of it."""
