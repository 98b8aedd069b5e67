"""The parts that one process shares among its requests."""

from collections import OrderedDict
from collections.abc import Sequence
from typing import NamedTuple

from jeux.rules.draws import sha256_hex
from kermesse.actions.accounts import Accounts
from kermesse.actions.house import House
from kermesse.actions.moves import Move, MoveCommitter
from kermesse.actions.retries import Outcome
from kermesse.api.limits import Limits
from kermesse.api.metrics import Metrics
from kermesse.settings import Settings
from kermesse.storage.commit_queue import CommitQueue
from kermesse.storage.folder import DataFolder, database_for
from kermesse.storage.runner import Runner

_MAX_KNOWN_TOKENS = 20_000


class Holder(NamedTuple):
    player_id: int
    name: str
    slug: str


class Service:
    def __init__(self, settings: Settings, house: House) -> None:
        self.settings = settings
        self.house = house
        self.host_key_hash = sha256_hex(settings.host_key) if settings.host_key else None
        self.limits = Limits(settings)
        self.metrics = Metrics(DataFolder(settings.data_dir).score_file)
        self._database = database_for(settings)
        self._committer = MoveCommitter(self._database, house)
        self.moves = CommitQueue(self._commit)
        self.runner = Runner(self._database)
        self.accounts = Accounts(self.runner, house, settings.password_iterations)
        self.holders: OrderedDict[str, Holder] = OrderedDict()
        """By token hash, for limits and queues. Whether a token still holds, its action checks."""

    def remember(self, token_hash: str, holder: Holder) -> None:
        self.holders[token_hash] = holder
        if len(self.holders) > _MAX_KNOWN_TOKENS:
            self.holders.popitem(last=False)

    async def close(self) -> None:
        self.accounts.close()
        await self.moves.close()
        self.runner.close()
        self._database.close()

    def _commit(self, moves: Sequence[Move]) -> list[Outcome | Exception]:
        outcomes = self._committer.commit(moves)
        self.metrics.count_commit(len(moves))
        return outcomes
