"""Rate limits, counted in this process."""

import asyncio
import math
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from weakref import WeakValueDictionary

from kermesse.actions.players.accounts import Attempt
from kermesse.errors import LockedOut, RateLimited, WrongCredentials, WrongPassword
from kermesse.names import search_key
from kermesse.settings import Settings

MAX_WRONG_PASSWORDS = 10
LOCKOUT_SECONDS = 300


@dataclass(slots=True)
class _Window:
    ends_at: float
    used: int = 0


class Allowance:
    """Allows each key so many uses, in a window that opens at its first. 0 lifts the limit."""

    def __init__(self, uses: int, seconds: float, refusal: type[RateLimited] = RateLimited) -> None:
        self._refusal = refusal
        self._uses = uses
        self._seconds = seconds
        # Windows last alike, so the oldest is always the first to end.
        self._windows: OrderedDict[Hashable, _Window] = OrderedDict()

    def __len__(self) -> int:
        return len(self._windows)

    def check(self, key: Hashable) -> None:
        now = time.monotonic()
        while self._windows and next(iter(self._windows.values())).ends_at <= now:
            self._windows.popitem(last=False)
        window = self._windows.get(key)
        if window and window.used >= self._uses:
            raise self._refusal(math.ceil(window.ends_at - now))

    def use(self, key: Hashable) -> int:
        """Count a use, or refuse it. Gives the uses so far in this window."""
        if not self._uses:
            return 0
        self.check(key)
        if (window := self._windows.get(key)) is None:
            window = self._windows[key] = _Window(time.monotonic() + self._seconds)
        window.used += 1
        return window.used

    def give_back(self, key: Hashable) -> None:
        if (window := self._windows.get(key)) and window.used:
            window.used -= 1


class Limits:
    def __init__(self, settings: Settings) -> None:
        sign_ins = settings.sign_ins_per_minute
        self.moves = Allowance(settings.moves_per_minute, 60)
        self.room_keys = Allowance(settings.host_requests_per_minute, 60)
        self._by_address = Allowance(sign_ins, 60)
        # One pupil's loop must not use up what the whole class behind that address may do.
        self._by_name = Allowance(sign_ins and max(60, sign_ins // 4), 60)
        self._wrong_passwords = Allowance(MAX_WRONG_PASSWORDS, LOCKOUT_SECONDS)
        self._lockouts = Allowance(1, LOCKOUT_SECONDS, LockedOut)
        self._turns: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def count_sign_in(self, address: str, room: str, name: str) -> None:
        """Count against the address in this room alone, since a whole school may share one."""
        self._by_address.check((address, room))
        self._by_name.use((address, room, search_key(name)))
        self._by_address.use((address, room))

    def attempts_at(self, address: str, room: str, name: str) -> Attempt:
        """Give what counts, and limits, this address's guesses at this player's password."""
        return partial(self._password_attempt, address, room, name)

    @asynccontextmanager
    async def _password_attempt(
        self, address: str, room: str, name: str, stored_hash: str | None
    ) -> AsyncIterator[None]:
        # A lockout is of one hash, so a new password ends it in every process.
        pair = (address, room, search_key(name), stored_hash)
        self._lockouts.check(pair)
        self.count_sign_in(address, room, name)
        # One at a time, or a burst of guesses would all pass before the first is counted.
        async with self._turns.setdefault(pair, asyncio.Lock()):
            self._lockouts.check(pair)
            try:
                yield
            except (WrongCredentials, WrongPassword):
                if self._wrong_passwords.use(pair) == MAX_WRONG_PASSWORDS:
                    self._lockouts.use(pair)
                raise
