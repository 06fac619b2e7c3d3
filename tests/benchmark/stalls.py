"""Heavy work: how long it takes, how long other players wait meanwhile, and how large a process it makes."""

import asyncio
import gc
import re
import time
from functools import partial
from pathlib import Path

from tests.armies import synthetic
from tests.benchmark.battles import Battle, new_army, press, upload
from tests.benchmark.library import CAMPAIGN, LARGE, REGULAR, concede
from tests.benchmark.report import Row
from tests.process.payloads import Upload
from tests.process.tables import in_flight
from tests.process.waiting import until

_RUNS = 3  # of each job: two during play, and one alone
_BYSTANDERS = 10  # games that take turns to act, with no pause, so that no stall can fall between two actions


def _long_list(number):
    return upload(new_army(120, number))


def _large_roster(number):
    """Nearly the 20 MB that a zip may hold, most of it the text of rules, as in a real one."""
    rules = [synthetic.stat_line("Rule", "Abilities", Description="Faith is a shield. " * 80)] * 125
    squad = synthetic.unit("Battle Sisters Squad", synthetic.model("Battle Sister", 10 + number), profiles=rules)
    roster = synthetic.as_xml(synthetic.force(synthetic.THIRD, *[squad] * 90))
    return Upload("army.rosz", synthetic.zipped({"army.ros": roster}))


async def _command(command, options, _, table):
    await table.alice.slash(command, **options).done()


async def _chart(_, table):
    ending = await concede(table)
    await until(lambda: ending.followups)


async def _import(files, _, table):
    await press(table.alice, "muster-list", await table.alice.slash("army add", file=files.pop()).done()).done()


async def _backup(host, table):
    copy = host.database.with_name(f"backup-{table.channel.id}.db")  # deleting it now would stall the loopback
    assert await host.spawn("backup", str(copy)).exit_code() == 0


async def _erasure(user, _, table):
    person = table.person(user or table.alice.id)
    await press(person, "forget", await person.slash("privacy forget")).done()


async def _nothing(*_):
    await asyncio.sleep(1)


def _jobs():
    for kind in ("markdown", "html", "json", "csv"):
        yield f"The large game as {kind}", partial(_command, "log export", {"format": kind})
    for kind in ("markdown", "html"):
        yield f"The chronicle of {CAMPAIGN} games as {kind}", partial(_command, "campaign chronicle", {"format": kind})
    yield "Their roll of honour", partial(_command, "campaign honours", {})
    yield "The large game's recap and chart", _chart
    yield "Importing a list of 120 pieces", partial(_import, [_long_list(run) for run in range(_RUNS)])
    yield "Importing a roster of 18 MB", partial(_import, [_large_roster(run) for run in range(_RUNS)])
    yield "The odds of 150d6", partial(_command, "odds", {"dice": "150d6"})
    yield "A backup of the large database", _backup
    yield "Forgetting a player of the large game", partial(_erasure, None)
    yield f"Forgetting a player of {CAMPAIGN} games", partial(_erasure, REGULAR)
    yield "Nothing but play", _nothing


async def _longest_wait(job, bystanders):
    gc.disable()  # a pause of our own would pass for one of the bot's
    try:
        heavy, waits = asyncio.create_task(job), []
        await in_flight(1, bystanders, lambda move: waits.append(move.answered_in), lambda: not heavy.done())
        await heavy
    finally:
        gc.enable()
    return 1000 * max(waits)


def _peak_mib(process):
    return int(re.search(r"VmHWM:\s+(\d+) kB", Path(f"/proc/{process.pid}/status").read_text())[1]) / 1024


async def measure(bench):
    library, rows = await bench.library(), []

    async def loaded():
        table = library.lend(host, LARGE)
        await table.alice.slash("game board")
        return table

    async with bench.large() as host:
        for what, job in _jobs():
            await host.restart()  # so the first run has to start a worker
            tables = [await Battle.opened(host.discord) for _ in range(_BYSTANDERS)]
            bystanders = [(table, table.battle()) for table in tables]
            for table, script in bystanders:
                await table.play(script, 20)
            waits = [await _longest_wait(job(host, await loaded()), bystanders) for _ in range(_RUNS - 1)]
            table, began = await loaded(), time.perf_counter()
            await job(host, table)
            alone, peak = time.perf_counter() - began, max(map(_peak_mib, [host.bot, *host.bot.workers]))
            detail = f"Done again, alone, it takes {alone:.2f} s. The largest process reached {peak:.0f} MiB"
            rows.append(Row(what, f"{max(waits):.0f} ms", detail))
    return rows
