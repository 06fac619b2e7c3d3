"""python -m tests.benchmark [--quick] [PART ...]"""

import argparse
import gc
import sys
import tempfile
import time
from pathlib import Path

import uvloop

from tests.benchmark import dice, growth, kills, latency, memory, report, stalls, throughput
from tests.benchmark.bench import FULL, QUICK, Bench

PARTS = {
    "throughput": ("Actions a second", throughput),
    "growth": ("Long games and large databases", growth),
    "latency": ("Each /command, [button] and autocomplete: in the large game, against the floor", latency),
    "stalls": ("The longest wait of other players during heavy work", stalls),
    "memory": ("Memory", memory),
    "dice": ("Dice", dice),
    "kills": ("Kills", kills),
}


def _arguments():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmark", description="Prints Markdown tables.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; all of them by default")
    parser.add_argument("--quick", action="store_true", help="fewer rounds and a smaller database: a rough guide")
    parser.add_argument("--profile", type=Path, metavar="FILE", help="only profile the bot under the throughput load")
    parser.add_argument("--folder", type=Path, help="for the databases, if the temporary folder is not on a real disk")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - PARTS.keys():
        parser.error(f"there is no part called {min(unknown)}")
    return arguments


async def _run(bench, parts):
    print(f"{report.hardware()} The large database has {bench.effort.finished_games:,} finished games.\n")
    for part in parts:
        title, module = PARTS[part]
        began, rows = time.monotonic(), await module.measure(bench)
        print(report.table(title, rows), flush=True)
        print(f"({part} took {time.monotonic() - began:.0f} s)\n", file=sys.stderr)


def main():
    arguments = _arguments()
    # The loopback shares the machine with what it measures, so it should be cheap and seldom pause.
    gc.freeze()
    gc.set_threshold(50_000)
    with tempfile.TemporaryDirectory(dir=arguments.folder) as folder:
        bench = Bench(Path(folder).absolute(), QUICK if arguments.quick else FULL)
        if arguments.profile:
            uvloop.run(throughput.profile(bench, arguments.profile.absolute()))
        else:
            uvloop.run(_run(bench, arguments.parts or PARTS))


if __name__ == "__main__":
    main()
