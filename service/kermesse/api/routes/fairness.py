"""Commitments to the casino's seeds, and their revealing."""

from typing import Annotated

from pydantic import AfterValidator, Field

from kermesse.actions.play import fairness
from kermesse.actions.play.moves import Needs
from kermesse.api.callers.roles import SignedIn
from kermesse.api.http.fields import Body, Paged, Text, length
from kermesse.api.http.idempotency import Replayable
from kermesse.api.http.routing import Router
from kermesse.api.moves import play
from kermesse.api.transactions import read_own
from kermesse.values.texts import to_line

router = Router(prefix="/me/fairness", tags=["fairness"])

_MAX_CLIENT_SEED_LENGTH = 64

ClientSeed = Annotated[
    Text,
    AfterValidator(lambda seed: to_line(seed, "A client seed", _MAX_CLIENT_SEED_LENGTH)),
    length(_MAX_CLIENT_SEED_LENGTH),
]


class NewRotation(Body):
    client_seed: ClientSeed | None = Field(None, description="If not given, it stays as it is.")


@router.get("")
async def get_commitments(caller: SignedIn) -> fairness.Commitments:
    """Keep these hashes: they bind the server to the seed in play, and to the next."""
    return await read_own(caller, fairness.read_commitments)


@router.post("/rotations")
async def rotate_seed(
    caller: SignedIn, body: NewRotation | None = None
) -> Replayable[fairness.Rotation]:
    """Reveal the seed in play, and start the next one at nonce 0."""
    return await play(caller, Needs(), fairness.rotate, body.client_seed if body else None)


@router.get("/rotations")
async def list_revealed_seeds(caller: SignedIn, query: Paged) -> fairness.RevealedSeeds:
    """Every seed revealed so far."""
    return await read_own(caller, fairness.list_revealed, query.page)
