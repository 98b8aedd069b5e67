"""A room's house rules as players see them, with what each casino game pays back."""

from typing import Annotated, Any

from jeux.rules.house import SECTIONS
from jeux.rules.shapes import Doc, Keys
from kermesse.actions.context import InRoom
from kermesse.catalogue import CASINO_GAMES

_Share = Annotated[
    str,
    Doc(
        "The mean payout for each euro staked, before rounding to cents.",
        pattern="^[0-9]+/[0-9]+$",
        examples=["3/10"],
    ),
]

_SHAPES = {name: section.shape() for name, section in SECTIONS.items()} | {
    name: Keys(f"{name.title()}Odds", SECTIONS[name].json_types() | {"return_to_player": _Share})
    for name in (game.section for game in CASINO_GAMES)
}
_SECTION_TYPES = {name: Annotated[dict[str, Any], shape] for name, shape in _SHAPES.items()}

HouseRules = Annotated[dict[str, dict[str, Any]], Keys("HouseRules", _SECTION_TYPES)]


def read_rules(here: InRoom) -> HouseRules:
    sections = here.rules.as_json()
    for game in CASINO_GAMES:
        share = game.return_to_player(here.rules)
        sections[game.section]["return_to_player"] = f"{share.numerator}/{share.denominator}"
    return sections
