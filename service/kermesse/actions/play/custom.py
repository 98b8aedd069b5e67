"""What someone else's rule may decide, and a round of it: a spin with their rule."""

from asyncio import CancelledError
from collections.abc import Callable
from decimal import Decimal
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, WithJsonSchema
from pydantic_core import from_json, to_json

from jeux.rules import errors
from jeux.rules.draws import Draw
from jeux.rules.errors import Malformed
from jeux.rules.money import as_text, pay_round, to_cents
from jeux.rules.shapes import Money
from kermesse.actions.play import casino
from kermesse.actions.play.moves import Decision, DrawSpent, Snapshot
from kermesse.storage.queries.changes import Changes
from kermesse.values.texts import to_label

KIND = "custom"
VOID = "void"
"""The kind of a round whose rule failed after it drew. It moves no money."""
MAX_NAME_LENGTH = 64
MAX_JSON_BYTES = 16 * 1024

_T = TypeVar("_T")

Euros = int | Decimal | str
ShownEuros = Annotated[Decimal, WithJsonSchema(TypeAdapter(Money).json_schema())]


class Payout:
    """What a round pays back after its stake is taken, and what happened, as keywords."""

    def __init__(self, euros: Euros, /, **result: object) -> None:
        try:
            self._cents = to_exact_cents(euros)
        except Malformed as refusal:
            # The game's author is to blame, and not the player.
            raise ValueError(f"Payout({euros!r}): {refusal.detail}") from None
        self._result = to_bounded_json(result, "A Payout's keywords")


class Continue:
    """Keeps a hand open, with its secret state, and with what its player sees as keywords."""

    def __init__(self, state: object, /, **shown: object) -> None:
        self._state = to_bounded_json(state, "A hand's state")
        self._result = to_bounded_json(shown, "A Continue's keywords")


class IllegalMove(errors.IllegalMove):
    """What a rule raises to refuse a move, with a sentence for the player."""

    code = "illegal_move"
    detail = "The rules of this game do not allow this move."
    message = "Ce coup n'est pas permis."

    def __init__(self, message: str) -> None:
        super().__init__(message=str(message))


class Round(BaseModel):
    """One round of a game that the site has added."""

    model_config = ConfigDict(frozen=True)

    id: casino.EntryId
    game: str
    stake: ShownEuros
    payout: ShownEuros
    balance: ShownEuros
    result: dict[str, Any] = Field(description="What happened, in the game's own words.")
    proof: casino.Proof


def to_exact_cents(euros: Euros) -> int:
    if isinstance(euros, float):
        raise TypeError(f"A float is not exact: give {euros} euros as an int, a Decimal or a text.")
    return to_cents(euros)


def to_bounded_json(value: object, what: str) -> str:
    written = to_json(value, inf_nan_mode="null")
    if len(written) > MAX_JSON_BYTES:
        raise ValueError(f"{what} may take at most {MAX_JSON_BYTES:,} bytes of JSON.")
    # What is nested too deeply to be read again must fail here, within the rule.
    from_json(b"[[%s]]" % written)
    return written.decode()


def to_game_name(name: str) -> str:
    return to_label(name, "A game's name", MAX_NAME_LENGTH)


def play(
    snapshot: Snapshot, game: str, stake_cents: int, decide: Callable[[Draw], Payout]
) -> Decision[dict[str, Any]]:
    """Play one round. `decide` is called only if the season is open and the stake is covered."""
    draw, before_cents = casino.draws_of(snapshot), snapshot.player.balance_cents
    pay_round(before_cents, stake_cents, prize_cents=0)

    def void() -> Changes:
        return _round(snapshot, VOID, game, 0, Payout(0)).changes

    return _round(snapshot, KIND, game, stake_cents, run_rule(decide, draw, void, (Payout,)))


def run_rule(
    decide: Callable[[Draw], object],
    draw: Draw,
    spend: Callable[[], Changes],
    kinds: tuple[type[_T], ...],
) -> _T:
    """Give what someone's rule decides, which is of one of these kinds.

    If it fails after a draw, its player may guess what was drawn. So `spend` gives the changes that
    keep those numbers from coming again.
    """
    has_drawn = False

    def watched_draw(low: int, high: int) -> int:
        nonlocal has_drawn
        number, has_drawn = draw(low, high), True
        return number

    try:
        return _checked(decide, watched_draw, kinds)
    except Exception as error:
        if has_drawn:
            raise DrawSpent(error, spend()) from None
        raise


def _checked(decide: Callable[[Draw], object], draw: Draw, kinds: tuple[type[_T], ...]) -> _T:
    try:
        decided = decide(draw)
    except (StopIteration, SystemExit, CancelledError) as error:
        # Asyncio cannot hand these to one request: they would stop the moves of all.
        raise RuntimeError(f"`decide` raised {error!r}") from error
    if not isinstance(decided, kinds):
        wanted = " or a ".join(kind.__name__ for kind in kinds)
        raise TypeError(f"`decide` must be a plain function that gives a {wanted}, not {decided!r}")
    return decided


def _round(
    snapshot: Snapshot, kind: str, game: str, stake_cents: int, payout: Payout
) -> Decision[dict[str, Any]]:
    before_cents = snapshot.player.balance_cents
    payout_cents, balance_cents = pay_round(before_cents, stake_cents, payout._cents)
    answer = {
        "id": snapshot.entry_id,
        "game": game,
        "stake": as_text(stake_cents),
        "payout": as_text(payout_cents),
        "balance": as_text(balance_cents),
        "result": from_json(payout._result),
        "proof": casino.show_proof(snapshot.player),
    }
    return Decision(answer, casino.book(snapshot, kind, answer, balance_cents))
