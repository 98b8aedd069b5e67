"""The parts that one process shares among its requests."""

from collections import OrderedDict
from typing import Annotated, NamedTuple

from fastapi import Depends, Request

from kermesse.actions.accounts import Accounts
from kermesse.actions.seat import House, take_seat
from kermesse.api.limits import Limits
from kermesse.api.metrics import Metrics
from kermesse.settings import Settings
from kermesse.storage.folder import DataFolder, database_for
from kermesse.storage.runner import Runner

_MAX_KNOWN_TOKENS = 20_000


class Holder(NamedTuple):
    player_id: int
    name: str


class Service:
    def __init__(self, settings: Settings, house: House) -> None:
        self.settings = settings
        self.house = house
        self.limits = Limits(settings)
        self.metrics = Metrics(DataFolder(settings.data_dir).score_file)
        self.runner = Runner(database_for(settings), self.metrics.count_commit)
        self.accounts = Accounts(self.runner, house, settings)
        self._holders: OrderedDict[str, Holder] = OrderedDict()

    async def holder_of(self, token_hash: str) -> Holder:
        """Only for limits and queues. Whether the token still holds is for the action to check."""
        if (holder := self._holders.get(token_hash)) is None:
            seat = await self.runner.read(take_seat, self.house, token_hash, lock=False)
            holder = self._holders[token_hash] = Holder(seat.player.id, seat.player.name)
            if len(self._holders) > _MAX_KNOWN_TOKENS:
                self._holders.popitem(last=False)
        return holder

    def forget(self, token_hash: str) -> None:
        self._holders.pop(token_hash, None)

    async def close(self) -> None:
        self.accounts.close()
        await self.runner.close()


def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


async def _service(request: Request) -> Service:
    return service_of(request)


async def _address(request: Request) -> str:
    return request.client.host if request.client else ""


TheService = Annotated[Service, Depends(_service)]
Address = Annotated[str, Depends(_address)]
