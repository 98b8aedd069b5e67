"""The use cases that take a password.

A hash takes a good part of a second, so each has three steps: read the stored hash, compute
outside any transaction, then commit only if the stored hash is still the one that was checked.
"""

import logging
import os
import secrets
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, suppress
from functools import partial
from typing import TypeVar

from jeux.rules.errors import Refusal
from kermesse.actions.context import AsPlayer, InRoom, as_player, in_room
from kermesse.actions.house import House
from kermesse.actions.players import members, slips
from kermesse.actions.players.members import Session
from kermesse.errors import Forbidden, NameTaken, SignUpClosed, WrongCredentials, WrongPassword
from kermesse.storage.database import Transaction
from kermesse.storage.queries import players, removal, tokens
from kermesse.storage.queries.players import Player
from kermesse.storage.runner import Runner
from kermesse.system.clock import DAY_MS
from kermesse.threads.pools import BoundedPool, Shares
from kermesse.values import passwords

_T = TypeVar("_T")
_Finder = Callable[[Transaction, bool], tuple[InRoom, Player | None]]

Attempt = Callable[[str | None], AbstractAsyncContextManager[None]]
"""Counts and limits the guesses at a stored hash."""

TOKEN_LIFE_MS = 30 * DAY_MS

_log = logging.getLogger(__name__)


class _HashChanged(Exception):
    """The stored hash changed meanwhile, perhaps only to a stronger one: check it again."""


class Accounts:
    def __init__(self, runner: Runner, house: House, iterations: int) -> None:
        self._runner = runner
        self._house = house
        self._iterations = iterations
        self._decoy = f"pbkdf2_sha512${iterations}$decoy${secrets.token_hex(64)}"
        threads = min(4, os.cpu_count() or 1)
        # One room always leaves a core to the others. A whole class may come from one address.
        per_room = max(1, threads - 1)
        shares = Shares(threads, per_room, per_member=per_room)
        self._hashers = BoundedPool("hash", shares, capacity=1024, patience_seconds=60)

    def close(self) -> None:
        self._hashers.close()

    async def hash(self, password: str) -> str:
        return await self._hashers.run(passwords.hash_password, password, self._iterations)

    async def sign_up(self, slug: str, name: str, password: str, *, may_claim: bool) -> Session:
        def find_claimable(tx: Transaction, lock: bool) -> tuple[InRoom, Player | None]:
            here = in_room(tx, self._house, slug, lock=lock)
            if here.room.closed:
                raise SignUpClosed
            holder = players.by_name(tx, here.room.id, name, lock=lock)
            if holder and holder.password_hash:
                raise NameTaken
            if holder and not may_claim:
                raise NameTaken(
                    "This name was imported with no password. The operator gives it one, with "
                    "`kermesse set-password`.",
                    "Ce nom est réservé : demandez son mot de passe à l'organisateur.",
                )
            return here, holder

        def create(tx: Transaction) -> Session:
            here, imported = find_claimable(tx, True)
            if imported:
                players.set_password(tx, imported, password_hash)
                player = imported._replace(password_hash=password_hash)
            else:
                player = members.add(here, name, password_hash)
            return members.open_session(here, player, TOKEN_LIFE_MS)

        await self._runner.read(lambda tx: find_claimable(tx, False))
        password_hash = await self.hash(password)
        return await self._runner.write(create)

    async def sign_in(self, slug: str, name: str, password: str, attempt: Attempt) -> Session:
        def find(tx: Transaction, lock: bool) -> tuple[InRoom, Player | None]:
            here = in_room(tx, self._house, slug)
            player = players.by_name(tx, here.room.id, name, lock=lock)
            if player is None and here.room.closed:
                player = players.by_plain_name(tx, here.room.id, name, lock=lock)
            return here, player

        def open_session(here: InRoom, player: Player) -> Session:
            slips.note_sign_in(here, player)
            return members.open_session(here, player, TOKEN_LIFE_MS)

        return await self._with_password(find, password, attempt, WrongCredentials, open_session)

    async def change_password(
        self, token_hash: str, current: str, new: str, attempt: Attempt
    ) -> None:
        def end_other_sessions(here: InRoom, player: Player) -> None:
            tokens.end_for_player(here.tx, player.id, but=token_hash)

        find = self._finder(token_hash)
        await self._with_password(find, current, attempt, WrongPassword, end_other_sessions, new)

    async def delete(self, token_hash: str, password: str, attempt: Attempt) -> None:
        def find_deletable(tx: Transaction, lock: bool) -> tuple[InRoom, Player | None]:
            here, player = self._finder(token_hash)(tx, lock)
            if not here.room.self_deletion:
                raise Forbidden(
                    "In this room, only a host deletes a player.",
                    "Ici, seul l'organisateur peut supprimer un compte.",
                )
            return here, player

        def remove(here: InRoom, player: Player) -> tuple[str, str]:
            removal.remove_player(here.tx, player)
            return here.room.slug, player.name

        gone = await self._with_password(find_deletable, password, attempt, WrongPassword, remove)
        _log.info("In room %s, the player %r deleted their own account", *gone)

    async def _with_password(
        self,
        find: _Finder,
        password: str,
        attempt: Attempt,
        refusal: type[Refusal],
        action: Callable[[InRoom, Player], _T],
        new_password: str | None = None,
    ) -> _T:
        def commit(checked_hash: str, new_hash: str | None, tx: Transaction) -> _T:
            here, player = find(tx, True)
            if player is None or player.password_hash != checked_hash:
                raise _HashChanged
            if new_hash:
                players.set_password(tx, player, new_hash)
            return action(here, player)

        while True:
            here, player = await self._runner.read(lambda tx: find(tx, False))
            stored = player.password_hash if player else None
            against = stored or passwords.NO_PASSWORD
            async with attempt(stored):
                matched = await self._hashers.run(self._check, password, against, here.room.closed)
                if matched is None:
                    raise refusal
            new_hash = None
            if new_password is not None or passwords.is_outdated(against, self._iterations):
                new_hash = await self.hash(new_password or matched)
            with suppress(_HashChanged):
                return await self._runner.write(partial(commit, against, new_hash))

    def _check(self, password: str, stored: str, hides_names: bool) -> str | None:
        matched = passwords.matching_form(password, stored)
        if matched is None and hides_names and passwords.is_outdated(stored, self._iterations):
            # A quick refusal would tell which names the room has, or which of them are a bot's.
            passwords.matching_form(password, self._decoy)
        return matched

    def _finder(self, token_hash: str) -> _Finder:
        def find(tx: Transaction, lock: bool) -> tuple[InRoom, Player]:
            me = as_player(tx, self._house, token_hash, lock=lock)
            return me, me.player

        return find


def sign_out(me: AsPlayer) -> None:
    tokens.end(me.tx, me.token_hash)
