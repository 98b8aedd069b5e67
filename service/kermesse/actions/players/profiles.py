"""A player's profile: their money, rank and record."""

from typing import Annotated

from jeux.rules.money import as_text
from jeux.rules.shapes import Doc, Money, TypedDict
from kermesse.actions.answers import Time
from kermesse.actions.context import AsPlayer, InRoom
from kermesse.actions.hosting import seasons
from kermesse.actions.play import wallet
from kermesse.actions.players import records
from kermesse.storage.queries import board, players
from kermesse.system.clock import rfc3339
from kermesse.values.passwords import NO_PASSWORD

PlayerId = Annotated[int, Doc("It stays the same when the player is renamed.")]


class Player(TypedDict):
    name: str
    balance: Money
    rank: Annotated[int, Doc("1 plus the number of richer players.", minimum=1)]
    created_at: Time
    stats: records.Stats
    claimable: Annotated[bool, Doc("Imported with no password: your sign-up would take it over.")]
    has_password: Annotated[bool, Doc("False for one whom a bot or a site signs in.")]
    next_refill_at: Annotated[
        Time | None, Doc("When the wait for a refill ends. Null if the house has none.")
    ]
    can_refill: Annotated[bool, Doc("Whether a refill would be accepted now.")]
    games_left: Annotated[records.GamesLeft | None, Doc("Null unless the season has `games_each`.")]
    id: PlayerId


def read_player(here: InRoom, name: str) -> Player:
    return show(here, here.player_named(name))


def read_me(me: AsPlayer) -> Player:
    return show(me, me.player)


def show(here: InRoom, player: players.Player) -> Player:
    return show_ranked(here, player, board.wealth(here.tx, here.room.id).rank(player.balance_cents))


def show_ranked(here: InRoom, player: players.Player, rank: int) -> Player:
    room, rules, now = here.room, here.rules.players, here.now_ms
    next_refill_at = rfc3339(wallet.next_refill_at_ms(player, rules, now))
    return {
        "name": player.name,
        "balance": as_text(player.balance_cents),
        "rank": rank,
        "created_at": rfc3339(player.created_at_ms),
        "stats": records.stats(player),
        "claimable": is_claimable(here, player),
        "has_password": player.password_hash not in (None, NO_PASSWORD),
        "next_refill_at": next_refill_at if rules.refill_cents else None,
        "can_refill": not (seasons.is_over(room, now) or wallet.refill_refusal(player, rules, now)),
        "games_left": records.games_left(player, room.games_each) if room.games_each else None,
        "id": player.id,
    }


def is_claimable(here: InRoom, player: players.Player) -> bool:
    return player.password_hash is None and not here.room.closed and here.may_claim()
