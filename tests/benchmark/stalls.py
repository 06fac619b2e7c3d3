"""How long other players wait while something heavy runs."""

import asyncio
import gc
from statistics import median

from tests.benchmark.library import LARGE, concede
from tests.benchmark.report import MS, Row, Target
from tests.process.payloads import Upload
from tests.process.tables import Table, army, in_flight
from tests.process.waiting import until

_NOBODY_WAITS = Target(MS, 100, 20)
_BYSTANDERS = 10  # games that take turns to act, with no pause, so that no stall can fall between two actions


async def _export(table):
    await table.alice.slash("log export", format="json").done()


async def _chronicle(table):
    await table.alice.slash("campaign chronicle").done()


async def _chart(table):
    ending = await concede(table)
    await until(lambda: ending.followups)


async def _import(table):
    asked = await table.alice.slash("army add", file=Upload("army.txt", army("Green", 140).encode())).done()
    await table.alice.tap("Muster", asked).done()


async def _odds(table):
    await table.alice.slash("odds", dice="150d6").done()


async def _nothing(_):
    await asyncio.sleep(1)


_JOBS = {
    "the large game is exported": _export,
    "the campaign's chronicle is exported": _chronicle,
    "the large game's chart is drawn": _chart,
    "a list of 140 pieces is imported": _import,
    "the odds of 150d6 are worked out": _odds,
    "nothing else runs": _nothing,
}


async def _longest_wait(job, table, bystanders):
    await table.alice.slash("game board")  # which loads it
    gc.disable()  # a pause of our own would pass for one of the bot's
    try:
        heavy, waits = asyncio.create_task(job(table)), []
        await in_flight(1, bystanders, lambda move: waits.append(move.answered_in), lambda: not heavy.done())
        await heavy
    finally:
        gc.enable()
    return 1000 * max(waits)


async def measure(bench):
    library, rows = await bench.library(), []
    async with bench.large() as host:
        for what, job in _JOBS.items():
            waits = {"cold": [], "warm": []}
            for _ in range(bench.effort.rounds // 2):
                await host.restart()
                tables = [await Table.opened(host.discord) for _ in range(_BYSTANDERS)]
                bystanders = [(table, table.battle()) for table in tables]
                for table, script in bystanders:
                    await table.play(script, 20)
                for samples in waits.values():
                    samples.append(await _longest_wait(job, library.lend(host, LARGE), bystanders))
            for worker, samples in waits.items():
                detail = f"{max(samples):.0f} ms in the worst of {len(samples)} runs"
                rows.append(Row(f"While {what}, {worker}", median(samples), _NOBODY_WAITS, detail))
    return rows
