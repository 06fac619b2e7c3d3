"""Whether a long game, or a large database, makes play slower."""

from collections import defaultdict
from statistics import median

from bot.rules.fold import UNDO_DEPTH
from tests.benchmark.bench import milliseconds
from tests.benchmark.library import LARGE, YOUNG
from tests.benchmark.report import MS, TIMES, Row, Target

_NO_SLOWER = Target(TIMES, 1.25, 1.0)
_PAIRS = 10  # of an action and its undo on one copy, which must stay near the entry that it stands for
_LONG, _SHORT, _ALONE = "entry 3,000", "entry 30", "entry 30 in an empty database"


def _action(table):
    return table.alice.slash("casualty", unit="Red Agna")


def _undo(table):
    return table.alice.slash("undo")


async def measure(bench):
    library, times = await bench.library(), defaultdict(list)
    async with bench.empty() as empty, bench.large() as large:
        cases = {_LONG: (large, LARGE), _SHORT: (large, YOUNG), _ALONE: (empty, YOUNG)}
        for _ in range(2 * bench.effort.rounds):
            tables = {case: library.lend(*where) for case, where in cases.items()}
            for table in tables.values():
                await table.alice.slash("game board")  # which loads it
            for move in [_action, _undo] * _PAIRS:
                for case, table in tables.items():
                    times[move, case].append(await milliseconds(move(table)))
        deep = await _slowest_of_many_undos(library.lend(large, LARGE))
        cold = [await _first_action(large, library) for _ in range(bench.effort.rounds)]

    def compared(what, move, case, other):
        one, two = median(times[move, case]), median(times[move, other])
        return Row(what, one / two, _NO_SLOWER, f"{one:.2f} ms against {two:.2f} ms")

    moves = {"An action": _action, "One undo": _undo}
    return [
        *(compared(f"{name} at {_LONG} against {_SHORT}", move, _LONG, _SHORT) for name, move in moves.items()),
        *(
            compared(f"{name} in the large database against an empty one", move, _SHORT, _ALONE)
            for name, move in moves.items()
        ),
        Row(f"The slowest of {UNDO_DEPTH + 1} undos in a row at {_LONG}", deep, Target(MS), "It reloads the log"),
        Row("The first action in the large game after a restart", median(cold), Target(MS, 250, 50)),
    ]


async def _slowest_of_many_undos(table):
    await table.play(_action(table) for _ in range(UNDO_DEPTH + 1))
    return max([await milliseconds(_undo(table)) for _ in range(UNDO_DEPTH + 1)])


async def _first_action(host, library):
    table = library.lend(host, LARGE)
    await host.restart()
    return await milliseconds(_action(table))
