"""Every line that a game prints or reads passes through here."""

import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from jeux.rules.errors import GameOver, IllegalMove, Malformed
from jeux.rules.money import in_french, to_cents

_T = TypeVar("_T")

INTERRUPTIONS = (KeyboardInterrupt, EOFError)

# Controls, invisible formatting, lone surrogates, and line and paragraph separators.
_UNSAFE_CATEGORIES = {"Cc", "Cf", "Cs", "Zl", "Zp"}


def printable(text: str) -> str:
    """Make a text one line that cannot steer the terminal, whichever server wrote it."""
    safe = "".join("?" if unicodedata.category(c) in _UNSAFE_CATEGORIES else c for c in text)
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return safe.encode(encoding, errors="replace").decode(encoding)


def euros(amount: object) -> str:
    return in_french(to_cents(amount))


def say(*lines: str) -> None:
    print(*map(printable, lines), sep="\n", flush=True)


def ask(prompt: str, read: Callable[[str], str] | None = None) -> str:
    while True:
        try:
            return (read or input)(printable(prompt))
        except UnicodeDecodeError:
            say("Cette saisie est illisible.")
        except INTERRUPTIONS:
            # The cursor is still on the prompt's line.
            say()
            raise


def choose(prompt: str, *keys: str) -> str:
    """Give one of the keys, which are lower case and may be typed in either."""
    while (typed := ask(prompt).strip().lower()) not in keys:
        say("Ce choix n'existe pas.")
    return typed


def ask_until_accepted(prompt: str, accept: Callable[[str], _T]) -> _T:
    while True:
        with telling_refusals():
            return accept(ask(prompt).strip())


@contextmanager
def telling_refusals() -> Iterator[None]:
    """Tell the player of a refused move, and let the dialogue go on."""
    try:
        yield
    except GameOver:
        # It was ended from another client, so no move will ever be accepted.
        raise
    except (Malformed, IllegalMove) as refusal:
        say(refusal.message)
