"""Durable actions a second, with their buttons and board."""

import itertools
import pstats
import sys
import time
from statistics import median
from typing import NamedTuple

import psutil

from tests.benchmark.battles import Battle
from tests.benchmark.report import Row
from tests.process.disk import unrecorded
from tests.process.host import BOT
from tests.process.tables import Table, in_flight

GAMES, IN_FLIGHT = 200, 64
MANY_GAMES = 1000  # played in rotation, so that every move finds its game packed


class Round(NamedTuple):
    rate: float
    cpu: float  # the bot's, in µs an action
    loopback_cpu: float


async def battles(host, count, kind=Battle):
    """Open that many games of 20 pieces. Returns a (table, script) pair for each."""
    tables = [kind(host.discord) for _ in range(count)]
    await in_flight(IN_FLIGHT, [(table, table.opening()) for table in tables], lambda _: None)
    return [(table, table.battle()) for table in tables]


def _floor_scripts(host):
    tables = [Table(host.discord) for _ in range(GAMES)]
    return [(table, map(table.alice.slash, itertools.repeat("floor"))) for table in tables]


async def _round(host, scripts, seconds, heard):
    def clocks():
        return time.perf_counter(), sum(psutil.Process(host.bot.pid).cpu_times()[:2]), time.process_time()

    def note(exchange):
        if not exchange.shown.private:  # an attack's panel costs time, and is no action
            heard.append((exchange.id, exchange.name))

    before, began = len(heard), clocks()
    deadline = began[0] + seconds
    await in_flight(IN_FLIGHT, scripts, note, lambda: time.perf_counter() < deadline)
    wall, cpu, own_cpu = ((now - then) / (len(heard) - before) for now, then in zip(clocks(), began, strict=True))
    return Round(1 / wall, 1e6 * cpu, 1e6 * own_cpu)


def _described(rounds):
    rate, cpu, loopback_cpu = map(median, zip(*rounds, strict=True))
    return f"{rate:,.0f}/s, {cpu:.0f} µs of CPU each, and {loopback_cpu:.0f} µs in the loopback"


async def measure(bench):
    cases = [("typed as dice", Table, GAMES), ("from the panel", Battle, GAMES), ("typed as dice", Table, MANY_GAMES)]
    return [await _against_the_floor(bench, *case) for case in cases]


async def _against_the_floor(bench, how, kind, games):
    async with bench.floor() as floor, bench.empty() as host:
        pings, scripts, actions, floors, bots = _floor_scripts(floor), await battles(host, games, kind), [], [], []
        for _ in range(1 + bench.effort.rounds):
            floors.append(await _round(floor, pings, bench.effort.seconds, []))
            bots.append(await _round(host, scripts, bench.effort.seconds, actions))
        assert not unrecorded(host.database, (key for key, _ in actions))
        assert all(table.boards for table, _ in scripts[:10])
    del floors[0], bots[0]  # they warmed up
    ratios = [bot.rate / bare.rate for bot, bare in zip(bots, floors, strict=True)]
    by_button = sum(name.startswith("[") for _, name in actions) / len(actions)
    attacks = sum(name in ("[fire]", "/attack") for _, name in actions) / len(actions)
    return Row(
        f"Durable actions a second, of the floor's, in {games:,} games with attacks {how}",
        f"{median(ratios):.2f}",
        f"Bot: {_described(bots)}. Floor: {_described(floors)}. Rounds from {min(ratios):.2f} to {max(ratios):.2f}. "
        f"All {len(actions):,} were found on disk. {by_button:.0%} were by button, and {attacks:.0%} began an attack",
    )


async def profile(bench, file):
    """The same load on the bot alone, under cProfile, which sees the event loop's thread."""
    async with bench.empty(["-m", "cProfile", "-o", str(file), *BOT]) as host:
        result = await _round(host, await battles(host, GAMES), bench.effort.rounds * bench.effort.seconds, [])
        await host.stop()
    print(f"Under the profiler: {_described([result])}.")
    pstats.Stats(str(file), stream=sys.stdout).sort_stats("cumulative").print_stats(60)
