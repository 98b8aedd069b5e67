"""The pydantic type of a rules file, derived from the rules' declaration."""

from collections.abc import Callable
from decimal import Decimal
from functools import partial
from itertools import islice
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    ValidationError,
    WithJsonSchema,
    WrapValidator,
    with_config,
)

from jeux.rules.house import (
    SECTIONS,
    Amount,
    Count,
    Factor,
    HouseRules,
    Kind,
    Roll,
    Section,
    Switch,
)
from jeux.rules.money import amount_schema, to_cents, to_stake_cents
from jeux.rules.shapes import Doc, typed_dict


def _section(name: str, section: type[Section]) -> object:
    rules, defaults = section.declared(), section().as_json()

    def build(given: dict[str, object]) -> Section:
        return section(**{rule.field: given[rule.key] for rule in rules if rule.key in given})

    types = {
        rule.key: Annotated[_value(rule.kind), Doc(examples=[defaults[rule.key]])] for rule in rules
    }
    return _table(f"{name.title()}Section", types, build)


def _table(name: str, types: dict[str, Any], build: Callable[[dict[str, Any]], object]) -> object:
    table = typed_dict(name, types, "Whatever is left out is the server's.", total=False)
    strict = with_config(ConfigDict(extra="forbid", strict=True))

    def cut_short(given: object) -> object:
        # One key too many is enough to refuse, and pydantic would build an error for each.
        return dict(islice(given.items(), len(types) + 1)) if isinstance(given, dict) else given

    return Annotated[strict(table), BeforeValidator(cut_short), AfterValidator(build)]


def _value(kind: Kind) -> object:
    match kind:
        case Amount(is_stake):
            read = PlainValidator(to_stake_cents if is_stake else to_cents)
            return Annotated[int, read, WithJsonSchema(amount_schema(is_stake=is_stake))]
        case Factor(most, decimals):
            return Annotated[
                Decimal,
                Field(ge=0, le=most),
                BeforeValidator(lambda value: Decimal(value) if type(value) is int else value),
                AfterValidator(partial(_plainly_spelled, decimals)),
                WithJsonSchema({"type": "number", "minimum": 0, "maximum": most}),
                *_must_be(f"a number from 0 to {most}, with at most {decimals} decimals"),
            ]
        case Count(least, most):
            bounds = Field(ge=least, le=most)
            return Annotated[int, bounds, *_must_be(f"an integer from {least} to {most}")]
        case Switch():
            return Annotated[bool, *_must_be("true or false")]
        case Roll(least_high, most):
            high = f", and high at least {least_high}" if least_high else ""
            return Annotated[
                list[Annotated[int, Field(ge=0, le=most)]],
                Field(min_length=2, max_length=2),
                AfterValidator(partial(_in_order, least_high)),
                *_must_be(f"two integers [low, high], with 0 <= low <= high <= {most}{high}"),
            ]
    raise TypeError(f"no check is written for {kind}")


def _must_be(requirement: str) -> tuple[WrapValidator, Doc]:
    """Refuse a value with one sentence on all that it needs, whichever of its checks failed."""

    def check(value: object, handler: Callable[[object], object]) -> object:
        try:
            return handler(value)
        except ValidationError:
            raise ValueError(f"It must be {requirement}.") from None

    return WrapValidator(check), Doc(f"{requirement.capitalize()}.")


def _plainly_spelled(decimals: int, number: Decimal) -> Decimal:
    """Check a factor's decimals, and respell 1e2 and -0.0 as 100 and 0."""
    if number != round(number, decimals):
        raise ValueError("too many decimals")
    return Decimal(f"{abs(number).normalize():f}")


def _in_order(least_high: int, ends: list[int]) -> tuple[int, int]:
    low, high = ends
    if high < max(low, least_high):
        raise ValueError("the high end is too low")
    return low, high


RULES_FILE: Any = _table(
    "RulesFile",
    {name: _section(name, section) for name, section in SECTIONS.items()},
    lambda sections: HouseRules(**sections),
)
