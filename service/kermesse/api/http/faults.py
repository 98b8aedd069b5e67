"""Turns what pydantic found wrong in a request into one refusal, of a bounded size."""

from collections.abc import Sequence
from typing import Any

from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field

from jeux.rules.errors import Malformed

MAX_FAULTS_TOLD = 5

_MAX_STEP_LENGTH = 100


class FieldFault(BaseModel):
    pointer: str = Field(description="A JSON pointer to the field or parameter.")
    detail: str


class BadFields(Malformed):
    """A request's faults: the first few, and how many there are in all."""

    def __init__(self, faults: list[FieldFault], total: int, message: str | None) -> None:
        told = [f"{fault.pointer}: {fault.detail}".removeprefix(": ") for fault in faults]
        if total > len(faults):
            told.append(f"(The first {len(faults)} of {total:,} faults.)")
        super().__init__(" ".join(told), message)
        self.faults = faults


class BadParts(ValueError):
    """The same fault in some keys or items of a value. Pydantic would build an error for each."""

    def __init__(self, places: Sequence[str | int], detail: str) -> None:
        super().__init__(detail)
        self.places = places


def to_refusal(error: RequestValidationError) -> BadFields:
    """Word each fault, and never repeat the input: it may be a password."""
    faults: list[FieldFault] = []
    total, message = 0, None
    for fault in error.errors():
        cause, path, detail = fault.get("ctx", {}).get("error"), fault["loc"][1:], fault["msg"]
        paths, count = [path], 1
        if isinstance(cause, BadParts):
            paths = [(*path, place) for place in cause.places[:MAX_FAULTS_TOLD]]
            detail, count = str(cause), len(cause.places)
        elif isinstance(cause, Malformed):
            detail, message = cause.detail, message or cause.message
        elif fault["loc"] == ("body",):
            detail = "The body must be a JSON object."
        total += count
        told = paths[: MAX_FAULTS_TOLD - len(faults)]
        faults += [FieldFault(pointer=_pointer(each), detail=detail) for each in told]
    return BadFields(faults, total, message)


def _pointer(path: tuple[Any, ...]) -> str:
    steps = (str(step)[:_MAX_STEP_LENGTH].replace("~", "~0").replace("/", "~1") for step in path)
    return "".join(f"/{step}" for step in steps).encode(errors="replace").decode()
