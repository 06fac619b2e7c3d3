"""A large export is made in little memory."""

import io
import re
import sys
import zipfile
from pathlib import Path

import pytest


def peak_mib(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+) kB", status)[1]) / 1024


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
async def test_a_csv_of_400_000_dice_takes_no_process_over_200_mib(host, table):
    for player in table.players * 100:
        await player.slash("roll", dice="2000d6", label="😀" * 100).done()
    export = await table.alice.slash("log export", format="csv").done()

    with zipfile.ZipFile(io.BytesIO(export.file)) as archive, archive.open(archive.namelist()[0]) as rows:
        assert sum(1 for _ in rows) == 1 + 400_000
    assert max(map(peak_mib, [host.bot, *host.bot.workers])) < 200
