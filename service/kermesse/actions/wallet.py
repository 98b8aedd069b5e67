"""The player's money outside the games: the ledger, and refills."""

import json
from functools import partial

from jeux.rules.french import counted
from jeux.rules.money import as_text, in_french
from kermesse.actions.casino import show_round
from kermesse.actions.pages import Page
from kermesse.actions.seat import Answer, Seat
from kermesse.clock import HOUR_MS, rfc3339
from kermesse.errors import RefillUnavailable
from kermesse.storage.queries import ledger, players


def read_ledger(seat: Seat, page: Page) -> Answer:
    return page.of(partial(ledger.page, seat.tx, seat.player), _show_entry)


def refill(seat: Seat) -> Answer:
    rules, player = seat.house.rules.players, seat.player
    if not rules.refill_cents:
        raise RefillUnavailable("The house rules offer no refill.")
    amount = in_french(rules.refill_cents)
    if player.balance_cents >= rules.refill_cents:
        raise RefillUnavailable(
            f"A refill is for a balance below {as_text(rules.refill_cents)}.",
            f"La recharge est réservée aux soldes de moins de {amount}.",
        )
    if player.refilled_at_ms is not None:
        allowed_at_ms = player.refilled_at_ms + int(rules.refill_every_hours * HOUR_MS)
        if seat.now_ms < allowed_at_ms:
            raise RefillUnavailable(
                f"The next refill is allowed at {rfc3339(allowed_at_ms)}.",
                f"Prochaine recharge dans {_wait_in_french(allowed_at_ms - seat.now_ms)}.",
            )
    ledger.set_balance(seat.tx, player, "refill", rules.refill_cents, seat.now_ms)
    players.set_refilled(seat.tx, player, seat.now_ms)
    return {
        "balance": as_text(rules.refill_cents),
        "message": f"La maison remet votre solde à {amount}.",
    }


def _wait_in_french(wait_ms: int) -> str:
    hours, minutes = divmod(-(-wait_ms // 60_000), 60)
    return f"{hours} h {minutes:02}" if hours else counted(minutes, "minute")


def _show_entry(entry: ledger.Entry) -> Answer:
    result = entry.result and json.loads(entry.result)
    return {
        "id": entry.id,
        "at": rfc3339(entry.at_ms),
        "kind": entry.kind,
        "change": as_text(entry.change_cents),
        "balance": as_text(entry.balance_cents),
        "round": result and show_round(entry.id, result, entry.balance_cents, entry),
        "rules": entry.rules and json.loads(entry.rules),
    }
