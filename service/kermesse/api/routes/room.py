"""What a room says of itself: its title, its rules with the exact odds, and its seasons."""

from kermesse.actions.hosting import rooms, seasons
from kermesse.actions.play import odds
from kermesse.api.callers.roles import Anyone, Viewer
from kermesse.api.http.fields import Paged
from kermesse.api.http.routing import Router
from kermesse.api.transactions import read_shared

router = Router(tags=["room"])


@router.get("/room")
async def get_room(caller: Anyone) -> rooms.Room:
    """This room, and its current season."""
    return await read_shared(caller, rooms.read)


@router.get("/rules")
async def get_rules(caller: Anyone) -> odds.HouseRules:
    """The house rules in force, and what each casino game pays back, as an exact fraction."""
    return await read_shared(caller, odds.read_rules)


@router.get("/seasons")
async def list_seasons(caller: Viewer, query: Paged) -> seasons.Seasons:
    """The current season, and those before it. A board takes a `season` by its number."""
    return await read_shared(caller, seasons.read_list, query.page)
