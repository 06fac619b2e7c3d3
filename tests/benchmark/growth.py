"""Whether a long game, or a large database, makes play slower."""

from collections import defaultdict
from statistics import median

from bot.rules.core.replay import UNDO_DEPTH
from tests.benchmark.bench import milliseconds
from tests.benchmark.library import LARGE, YOUNG
from tests.benchmark.report import MS, TIMES, Row, Target
from tests.process.tables import Table

_NO_SLOWER = Target(TIMES, 1.25, 1.0)
_PAIRS = 10  # of an action and its undo on one copy, which must stay near the entry that it stands for
_WARM_UP = 500  # actions; until the write-ahead log has wrapped round, each commit also has to extend it


def _action(table):
    return table.alice.slash("casualty", unit="Red Agna")


def _undo(table):
    return table.alice.slash("undo")


async def measure(bench):
    library, rounds = await bench.library(), bench.effort.rounds
    async with bench.empty() as empty, bench.large() as large:
        for host in (empty, large):
            table = await Table.opened(host.discord)
            await table.play(table.battle(), _WARM_UP)
        rows = []
        for what, *cases in (
            ("at entry 3,000 against entry 30", (large, LARGE), (large, YOUNG)),
            ("in the large database against an empty one", (large, YOUNG), (empty, YOUNG)),
        ):
            rows += await _compared(what, [[library.lend(*case) for case in cases] for _ in range(2 * rounds)])
        deep = await _slowest_of_many_undos(library.lend(large, LARGE))
        cold = [await _first_action(large, library) for _ in range(rounds)]
    return [
        *rows,
        Row(f"The slowest of {UNDO_DEPTH + 1} undos in a row at entry 3,000", deep, Target(MS)),
        Row("The first action in the large game after a restart", median(cold), Target(MS, 250, 50)),
    ]


async def _compared(what, pairs_of_tables):
    moves, times = {"An action": _action, "One undo": _undo}, defaultdict(list)
    for tables in pairs_of_tables:
        for table in tables:
            await table.alice.slash("game board")  # which loads it
        for name in [*moves] * _PAIRS:
            for case, table in enumerate(tables):
                times[name, case].append(await milliseconds(moves[name](table)))
    medians = {name: (median(times[name, 0]), median(times[name, 1])) for name in moves}
    return [
        Row(f"{name} {what}", one / other, _NO_SLOWER, f"{one:.2f} ms against {other:.2f} ms")
        for name, (one, other) in medians.items()
    ]


async def _slowest_of_many_undos(table):
    await table.play(_action(table) for _ in range(UNDO_DEPTH + 1))
    return max([await milliseconds(_undo(table)) for _ in range(UNDO_DEPTH + 1)])


async def _first_action(host, library):
    table = library.lend(host, LARGE)
    await host.restart()
    return await milliseconds(_action(table))
