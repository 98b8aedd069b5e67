"""What a room says of itself: its title, its rules with the exact odds, and its seasons."""

from kermesse.actions import casino, rooms, seasons
from kermesse.api.callers import Anyone, Viewer
from kermesse.api.fields import Paged
from kermesse.api.routing import Router

router = Router("room")


@router.route("GET", "/room", allow=Anyone)
async def get_room(caller: Anyone) -> rooms.Room:
    """This room, and its current season."""
    return await caller.read(rooms.read)


# Generated clients file an operation under its first tag, so that cannot change.
@router.route("GET", "/rules", allow=Anyone, tags=["casino"])
async def get_rules(caller: Anyone) -> casino.HouseRules:
    """The house rules in force, and what each casino game pays back, as an exact fraction."""
    return await caller.read(casino.read_rules)


@router.route("GET", "/seasons", allow=Viewer)
async def list_seasons(caller: Viewer, query: Paged) -> seasons.Seasons:
    """The current season, and those before it. A board takes a `season` by its number."""
    return await caller.read(seasons.read_list, query.page)
