"""Rooms: creating, changing and deleting them, and their keys."""

import json
import secrets
from functools import partial
from typing import Annotated, NamedTuple

from jeux.rules.draws import MAX_SEED_LENGTH, sha256_hex
from jeux.rules.errors import Malformed
from jeux.rules.pendu.words import room_levels
from jeux.rules.shapes import Doc, Named, Open, TypedDict
from kermesse.actions.answers import NewestFirst, NextCursor, Page
from kermesse.actions.context import ROOM_ID, InRoom, find_room, in_room
from kermesse.actions.hosting.seasons import Season, show_current
from kermesse.actions.play import stalls
from kermesse.actions.play.stalls import Stall
from kermesse.errors import MainRoom, RoomTaken, TooManyRooms
from kermesse.files.rules import OwnRules
from kermesse.files.words import WordList
from kermesse.names import search_key
from kermesse.storage.queries import removal, rooms, seasons
from kermesse.storage.queries.rooms import Boards as Boards
from kermesse.values.texts import to_label, to_line

MAX_ROOMS = 20_000
MAX_TITLE_LENGTH = 100
BOARDS_MEANING = (
    "Who may read boards and other players' profiles. "
    "Null is `players` in a closed room, and else `everyone`."
)

Key = Annotated[str, Doc("Shown this once. Send it as `Authorization: Bearer KEY`.")]
Notes = Annotated[list[str], Doc("Which words were left out, and why.")]


class Room(TypedDict):
    id: str
    title: str
    closed: Annotated[bool, Doc("No sign-up. By default, no board without a token or a key.")]
    seeded: Annotated[bool, Doc("Every player is dealt the same luck.")]
    season: Season
    stalls: Annotated[list[Annotated[Stall, Open()]], Doc("The games that are open.")]
    boards: Annotated[Annotated[Boards, Named("BoardReaders")] | None, Doc(BOARDS_MEANING)]
    self_deletion: Annotated[bool, Doc("Whether players may delete their own account.")]
    open_by_choice: Annotated[bool, Doc("A host has set `closed` to false.")]


class Rooms(TypedDict):
    items: NewestFirst[Room]
    next: NextCursor


class ChangedRoom(TypedDict):
    room: Room
    notes: Notes


class CreatedRoom(TypedDict):
    room: Room
    key: Key
    notes: Notes


class RoomKey(TypedDict):
    key: Key


class OwnWords(NamedTuple):
    """A room's list as it is stored: already in levels, which takes too long for a transaction."""

    levels_json: str
    notes: list[str]


class Choices(TypedDict, total=False):
    """A host's changes to a room. What is left out stays, and None goes back to the server's."""

    title: str
    closed: bool
    rules: OwnRules | None
    words: OwnWords | None
    stalls: list[Stall]
    boards: Boards | None
    self_deletion: bool


def to_room_id(typed: str) -> str:
    if not ROOM_ID.fullmatch(typed):
        raise Malformed(
            "A room's id has 1 to 40 characters of a-z, 0-9 and -.",
            "L'identifiant d'une salle compte de 1 à 40 caractères parmi a-z, 0-9 et -.",
        )
    return typed


def to_title(typed: str) -> str:
    return to_label(typed.strip(), "A title", MAX_TITLE_LENGTH)


def to_seed(typed: str) -> str:
    return to_line(typed, "A seed", MAX_SEED_LENGTH)


def to_own_words(word_list: WordList) -> OwnWords:
    if not word_list.words:
        raise Malformed(
            " ".join(["The list has no usable word.", *map(str, word_list.notes)]),
            "Cette liste ne contient aucun mot jouable.",
        )
    levels_json = json.dumps(room_levels(word_list.words), ensure_ascii=False)
    return OwnWords(levels_json, list(map(str, word_list.notes)))


def create(main: InRoom, slug: str, seed: str | None, choices: Choices) -> CreatedRoom:
    """Create a room. The main room is locked, so that rooms are created one at a time."""
    tx = main.tx
    if rooms.find(tx, slug):
        raise RoomTaken
    if rooms.count(tx) >= MAX_ROOMS:
        raise TooManyRooms(f"A server holds at most {MAX_ROOMS:,} rooms. Delete one.")
    seasons.add_first(tx, rooms.add(tx, slug, seed), main.now_ms)
    here = in_room(tx, main.house, slug)
    changed = change(here, {"self_deletion": not choices.get("closed"), **choices})
    main.journal.append(f"created the room {slug}")
    return {"room": changed["room"], "key": renew_key(here)["key"], "notes": changed["notes"]}


def change(here: InRoom, choices: Choices) -> ChangedRoom:
    """Apply a host's choices to a room that is locked."""
    room = here.room
    room = room._replace(
        title=choices.get("title", room.title),
        closed=choices.get("closed", bool(room.closed)),
        boards=choices.get("boards", room.boards),
        self_deletion=choices.get("self_deletion", bool(room.self_deletion)),
        open_by_choice=not choices.get("closed", not room.open_by_choice),
    )
    if "stalls" in choices:
        room = room._replace(stalls=",".join(choices["stalls"]))
    if "rules" in choices:
        rules = choices["rules"]
        room = room._replace(rules=json.dumps(rules) if rules else None)
    words = choices.get("words")
    if "words" in choices:
        room = room._replace(words_digest=sha256_hex(words.levels_json) if words else None)
        rooms.set_words(here.tx, room, words.levels_json if words else None)
    rooms.save(here.tx, room)
    here.room = room
    here.journal.append(f"set {', '.join(choices) or 'nothing'}")
    return {"room": show(room), "notes": words.notes if words else []}


def change_own(here: InRoom, choices: Choices) -> ChangedRoom:
    """Apply the choices of a room's own host, who cannot see which titles the others have."""
    title = search_key(choices.get("title", here.room.title))
    is_new = title != search_key(here.room.title)
    if is_new and title in map(search_key, rooms.other_titles(here.tx, here.room.id)):
        raise RoomTaken("Another room has this title.", "Une autre classe porte déjà ce nom.")
    return change(here, choices)


def renew_key(here: InRoom) -> RoomKey:
    """Give a room that is locked a new key, and end its earlier one."""
    key = secrets.token_hex(32)
    rooms.save(here.tx, here.room._replace(key_hash=sha256_hex(key)))
    here.journal.append("replaced the room's key")
    return {"key": key}


def delete(main: InRoom, slug: str) -> None:
    """Delete a room. What a large one held is swept away afterwards."""
    if slug == rooms.MAIN:
        raise MainRoom
    removal.remove_room(main.tx, find_room(main.tx, slug).id)
    main.journal.append(f"deleted the room {slug}")


def read_list(main: InRoom, page: Page) -> Rooms:
    return page.of(partial(rooms.page, main.tx), show)


def read(here: InRoom) -> Room:
    return show(here.room)


def show(room: rooms.StoredRoom) -> Room:
    return {
        "id": room.slug,
        "title": room.title,
        "closed": bool(room.closed),
        "seeded": room.seed is not None,
        "season": show_current(room),
        "stalls": stalls.open_in(room),
        "boards": room.boards,
        "self_deletion": bool(room.self_deletion),
        "open_by_choice": bool(room.open_by_choice),
    }
