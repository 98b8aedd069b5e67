"""What pendu and the duel share: to start, find, save, list and give up a game."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Generic

from jeux.rules.status import Status
from kermesse.actions.pages import Page
from kermesse.actions.seat import Answer, Seat
from kermesse.clock import rfc3339
from kermesse.errors import NotFound, TooManyGames
from kermesse.storage.queries import games, players
from kermesse.storage.registry import Registry, State, Stored

MAX_GAMES_IN_PLAY = 20

_GAME_ID = re.compile("[0-9a-f]{32}")


@dataclass(frozen=True)
class GameKind(Generic[State]):
    registry: Registry[State]
    view: Callable[[State], Answer]
    give_up: Callable[[State], State]
    won_stat: players.Stat
    lost_stat: players.Stat

    def add(self, seat: Seat, state: State) -> Answer:
        if not self._has_room(seat):
            raise TooManyGames
        game = self.registry.add(seat.tx, seat.player.id, state, seat.now_ms)
        return self._show(seat, game)

    def find(self, seat: Seat, game_id: str) -> Stored[State]:
        game = _GAME_ID.fullmatch(game_id) and self.registry.find(seat.tx, seat.player.id, game_id)
        if not game:
            raise NotFound("The player has no game with this id.", "Cette partie n'existe pas.")
        return game

    def save(self, seat: Seat, game: Stored[State], state: State) -> Answer:
        if state is game.state:
            return self._show(seat, game)
        if state.status != game.state.status:
            stat = self.won_stat if state.status == "won" else self.lost_stat
            players.count(seat.tx, seat.player, stat)
        return self._show(seat, self.registry.save(seat.tx, game, state))

    def read(self, seat: Seat, game_id: str) -> Answer:
        return self._show(seat, self.find(seat, game_id))

    def read_list(self, seat: Seat, status: Status | None, page: Page) -> Answer:
        return page.of(
            partial(games.page, seat.tx, seat.player.id, self.registry.kind, status),
            lambda row: self._show(seat, self.registry.load(row)),
        )

    def forfeit(self, seat: Seat, game_id: str) -> Answer:
        game = self.find(seat, game_id)
        return self.save(seat, game, self.give_up(game.state))

    def _has_room(self, seat: Seat) -> bool:
        return games.count_in_play(seat.tx, seat.player.id, self.registry.kind) < MAX_GAMES_IN_PLAY

    def _show(self, seat: Seat, game: Stored[State]) -> Answer:
        view = self.view(game.state)
        # `actions` promises what would be accepted, and `next` starts a game.
        if "next" in view["actions"] and not self._has_room(seat):
            view["actions"].remove("next")
        return {"id": game.id, **view, "created_at": rfc3339(game.created_at_ms)}
