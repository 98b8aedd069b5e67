"""Grammar for the messages that players read."""


def counted(number: int, noun: str) -> str:
    """Write a number with its noun. French keeps the singular for 0 and 1."""
    return f"{number} {noun}{'s' if number > 1 else ''}"
