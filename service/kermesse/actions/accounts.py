"""The use cases that take a password.

A hash takes a good part of a second, so each has three steps: read the stored hash, compute
outside any transaction, then commit only if the stored hash is still the one that was checked.
"""

import os
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from jeux.rules.draws import sha256_hex
from jeux.rules.errors import Refusal
from kermesse import passwords
from kermesse.actions.board import show_player
from kermesse.actions.seat import Answer, House, Seat, take_seat
from kermesse.clock import DAY_MS, now_ms, rfc3339
from kermesse.errors import NameTaken, WrongCredentials, WrongPassword
from kermesse.names import name_key
from kermesse.settings import Settings
from kermesse.storage.database import Transaction
from kermesse.storage.queries import ledger, players, tokens
from kermesse.storage.queries.players import Newcomer, Player
from kermesse.storage.runner import Runner
from kermesse.workers import BoundedPool

_T = TypeVar("_T")

TOKEN_LIFE_MS = 30 * DAY_MS


class _HashChanged(Exception):
    """Perhaps only to a stronger hash of the same password, so it is checked again."""


class Accounts:
    def __init__(self, runner: Runner, house: House, settings: Settings) -> None:
        self._runner = runner
        self._house = house
        self._iterations = settings.password_iterations
        self._claim_imported = settings.claim_imported
        # One core is always left to the games.
        threads = max(1, min(4, (os.cpu_count() or 1) - 1))
        self._hashers = BoundedPool("hash", threads, capacity=256, patience_seconds=60)

    def close(self) -> None:
        self._hashers.close()

    async def sign_up(self, name: str, password: str) -> Answer:
        key = name_key(name)
        self._require_free(await self._runner.read(players.by_name, key))
        password_hash = await self._hash(password)

        def create(tx: Transaction) -> Answer:
            tx.database.lock_names(tx)
            imported = players.by_name(tx, key, lock=True)
            self._require_free(imported)
            if imported:
                players.set_password(tx, imported, password_hash)
            else:
                grant_cents = self._house.rules.players.starting_balance_cents
                newcomer = Newcomer(name, key, grant_cents, password_hash)
                ledger.open_accounts(tx, [newcomer], "grant", now_ms())
            player = players.by_name(tx, key)
            assert player
            return _open_session(tx, player)

        return await self._runner.write(create)

    async def sign_in(self, name: str, password: str) -> Answer:
        def find(tx: Transaction, lock: bool) -> Player | None:
            return players.by_name(tx, name_key(name), lock=lock)

        return await self._with_password(find, password, WrongCredentials, _open_session)

    async def change_password(self, token_hash: str, current: str, new: str) -> None:
        def end_other_sessions(tx: Transaction, player: Player) -> None:
            tokens.end_for_player(tx, player.id, but=token_hash)

        find = self._finder(token_hash)
        await self._with_password(find, current, WrongPassword, end_other_sessions, new)

    async def delete(self, token_hash: str, password: str) -> None:
        await self._with_password(self._finder(token_hash), password, WrongPassword, players.remove)

    async def _with_password(
        self,
        find: Callable[[Transaction, bool], Player | None],
        password: str,
        refusal: type[Refusal],
        action: Callable[[Transaction, Player], _T],
        new_password: str | None = None,
    ) -> _T:
        def commit(tx: Transaction, checked_hash: str, new_hash: str | None) -> _T:
            player = find(tx, True)
            if player is None or player.password_hash != checked_hash:
                raise _HashChanged
            if new_hash:
                players.set_password(tx, player, new_hash)
            return action(tx, player)

        while True:
            player = await self._runner.read(find, False)
            # Names are public, so a quick refusal of an unknown one gives nothing away.
            stored = player and player.password_hash
            if not stored or not await self._hashers.run(
                passwords.password_matches, password, stored
            ):
                raise refusal
            new_hash = None
            if new_password is not None or passwords.is_outdated(stored, self._iterations):
                new_hash = await self._hash(new_password or password)
            with suppress(_HashChanged):
                return await self._runner.write(commit, stored, new_hash)

    def _finder(self, token_hash: str) -> Callable[[Transaction, bool], Player]:
        return lambda tx, lock: take_seat(tx, self._house, token_hash, lock=lock).player

    async def _hash(self, password: str) -> str:
        return await self._hashers.run(passwords.hash_password, password, self._iterations)

    def _require_free(self, holder: Player | None) -> None:
        if holder and (holder.password_hash or not self._claim_imported):
            raise NameTaken


def sign_out(seat: Seat) -> None:
    tokens.end(seat.tx, seat.token_hash)


def _open_session(tx: Transaction, player: Player) -> Answer:
    token, expires_at_ms = secrets.token_hex(32), now_ms() + TOKEN_LIFE_MS
    tokens.add(tx, sha256_hex(token), player.id, expires_at_ms)
    return {"token": token, "expires_at": rfc3339(expires_at_ms), "player": show_player(tx, player)}
