"""Many more kills than the tests have time for."""

import asyncio

from tests.benchmark.report import Row
from tests.process.kills import survive_kills

_HOSTS = 2  # side by side, since most of the time goes on starting up


async def measure(bench):
    async def on_one_host(seed):
        async with bench.empty() as host:
            return await survive_kills(host, bench.effort.kills // _HOSTS, seed)

    announced = sum(await asyncio.gather(*map(on_one_host, range(_HOSTS))))
    what = f"Actions lost or half applied in {bench.effort.kills} kills under load"
    return [Row(what, "0", f"Of {announced:,} announced. Any loss would have stopped the run")]
