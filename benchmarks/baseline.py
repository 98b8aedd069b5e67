"""The yardstick: one FastAPI route that reads a bearer header and returns a small model."""

from typing import Annotated

from fastapi import FastAPI, Header
from pydantic import BaseModel

app = FastAPI()


class Answer(BaseModel):
    signed_in: bool
    reels: list[int]
    balance: str


@app.post("/casino/slots/spin")
async def spin(authorization: Annotated[str, Header()]) -> Answer:
    return Answer(signed_in=authorization.startswith("Bearer "), reels=[1, 2, 3], balance="99.00")
