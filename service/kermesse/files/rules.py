"""Reads an operator's house rules."""

from pathlib import Path

from jeux._rules.house import HouseRules
from kermesse.errors import OperatorError


def load_rules(path: Path | None) -> HouseRules:
    if path is None:
        return HouseRules()
    raise OperatorError("Rules files are not read yet.")
