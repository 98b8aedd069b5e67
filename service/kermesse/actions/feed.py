"""What happened in a room: the events that moves and hosts add, and the reading of them."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, NamedTuple, NotRequired, cast

from pydantic_core import from_json, to_json

from jeux.rules.money import in_french, to_cents
from jeux.rules.shapes import Doc, Money, Named, Open, TypedDict
from kermesse.actions.answers import Message, Time
from kermesse.actions.context import InRoom
from kermesse.catalogue import GAMES
from kermesse.errors import CursorExpired
from kermesse.storage.queries import events
from kermesse.storage.queries.players import read_external_id
from kermesse.system.clock import DAY_MS, rfc3339

EVENT_LIFE_MS = DAY_MS

Kind = Literal["win", "game_ended", "season_started"]

_TITLES = {game.name: game.title for game in GAMES}
_ENDINGS = {"won": "a gagné", "lost": "a perdu", "abandoned": "a abandonné"}


class Event(TypedDict):
    at: Time
    kind: Annotated[Kind, Named("EventKind"), Open()]
    message: Message
    player: NotRequired[Annotated[str, Doc("Of a `win` or a `game_ended`, as are the next two.")]]
    external_id: NotRequired[str | None]
    game: NotRequired[Annotated[str, Doc("A stall, or the name of a game of your own.")]]
    stake: NotRequired[Annotated[Money, Doc("Of a `win`.")]]
    payout: NotRequired[Annotated[Money, Doc("Of a `win`: more than its stake.")]]
    id: NotRequired[Annotated[str, Doc("Of a `game_ended`: the game's.")]]
    status: NotRequired[Annotated[str, Doc("Of a `game_ended`: `won`, `lost` or `abandoned`.")]]
    season: NotRequired[Annotated[int, Doc("Of a `season_started`: its number.")]]


class Events(TypedDict):
    items: Annotated[list[Event], Doc("Oldest first.")]
    next: Annotated[str, Doc("The `cursor` to ask with next time, even if there is no item.")]


class Reading(NamedTuple):
    room_id: int
    page: Events


def event(
    room_id: int, player_id: int | None, at_ms: int, kind: Kind, **facts: object
) -> events.NewEvent:
    """Make an event to store. Its player's name is looked up when it is read."""
    return events.NewEvent(room_id, player_id, at_ms, kind, to_json(facts).decode())


def read(here: InRoom, cursor: str | None, limit: int) -> Reading:
    """Read the events after a cursor, or else the oldest."""
    last_purged_id = events.last_purged_id(here.tx, here.room.id)
    after = last_purged_id if cursor is None else int(cursor)
    if after < last_purged_id:
        raise CursorExpired
    if after > max(last_purged_id, events.last_ids(here.tx, [here.room.id])[here.room.id]):
        raise CursorExpired(
            "This cursor is past the last event, as after a restore. Ask with none."
        )
    rows = events.after(here.tx, here.room.id, after, limit)
    items = [_show(row) for row in rows if row.kind != events.BLANK]
    page: Events = {"items": items, "next": str(rows[-1].id if rows else after)}
    return Reading(here.room.id, page)


def _show(row: events.Event) -> Event:
    facts = from_json(row.facts)
    if row.player_name:
        facts = {
            "player": row.player_name,
            "external_id": read_external_id(row.external_id),
        } | facts
    told = {"at": rfc3339(row.at_ms), "kind": row.kind, "message": _in_french(row.kind, facts)}
    return cast(Event, told | facts)


def _in_french(kind: str, facts: Mapping[str, Any]) -> str:
    if kind == "season_started":
        return f"La saison {facts['season']} commence."
    opening = f"{_TITLES.get(facts['game'], facts['game'])} : {facts['player']}"
    if kind == "game_ended":
        return f"{opening} {_ENDINGS[facts['status']]}."
    payout, stake = (in_french(to_cents(facts[amount])) for amount in ("payout", "stake"))
    return f"{opening} gagne {payout} pour une mise de {stake} !"
