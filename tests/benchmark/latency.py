"""Every command, button, form and autocomplete, one at a time."""

import random
from collections import defaultdict
from itertools import islice
from statistics import median

from bot.chat.presses import PAYLOADS
from tests.benchmark.bench import milliseconds
from tests.benchmark.library import LARGE, SMALL
from tests.benchmark.report import Row
from tests.benchmark.tour import Tour, commands
from tests.benchmark.walk import Walk
from tests.process.disk import game_in
from tests.process.tables import Table

_MOST_WALKS = 100


class Timings:
    """A ping to the floor follows each timing, so that both meet the same noise."""

    def __init__(self, host, shape, library, floor):
        self._host, self._shape, self._library, self._pinger = host, shape, library, Table(floor.discord).alice
        self.times, self.requests, self.pings, self._names = defaultdict(list), defaultdict(list), [], set()

    async def tour(self):
        table = self._library.lend(self._host, self._shape)
        await Tour(table, game_in(self._host.database, table.channel), self._shape.pieces, self._timed).run()

    async def walk(self, games):
        """Through that many games, and on until everything has been timed."""
        walk = Walk(random.Random(), self._timed)
        for played in range(_MOST_WALKS):
            if played >= games and not self._untimed():
                return
            await walk.through(self._library.lend(self._host, self._shape))
        raise AssertionError(f"Neither tour.py nor walk.py uses {sorted(self._untimed())}")

    def _untimed(self):
        names = {f"[{verb}]" for verb in PAYLOADS if verb != "muster"}  # no button can hold a whole army
        for command, options in commands(self._host.discord.commands.values()):
            names |= {f"/{command}", *(f"/{command} {option}:" for option in options)}
        return names - self._names

    async def _timed(self, exchange, variant="", *, may_be_refused=False):
        name, discord = f"{exchange.name} {variant}".strip(), self._host.discord
        before = discord.request_count
        if (await exchange).declined and may_be_refused:
            assert "went wrong" not in exchange.shown, self._host.log
            return exchange.shown
        self.times[name].append(await milliseconds(exchange))
        if not exchange.shown.files:
            since = islice(reversed(discord.requests), discord.request_count - before)
            # Boards are kept up meanwhile. That reads nothing, and uses no interaction's token.
            self.requests[name].append(sum(r.method == "GET" or exchange.event["token"] in r.path for r in since))
        self._names.add(exchange.name)
        self.pings.append(await milliseconds(self._pinger.slash("floor")))
        return exchange.shown

    def multiple(self, name):
        return median(self.times[name]) / median(self.pings)


async def measure(bench):
    library, rounds = await bench.library(), bench.effort.rounds
    async with bench.floor() as floor, bench.empty() as small_host, bench.large() as large_host:
        cases = (small_host, SMALL, library, floor), (large_host, LARGE, library, floor)
        small, large = (Timings(*case) for case in cases)
        for case, timings in zip(cases, (small, large), strict=True):
            await Timings(*case).tour()  # to warm up
            for _ in range(rounds):
                await timings.tour()
            await timings.walk(2 * rounds)
    return [*_summary(large), *_each(small, large)]


def _summary(large):
    # The least of each, since what follows a result can arrive before the count is taken.
    requests = {name: min(counts) for name, counts in large.requests.items()}
    several = ", ".join(f"`{name}`" for name, count in requests.items() if count > 1)
    yield Row("Most requests to Discord before a result, uploads aside", str(max(requests.values())), several)
    yield Row("The floor's latency", f"{median(large.pings):.2f} ms")
    multiples = [large.multiple(name) for name in large.times if name.startswith("[") or name.endswith(":")]
    over = [f"{sum(multiple > bound for multiple in multiples)} are over {bound}×" for bound in (4, 10)]
    yield Row(f"The median of {len(multiples)} buttons and autocompletes", f"{median(multiples):.1f}×", ", ".join(over))


def _each(small, large):
    for name in sorted(large.times, key=large.multiple, reverse=True):
        times = sorted(large.times[name])
        yield Row(
            f"`{name}`",
            f"{large.multiple(name):,.1f}×",
            f"{median(times):,.1f} ms, and 9 in 10 of {len(times)} within {times[len(times) * 9 // 10]:,.1f} ms. "
            f"Small game: {small.multiple(name):,.1f}×",
        )
