"""One router for each resource."""

from fastapi import APIRouter

from kermesse.api.routes import (
    balances,
    casino,
    contests,
    data,
    docs,
    duel,
    fairness,
    feed,
    host,
    invitations,
    lessons,
    me,
    page,
    passes,
    pendu,
    players,
    readings,
    room,
    rooms,
    status,
)

# FastAPI tries routes in turn, so the busiest come first.
ROUTERS: list[APIRouter] = [
    casino.router,
    pendu.router,
    duel.router,
    players.router,
    me.router,
    fairness.router,
    room.router,
    host.router,
    balances.router,
    feed.router,
    contests.router,
    lessons.router,
    readings.router,
    invitations.router,
    passes.router,
    rooms.router,
    data.router,
    status.router,
    page.router,
    docs.router,
]
