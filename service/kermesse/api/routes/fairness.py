"""Commitments to the casino's seeds, and their revealing."""

import unicodedata
from typing import Annotated

from fastapi import Response
from pydantic import AfterValidator, BaseModel, Field

from jeux.rules.errors import Malformed
from kermesse.actions import fairness
from kermesse.api.caller import Caller
from kermesse.api.fields import Body, Hex64, Listing, Paged, Text, examples
from kermesse.api.routing import resource

router = resource("fairness", "/me/fairness")

_MAX_CLIENT_SEED_LENGTH = 64


def _to_client_seed(seed: str) -> str:
    has_control = any(unicodedata.category(character) == "Cc" for character in seed)
    if has_control or not 1 <= len(seed) <= _MAX_CLIENT_SEED_LENGTH:
        raise Malformed(
            f"A client seed has 1 to {_MAX_CLIENT_SEED_LENGTH} characters, and no control one.",
            f"Une graine compte de 1 à {_MAX_CLIENT_SEED_LENGTH} caractères, sur une ligne.",
        )
    return seed


ClientSeed = Annotated[
    Text,
    AfterValidator(_to_client_seed),
    Field(json_schema_extra={"minLength": 1, "maxLength": _MAX_CLIENT_SEED_LENGTH}),
]


class NewRotation(Body):
    model_config = examples({"client_seed": "ma graine"})

    client_seed: ClientSeed | None = Field(None, description="If not given, it stays as it is.")


class Commitments(BaseModel):
    server_seed_hash: Hex64
    next_server_seed_hash: Hex64
    client_seed: str
    nonce: int = Field(description="That of the next round.")


class RevealedSeed(BaseModel):
    server_seed: Hex64
    server_seed_hash: Hex64
    client_seed: str
    rounds: int


class Rotation(Commitments):
    revealed: RevealedSeed


class RevealedSeeds(Listing[RevealedSeed]):
    pass


@router.get("", response_model=Commitments)
async def get_commitments(caller: Caller) -> Response:
    """Keep these hashes: they bind the server to the seed in play, and to the next."""
    return await caller.read(fairness.read_commitments)


@router.post("/rotations", response_model=Rotation)
async def rotate_seed(caller: Caller, body: NewRotation | None = None) -> Response:
    """Reveal the seed in play, and start the next one at nonce 0."""
    return await caller.move(None, fairness.rotate, body.client_seed if body else None)


@router.get("/rotations", response_model=RevealedSeeds)
async def list_revealed_seeds(caller: Caller, page: Paged) -> Response:
    """Every seed revealed so far."""
    return await caller.read(fairness.list_revealed, page)
