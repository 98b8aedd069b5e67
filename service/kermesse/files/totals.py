"""Tells a spreadsheet's row of totals from a player who is named Total."""

from kermesse.files.score_lines import ScoreLine
from kermesse.files.text import Note

_TOTAL_NAMES = {"total", "totaux", "totals", "total général", "grand total", "somme", "sum"}


def without_totals(players: dict[int, ScoreLine], notes: list[Note]) -> dict[int, ScoreLine]:
    """Players go by the number of their line."""
    last_line = max(players, default=0)
    first_fault = min((note.line for note in notes if note.is_fault), default=last_line)
    kept: dict[int, ScoreLine] = {}
    sum_cents = previous_cents = 0
    for number, player in players.items():
        # Our own files go richest first, so there a player is never richer than the one above.
        is_out_of_order = bool(kept) and player.balance_cents > previous_cents
        if _may_be_a_total(player) and (is_out_of_order or number == last_line):
            # The spreadsheet added the amounts before we rounded each of them.
            slack_cents = len(kept) // 2 if is_out_of_order else 0
            if kept and abs(player.balance_cents - sum_cents) <= slack_cents:
                notes.append(Note(number, "skipped as a total", is_fault=False))
                continue
            if first_fault < number:
                cause = "it can be a player, or a total that counts lines left out above"
                notes.append(Note(number, f"left out: {cause}"))
                continue
            if is_out_of_order:
                cause = "it does not hold the sum of the lines above"
                notes.append(Note(number, f"read as a player: {cause}", is_fault=False))
        kept[number] = player
        previous_cents = player.balance_cents
        sum_cents += player.balance_cents
    return kept


def _may_be_a_total(player: ScoreLine) -> bool:
    return player.name_key in _TOTAL_NAMES and player.password_hash is None
