"""One router for each resource. A game's is in the module that the catalogue names."""

from importlib import import_module

from fastapi import APIRouter

from kermesse.api.routes import (
    contests,
    docs,
    fairness,
    host,
    invitations,
    me,
    page,
    players,
    readings,
    room,
    rooms,
    status,
)
from kermesse.catalogue import GAMES

_OF_GAMES = [import_module(f"{__name__}.{tag}") for tag in dict.fromkeys(g.tag for g in GAMES)]

# FastAPI tries routes in turn, so the busiest come first.
ROUTERS: list[APIRouter] = [
    resource.router
    for resource in (
        *_OF_GAMES,
        players,
        me,
        fairness,
        room,
        host,
        contests,
        readings,
        invitations,
        rooms,
        status,
        page,
        docs,
    )
]
