"""A room's host follows what happens in it."""

import time
from typing import Annotated

from fastapi import Query
from pydantic import Field

from kermesse.actions import feed
from kermesse.api.callers.roles import RoomHost
from kermesse.api.http.fields import PageQuery
from kermesse.api.http.problems import refusals
from kermesse.api.http.routing import Router
from kermesse.api.transactions import read_shared
from kermesse.errors import CursorExpired

router = Router(prefix="/host", tags=["host"])

_MAX_WAIT_SECONDS = 20


class FeedQuery(PageQuery):
    wait: float = Field(
        0, ge=0, le=_MAX_WAIT_SECONDS, description="The seconds for which to hold an empty answer."
    )


@router.get("/events", responses=refusals(CursorExpired))
async def list_events(caller: RoomHost, query: Annotated[FeedQuery, Query()]) -> feed.Events:
    """Wins, ended games and new seasons of the last day. Follow `next` to get each exactly once."""
    deadline = time.monotonic() + query.wait
    room_id, page = await read_shared(caller, feed.read, query.cursor, query.limit)
    with caller.watching_the_client() as departure:
        while not (page["items"] or departure.done() or caller.app.state.is_stopping):
            if time.monotonic() >= deadline:
                break
            if await caller.service.feed_watch.has_news(room_id, page["next"]):
                room_id, page = await read_shared(caller, feed.read, page["next"], query.limit)
    return page
