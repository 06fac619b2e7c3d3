"""The resident memory of the bot under a long load."""

import psutil

from tests.benchmark.report import Row
from tests.benchmark.throughput import IN_FLIGHT, battles
from tests.process.tables import in_flight

GAMES = 1000
_STRIDE = 10_000  # actions between samples


def _resident(host):
    return sum(process.memory_info().rss for process in (psutil.Process(host.bot.pid), *host.bot.workers)) / 2**20


async def _play(scripts, actions):
    private = []
    await in_flight(IN_FLIGHT, scripts, lambda e: private.append(e.shown.private), lambda: len(private) < actions)
    if panels := sum(private):  # which are no actions
        await _play(scripts, panels)


async def measure(bench):
    soak = bench.effort.soak
    async with bench.empty() as host:
        await host.restart()  # the first start may have had to compile, which leaves a process larger
        started, scripts, samples = _resident(host), await battles(host, GAMES), []
        opened = _resident(host)
        for _ in range(soak // _STRIDE):
            await _play(scripts, _STRIDE)
            samples.append(_resident(host))
        shared = psutil.Process(host.bot.pid).memory_info().shared / 2**20
    each = f"After each {_STRIDE:,}: {', '.join(f'{sample:.0f}' for sample in samples)}"
    return [
        Row("Just started", f"{started:.0f} MiB", f"{shared:.0f} MiB of it is libraries' files"),
        Row(f"With {GAMES:,} games just mustered", f"{opened:.0f} MiB"),
        Row(f"At most, over {soak:,} actions in them", f"{max(samples):.0f} MiB", each),
    ]
