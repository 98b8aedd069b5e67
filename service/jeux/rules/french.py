"""Grammar for the messages that players read."""

import math


def counted(number: int, noun: str) -> str:
    """Write a number with its noun. French keeps the singular for 0 and 1."""
    return f"{number} {noun}{'s' if number > 1 else ''}"


def duration(seconds: float) -> str:
    """Write a wait, rounded up: "40 secondes", "5 minutes" or "2 h 05"."""
    if seconds < 60:
        return counted(math.ceil(seconds), "seconde")
    hours, minutes = divmod(math.ceil(seconds / 60), 60)
    return f"{hours} h {minutes:02}" if hours else counted(minutes, "minute")
