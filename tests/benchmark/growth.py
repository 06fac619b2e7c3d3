"""Whether a long game, or a large database, makes play slower."""

from collections import defaultdict
from statistics import mean, median

from tests.benchmark.battles import Battle
from tests.benchmark.bench import milliseconds
from tests.benchmark.library import LARGE, YOUNG
from tests.benchmark.report import Row

_IN_A_ROW = 20  # actions, and then as many undos: more than a game keeps in memory
_FAR_BACK = 300
_WARM_UP = 500  # actions; until the write-ahead log has wrapped round, each commit also has to extend it


def _action(table):
    return table.alice.slash("adjust", what="models", by=1, unit="Red Agna", reason="Reserves")


def _undo(table):
    return table.alice.slash("undo")


async def measure(bench):
    library, rounds = await bench.library(), bench.effort.rounds
    async with bench.empty() as empty, bench.large() as large:
        for host in (empty, large):
            table = await Battle.opened(host.discord)
            await table.play(table.battle(), _WARM_UP)
        rows = []
        for what, *cases in (
            ("at entry 3,000 against entry 30", (large, LARGE), (large, YOUNG)),
            ("in the large database against an empty one", (large, YOUNG), (empty, YOUNG)),
        ):
            rows += await _compared(what, [[library.lend(*case) for case in cases] for _ in range(3 * rounds)])
        far = await _far_back(library.lend(large, LARGE))
        cold = [await _first_action(large, library) for _ in range(rounds)]
    return [
        *rows,
        Row(f"The slowest of {_FAR_BACK} undos in a row at entry 3,000", f"{max(far):.1f} ms", f"Mean {mean(far):.1f}"),
        Row("The first action in the large game after a restart", f"{median(cold):.0f} ms"),
    ]


async def _compared(what, pairs_of_tables):
    times = defaultdict(list)
    for tables in pairs_of_tables:
        for table in tables:
            await table.alice.slash("game board")  # which loads it
        for move in (_action, _undo):
            for place in range(_IN_A_ROW):
                for case, table in enumerate(tables):
                    times[move, case, place].append(await milliseconds(move(table)))

    def row(name, move, pick):
        one, other = (pick(median(times[move, case, place]) for place in range(_IN_A_ROW)) for case in (0, 1))
        return Row(f"{name} {what}", f"{one / other:.2f}×", f"{one:.2f} ms against {other:.2f} ms")

    slowest = f"The slowest of {_IN_A_ROW} undos in a row"
    return [row("An action", _action, median), row("An undo", _undo, median), row(slowest, _undo, max)]


async def _far_back(table):
    await table.play(
        table.alice.slash("adjust", what="victory_points", by=1, reason="An objective") for _ in range(_FAR_BACK)
    )
    return [await milliseconds(_undo(table)) for _ in range(_FAR_BACK)]


async def _first_action(host, library):
    table = library.lend(host, LARGE)
    await host.restart()
    return await milliseconds(_action(table))
