"""From a path to lines of text, and the notes that readers make on them."""

from dataclasses import dataclass
from pathlib import Path

from kermesse.errors import OperatorError


@dataclass(frozen=True, slots=True)
class Note:
    line: int
    cause: str
    is_fault: bool = True

    def __str__(self) -> str:
        return f"line {self.line}: {self.cause}"


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise OperatorError(f"{path} cannot be read: {error.strerror}.") from None
