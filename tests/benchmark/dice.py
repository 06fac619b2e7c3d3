"""Rolling against Avrae's d20, and the time that exact odds take."""

import itertools
import json
import subprocess
import sys
import venv
from statistics import median

from tests.benchmark import dice_timer
from tests.benchmark.bench import milliseconds
from tests.benchmark.report import Row
from tests.process.tables import Table

D20 = "d20==1.1.2"
_DICE = ("1d20", "4d6kh3", "(1d8+4)*2", "10d6ro1", "30d6", "1000d6")


def _python_with_d20(folder):
    """It needs lark-parser, which installs over our lark."""
    venv.create(folder, with_pip=True)
    python = folder / "bin" / "python"
    subprocess.run([python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", D20], check=True)
    return python


def _timed(python, library):
    # -P keeps this folder, whose modules have common names, off the path.
    return json.loads(subprocess.check_output([python, "-P", dice_timer.__file__, library, *_DICE]))


def _against_d20(bench):
    python = _python_with_d20(bench.folder / "d20")
    rounds = [(_timed(sys.executable, "faithkeeper"), _timed(python, "d20")) for _ in range(bench.effort.rounds)]
    for case, (dice, caches) in enumerate(itertools.product(_DICE, ("on", "off"))):
        ours, theirs = (median(times[case] for times in library) for library in zip(*rounds, strict=True))
        yield Row(
            f"Read, roll and format `{dice}`, parse caches {caches}: speed against {D20}",
            f"{theirs / ours:.1f}×",
            f"{ours:,.1f} µs against {theirs:,.1f} µs",
        )


async def _odds(bench):
    async with bench.empty() as host:
        # Each is a new question, so that no cache can answer it.
        chains = [f"100 {hit}+ {wound}+ 5+" for hit in (3, 4, 2) for wound in (4, 3, 5)][: 1 + bench.effort.rounds]
        cold, *warm = [await milliseconds(Table(host.discord).alice.slash("odds", dice=chain)) for chain in chains]
    return [
        Row("`/odds` for a 100-dice chain", f"{median(warm):.1f} ms"),
        Row("The same, as the first command after a start", f"{cold:.1f} ms"),
    ]


async def measure(bench):
    return [*await _odds(bench), *_against_d20(bench)]
