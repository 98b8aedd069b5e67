"""The player's money outside the games: the ledger, refills and adjustments."""

import json
from functools import partial
from typing import Annotated, Any, Literal, cast

from jeux.rules.errors import InsufficientFunds, Malformed
from jeux.rules.french import duration
from jeux.rules.house import PlayersRules, RouletteRules, SlotsRules
from jeux.rules.money import MAX_BALANCE_CENTS, as_text, in_french
from jeux.rules.shapes import Doc, Money, Named, Open, TypedDict
from kermesse.actions.answers import Message, NewestFirst, NextCursor, Page, Time
from kermesse.actions.context import AsPlayer, InRoom
from kermesse.actions.hosting import seasons
from kermesse.actions.play.casino import BetRound, SpinRound, show_proof
from kermesse.actions.play.custom import Round
from kermesse.actions.play.hands import HandRound
from kermesse.actions.play.moves import Decision, Snapshot
from kermesse.actions.play.terms import Terms
from kermesse.errors import RefillUnavailable
from kermesse.storage.queries import hands, ledger
from kermesse.storage.queries.changes import Changes, store
from kermesse.storage.queries.players import Player
from kermesse.system.clock import HOUR_MS, MINUTE_MS, rfc3339
from kermesse.values.texts import to_label

Kind = Literal[
    "grant", "import", "adjustment", "refill", "slots", "roulette", "custom", "void", "hand"
]
Change = Annotated[str, Doc("Euros, with a minus for a loss.", pattern=r"^-?[0-9]+\.[0-9]{2}$")]

MAX_REASON_LENGTH = 200

# Replicas' clocks may differ by this much. A refill dated later still was taken under a wrong one.
_CLOCK_SLACK_MS = 5 * MINUTE_MS


class LedgerEntry(TypedDict):
    id: int
    at: Time
    kind: Annotated[Kind, Named("LedgerEntryKind"), Open()]
    change: Change
    balance: Money
    round: SpinRound | BetRound | Round | HandRound | None
    rules: Annotated[
        Annotated[dict[str, Any], SlotsRules.shape()]
        | Annotated[dict[str, Any], RouletteRules.shape()]
        | None,
        Doc("Those of the round, at the time."),
    ]
    reason: Annotated[str | None, Doc("Why a host, or a new season, adjusted the balance.")]


class Ledger(TypedDict):
    items: NewestFirst[LedgerEntry]
    next: NextCursor


class Refill(TypedDict):
    balance: Money
    message: Message


def read_ledger(me: AsPlayer, page: Page) -> Ledger:
    return page.of(partial(ledger.page, me.tx, me.player), _show_entry)


def refill(snapshot: Snapshot, terms: Terms) -> Decision[Refill]:
    rules, player = snapshot.rules.players, snapshot.player
    terms.require(snapshot.room.season, rules)
    seasons.require_open(snapshot.room, snapshot.now_ms)
    if refusal := refill_refusal(player, rules, snapshot.now_ms):
        raise refusal
    answer: Refill = {
        "balance": as_text(rules.refill_cents),
        "message": f"La maison remet votre solde à {in_french(rules.refill_cents)}.",
    }
    change_cents = rules.refill_cents - player.balance_cents
    entry = ledger.NewEntry(snapshot.entry_id, snapshot.now_ms, "refill", change_cents)
    return Decision(answer, Changes(player._replace(refilled_at_ms=snapshot.now_ms), entry))


def refill_refusal(player: Player, rules: PlayersRules, now_ms: int) -> RefillUnavailable | None:
    if not rules.refill_cents:
        return RefillUnavailable("The house rules offer no refill.")
    if player.balance_cents >= rules.refill_cents:
        return RefillUnavailable(
            f"A refill is for a balance below {as_text(rules.refill_cents)}.",
            f"La recharge est réservée aux soldes de moins de {in_french(rules.refill_cents)}.",
        )
    if now_ms < (allowed_at_ms := next_refill_at_ms(player, rules, now_ms)):
        return RefillUnavailable(
            f"The next refill is allowed at {rfc3339(allowed_at_ms)}.",
            f"Prochaine recharge dans {duration((allowed_at_ms - now_ms) / 1000)}.",
        )
    return None


def next_refill_at_ms(player: Player, rules: PlayersRules, now_ms: int) -> int:
    if player.refilled_at_ms is None or player.refilled_at_ms > now_ms + _CLOCK_SLACK_MS:
        return min(player.created_at_ms, now_ms)
    return player.refilled_at_ms + int(rules.refill_every_hours * HOUR_MS)


def to_reason(typed: str) -> str:
    return to_label(typed, "A reason", MAX_REASON_LENGTH)


def adjust(here: InRoom, name: str, change_cents: int, reason: str) -> LedgerEntry:
    """Add a signed amount to whatever the player's balance then is."""
    player = here.player_named(name, lock=True)
    balance_cents = player.balance_cents + change_cents
    if balance_cents < 0:
        raise InsufficientFunds(
            f"The balance of {as_text(player.balance_cents)} would go below 0.",
            f"Le solde de {in_french(player.balance_cents)} ne couvre pas ce retrait.",
        )
    if balance_cents > MAX_BALANCE_CENTS:
        raise Malformed(f"The balance would exceed {MAX_BALANCE_CENTS // 100} euros.")
    book_adjustment(here, player, change_cents, reason)
    here.journal.append(f"adjusted the balance of {player.name!r} by {as_text(change_cents)}")
    return _show_entry(ledger.newest(here.tx, player))


def set_balance(
    here: InRoom, player: Player, balance_cents: int, reason: str | None = None
) -> None:
    """Bring a locked player to this balance, by an adjustment in the ledger."""
    if change_cents := balance_cents - player.balance_cents:
        book_adjustment(here, player, change_cents, reason)


def book_adjustment(here: InRoom, player: Player, change_cents: int, reason: str | None) -> None:
    """Change the balance of a locked player, with its entry in the ledger."""
    seasons.keep_final_board(here)
    entry_id = ledger.next_id(here.tx)
    entry = ledger.NewEntry(entry_id, here.now_ms, "adjustment", change_cents, reason)
    store(here.tx, [Changes(player, entry)])


def _show_entry(entry: ledger.Entry) -> LedgerEntry:
    return {
        "id": entry.id,
        "at": rfc3339(entry.at_ms),
        "kind": cast(Kind, entry.kind),
        "change": as_text(entry.change_cents),
        "balance": as_text(entry.balance_cents),
        "round": _show_round(entry, entry.result) if entry.result else None,
        "rules": json.loads(entry.rules) if entry.rules else None,
        "reason": entry.reason,
    }


def _show_round(entry: ledger.Entry, result: str) -> SpinRound | BetRound:
    shown = {"id": entry.id, **json.loads(result), "balance": as_text(entry.balance_cents)}
    # A hand draws from a seed of its own.
    proof = {} if entry.kind == hands.ENTRY_KIND else {"proof": show_proof(entry)}
    return cast(SpinRound | BetRound, shown | proof)
