"""Memory of the bot and its workers, as proportional set size: a page that they share counts once."""

import asyncio

import psutil

from bot.workers import IDLE
from tests.benchmark.report import Row, Target
from tests.benchmark.throughput import IN_FLIGHT, battles
from tests.process.tables import in_flight

GAMES = 1000
_SMALL = Target("{:.0f} MiB", 120, 90)
_FLAT = Target("{:+.1%}", 0.05)
_STRIDE = 10_000  # actions between samples
_SETTLED = 2  # samples, by which every game holds its undo history


def _resident(host):
    return [process.memory_full_info().pss / 2**20 for process in (psutil.Process(host.bot.pid), *host.bot.workers)]


async def _play(scripts, actions):
    heard = []
    await in_flight(IN_FLIGHT, scripts, lambda _: heard.append(None), lambda: len(heard) < actions)


async def measure(bench):
    soak = bench.effort.soak
    async with bench.empty() as host:
        await host.restart()  # the first start may have had to compile, which leaves a process larger
        scripts, samples = await battles(host, GAMES), []
        opened = sum(_resident(host))
        for _ in range(soak // _STRIDE):
            await _play(scripts, _STRIDE)
            samples.append(sum(_resident(host)))
        alice = scripts[0][0].alice
        await asyncio.gather(alice.slash("log export").done(), alice.slash("odds", dice="100d6").done())
        tree = _resident(host)
        await asyncio.sleep(IDLE + 2)
        rested = sum(_resident(host))
    return [
        Row(f"With {GAMES:,} games just mustered", opened, _SMALL),
        Row(f"At most, over {soak:,} actions in them", max(samples), _SMALL),
        Row(
            f"Growth from action {_SETTLED * _STRIDE:,} to {soak:,}",
            samples[-1] / samples[_SETTLED - 1] - 1,
            _FLAT,
            ", ".join(f"{sample:.0f}" for sample in samples) + " MiB",
        ),
        Row(
            "While an export and costly odds have both workers running",
            sum(tree),
            _SMALL,
            " + ".join(f"{part:.0f}" for part in tree) + " MiB, the bot first",
        ),
        Row("A minute later, when the workers have left", rested, _SMALL),
    ]
