"""What the parts share: how much to measure, and the bots to measure."""

import itertools
from contextlib import asynccontextmanager
from typing import NamedTuple

from tests.benchmark import floor
from tests.benchmark.library import Library
from tests.process.host import BOT, Host


class Effort(NamedTuple):
    rounds: int  # of anything whose median is taken
    seconds: float  # of each round under load
    finished_games: int
    soak: int  # actions, over which memory must stay flat
    kills: int


FULL = Effort(rounds=5, seconds=2.5, finished_games=10_000, soak=100_000, kills=200)
QUICK = Effort(rounds=3, seconds=1, finished_games=1_000, soak=30_000, kills=10)


class Bench:
    def __init__(self, folder, effort):
        self.folder, self.effort = folder, effort
        self._library = None
        self._databases = (folder / f"empty-{number}.db" for number in itertools.count())

    async def library(self):
        self._library = self._library or await Library.built(self.folder, self.effort.finished_games)
        return self._library

    def floor(self):
        return self.empty([floor.__file__])

    def empty(self, program=BOT):
        """The bot on a new database."""
        return Host.running(next(self._databases), program)

    @asynccontextmanager
    async def large(self):
        """The bot on the database of finished games."""
        async with Host.running((await self.library()).large_database) as host:
            yield host


async def milliseconds(exchange):
    await exchange.done()
    return 1000 * exchange.answered_in
