"""Every command, button and autocomplete, one at a time."""

from collections import defaultdict
from statistics import median

import bot.chat.commands  # noqa: F401 (it registers the buttons)

from bot.chat.transport import button_ids, dispatch
from tests.benchmark.bench import milliseconds
from tests.benchmark.library import CAMPAIGN, LARGE, SMALL
from tests.benchmark.report import COUNT, MS, Row, Target
from tests.benchmark.tour import Tour, commands
from tests.process.disk import game_in
from tests.process.tables import Table

_QUICK_TO_THE_TOUCH = Target("{:,.1f}×", 10, 4)  # buttons and autocomplete
_COMMAND = Target("{:,.1f}×")


class Timings:
    """A ping to the floor follows each timing, so that both meet the same noise."""

    def __init__(self, host, shape, floor):
        self._host, self._shape, self._pinger = host, shape, Table(floor.discord).alice
        self.times, self.requests, self.pings, self.names = defaultdict(list), defaultdict(list), [], set()

    async def tour(self, library):
        table = library.lend(self._host, self._shape)
        await Tour(table, game_in(self._host.database, table.channel), self._shape.pieces, self._timed).run()

    async def _timed(self, exchange, variant=""):
        name, discord = f"{exchange.name} {variant}".strip(), self._host.discord
        before = discord.request_count
        self.times[name].append(await milliseconds(exchange))
        if not exchange.shown.files:
            self.requests[name].append(discord.request_count - before)
        self.names.add(exchange.name)
        self.pings.append(await milliseconds(self._pinger.slash("floor")))
        return exchange.shown

    def multiple(self, name):
        return median(self.times[name]) / median(self.pings)


def _everything(tree):
    names = {f"[{verb}]" for verb in dispatch.presses if verb != "do"} | {f"[do {verb}]" for verb in button_ids._MOVES}
    for command, options in commands(tree.values()):
        names |= {f"/{command}", *(f"/{command} {option}:" for option in options)}
    return names


async def measure(bench):
    library = await bench.library()
    async with bench.floor() as floor, bench.empty() as small_host, bench.large() as large_host:
        for rounds in (1, bench.effort.rounds):  # the first tours only warm up
            small, large = Timings(small_host, SMALL, floor), Timings(large_host, LARGE, floor)
            for _ in range(rounds):
                await small.tour(library)
                await large.tour(library)
            untimed = _everything(large_host.discord.commands) - large.names
            assert not untimed, f"The tour in tour.py does not use {sorted(untimed)}"
    return [*_summary(large), *_each(small, large)]


def _summary(large):
    # The least over the tours, since the upkeep of a board can fall within any one of them.
    requests = max(map(min, large.requests.values()))
    yield Row("Most requests to Discord before a result, uploads aside", requests, Target(COUNT, 1))
    for name in ("/campaign standings", "/stats"):
        yield Row(f"`{name}`, for a campaign of {CAMPAIGN} games", median(large.times[name]), Target(MS, 200))
    yield Row("The floor's latency", median(large.pings), Target("{:.2f} ms"))


def _each(small, large):
    for name in sorted(large.times, key=large.multiple, reverse=True):
        yield Row(
            f"`{name}`",
            large.multiple(name),
            _QUICK_TO_THE_TOUCH if name.startswith("[") or name.endswith(":") else _COMMAND,
            f"{median(large.times[name]):,.1f} ms. "
            f"Small game: {small.multiple(name):,.1f}×, {median(small.times[name]):,.1f} ms",
        )
