"""Players coming into a room and leaving it, and what its host can do to them."""

import json
import secrets
from functools import partial
from itertools import chain, count, islice
from typing import Annotated, Any, get_type_hints

from jeux.rules.draws import sha256_hex
from jeux.rules.errors import Malformed
from jeux.rules.shapes import Doc, Keys, TypedDict
from kermesse.actions.answers import NewestFirst, NextCursor, Page, Time
from kermesse.actions.context import InRoom, in_room
from kermesse.actions.hosting.seasons import keep_final_board
from kermesse.actions.players import profiles, records, slips
from kermesse.errors import NameTaken, RoomFull
from kermesse.names import names_for, numbered
from kermesse.storage.queries import board, ledger, players, removal, replies, seasons, tokens
from kermesse.storage.queries.players import Newcomer, Player
from kermesse.storage.queries.slips import of_players
from kermesse.system.clock import DAY_MS, rfc3339
from kermesse.values.passwords import NO_PASSWORD, stamp_of

# As many as score.txt may have lines.
MAX_PLAYERS_IN_A_ROOM = 1_000_000
MAX_EXTERNAL_ID_LENGTH = 128
# Past this many namesakes, numbers are tried at random and no longer in turn.
_NAMESAKES_IN_TURN = 100

PasswordStamp = Annotated[
    str | None, Doc("It changes with the password, so a slip with another stamp is out of date.")
]


class Session(TypedDict):
    token: Annotated[str, Doc("Send it as `Authorization: Bearer TOKEN`.")]
    expires_at: Time
    player: profiles.Player


_HOSTED_FIELDS = get_type_hints(profiles.Player, include_extras=True) | records.SCORE_TYPES
_HOSTED_FIELDS |= {"external_id": str | None, "last_played_at": Time | None}
_HOSTED_FIELDS |= {
    "password_stamp": PasswordStamp,
    "slip_printed": Annotated[bool, Doc("False after a host has set their name or password.")],
    "slip_url": Annotated[str | None, Doc("The address on their slip, if it is known.")],
}

HostedPlayer = Annotated[dict[str, Any], Keys("HostedPlayer", _HOSTED_FIELDS)]


class HostedPlayers(TypedDict):
    items: NewestFirst[HostedPlayer]
    next: NextCursor


class PasswordReset(TypedDict):
    password: Annotated[str, Doc("Shown this once.")]
    id: profiles.PlayerId
    password_stamp: PasswordStamp


class AddedPlayer(PasswordReset):
    player: profiles.Player


def open_session(here: InRoom, player: Player, life_ms: int) -> Session:
    token, expires_at_ms = secrets.token_hex(32), here.now_ms + life_ms
    tokens.add(here.tx, sha256_hex(token), player.id, expires_at_ms)
    shown = profiles.show(here, player)
    return {"token": token, "expires_at": rfc3339(expires_at_ms), "player": shown}


def add(here: InRoom, name: str, password_hash: str, external_id: str | None = None) -> Player:
    """Add a player, with the starting balance, to a room that is locked."""
    if players.by_name(here.tx, here.room.id, name):
        raise NameTaken
    require_places_for(here, 1)
    keep_final_board(here)
    grant_cents = here.rules.players.starting_balance_cents
    newcomer = Newcomer(name, grant_cents, password_hash, external_id)
    ledger.open_accounts(here.tx, here.room, [newcomer], "grant", here.now_ms)
    here.journal.append(f"added the player {name!r}")
    return here.player_named(name)


def require_places_for(here: InRoom, newcomers: int) -> None:
    if board.wealth(here.tx, here.room.id).size() + newcomers > MAX_PLAYERS_IN_A_ROOM:
        raise RoomFull(f"A room holds at most {MAX_PLAYERS_IN_A_ROOM:,} players.")


def to_external_id(chosen: str) -> str:
    if not isinstance(chosen, str):
        raise TypeError(f"An external id is a text: give str({chosen!r}).")
    if not 1 <= len(chosen) <= MAX_EXTERNAL_ID_LENGTH:
        raise Malformed(f"An external id has 1 to {MAX_EXTERNAL_ID_LENGTH} characters.")
    return chosen


def session_for(here: InRoom, external_id: str, wish: str | None) -> Session:
    return open_session(here, find_or_add(here, external_id, wish), DAY_MS)


def find_or_add(here: InRoom, external_id: str, wish: str | None) -> Player:
    """Give the player who has this id, who is created if need be.

    The room is locked only if the player is new, since a bot asks for this all day.
    """
    stored_id = json.dumps(external_id)
    player = players.by_external_id(here.tx, here.room.id, stored_id)
    if player is None:
        here.room = in_room(here.tx, here.house, here.room.slug, lock=True).room
        player = players.by_external_id(here.tx, here.room.id, stored_id) or add(
            here, _free_name(here, wish), NO_PASSWORD, stored_id
        )
    return player


def rename(here: InRoom, name: str, new_name: str) -> profiles.Player:
    """Rename a player of a room that is locked."""
    player = here.player_named(name, lock=True)
    holder = players.by_name(here.tx, here.room.id, new_name)
    if holder and holder.id != player.id:
        raise NameTaken
    replies.change_for_hosts(here.tx, here.room.id, "name", player.name, new_name)
    if holder is None:
        slips.note_owed(here, player)
    here.journal.append(f"renamed {player.name!r} to {new_name!r}")
    return profiles.show(here, players.rename(here.tx, player, new_name))


def set_password(here: InRoom, name: str, password_hash: str) -> Player:
    """Replace a player's password. Their tokens end, and so does any lockout."""
    player = here.player_named(name, lock=True)
    players.set_password(here.tx, player, password_hash)
    tokens.end_for_player(here.tx, player.id)
    slips.note_owed(here, player)
    here.journal.append(f"reset the password of {player.name!r}")
    return player._replace(password_hash=password_hash)


def show_slip(player: Player, password: str) -> PasswordReset:
    return {"password": password, "id": player.id, "password_stamp": stamp_of(player.password_hash)}


def remove(here: InRoom, name: str) -> Player:
    """Delete a player. A long history is swept away afterwards."""
    player = here.player_named(name, lock=True)
    removal.remove_player(here.tx, player)
    here.journal.append(f"deleted the player {player.name!r}")
    return player


def read_list(here: InRoom, page: Page) -> HostedPlayers:
    found = page.of(partial(players.page, here.tx, here.room.id), lambda player: player)
    ranks = board.wealth(here.tx, here.room.id).ranks(each.balance_cents for each in found["items"])
    season = seasons.current(here.room)
    slip_of = of_players(here.tx, [each.id for each in found["items"]])

    def show(player: Player) -> HostedPlayer:
        last_played_at_ms = player.last_played_at_ms
        return {
            **profiles.show_ranked(here, player, ranks[player.balance_cents]),
            **records.scores(player, season),
            "external_id": players.read_external_id(player.external_id),
            "last_played_at": rfc3339(last_played_at_ms) if last_played_at_ms else None,
            "password_stamp": stamp_of(player.password_hash),
            "slip_printed": bool(slip_of[player.id].slip_printed),
            "slip_url": slip_of[player.id].slip_url,
        }

    return {"items": list(map(show, found["items"])), "next": found["next"]}


def _free_name(here: InRoom, wish: str | None) -> str:
    first = next(names_for(wish))
    at_random = (numbered(first, 2 + secrets.randbelow(10**8)) for _ in count())
    candidates = chain(islice(names_for(wish), _NAMESAKES_IN_TURN), at_random)
    return next(name for name in candidates if not players.by_name(here.tx, here.room.id, name))
