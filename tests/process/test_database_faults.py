"""A locked, full or read-only database: the player is told the truth, and the bot recovers by itself."""

import asyncio
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import psutil
import pytest

from tests.process.disk import locked, stored_log, unrecorded
from tests.process.waiting import until

DEADLINE = 3  # seconds that Discord allows for an acknowledgement


def lose_a_model(table):
    return table.bob.slash("casualty", unit="Blue Host")


async def check_nothing_happened(host, table, refused):
    """Once the fault is over, the same process carries on from the state before it."""
    assert refused.acknowledged_in < DEADLINE
    assert refused.shown.private and "Nothing happened" in refused.shown
    retry = lose_a_model(table)
    assert "size 19" in await retry
    assert unrecorded(host.database, [refused.id, retry.id]) == {refused.id}
    assert [entry.number for entry in stored_log(host.database, table.channel).entries] == [1, 2, 3, 4]
    assert not refused.followups


async def test_a_lock_of_five_seconds_only_delays_a_move(host, table):
    with locked(host.database):
        loss = lose_a_model(table)
        meanwhile = table.alice.slash("game board")
        await asyncio.sleep(5)
        assert loss.acknowledged_in < DEADLINE
        assert loss.shown is None
        assert "Blue Host · size 20" in meanwhile.shown
    await until(lambda: loss.followups)
    await host.stop()

    (result,) = loss.followups
    assert not result.private and "size 19" in result
    assert [message for message in host.discord.history(table.channel) if "Losses" in message.title] == [result]
    assert stored_log(host.database, table.channel).entries[-1].interaction == loss.id


async def test_a_lock_that_outlasts_the_bots_patience_is_a_refusal(host, table):
    with locked(host.database):
        await (loss := lose_a_model(table))
    await check_nothing_happened(host, table, loss)


@contextmanager
def full_disk(host):
    """No file of the bot's can grow past the present size of the write-ahead log."""
    bot = psutil.Process(host.bot.pid)
    usual = _, ceiling = bot.rlimit(psutil.RLIMIT_FSIZE)
    bot.rlimit(psutil.RLIMIT_FSIZE, (Path(f"{host.database}-wal").stat().st_size, ceiling))
    yield
    bot.rlimit(psutil.RLIMIT_FSIZE, usual)


@contextmanager
def read_only(host):
    """Permissions bind neither root nor a file already open. But SQLite never writes a file of a later format."""

    def set_write_version(version):
        with closing(sqlite3.connect(host.database)) as other:
            other.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # so that the bot reads the header again
        with host.database.open("r+b") as file:
            file.seek(18)
            file.write(bytes([version]))

    set_write_version(3)
    yield
    set_write_version(2)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        pytest.param(full_disk, "disk", marks=pytest.mark.skipif(not psutil.LINUX, reason="needs prlimit")),
        (read_only, "readonly"),
    ],
)
async def test_a_database_that_cannot_be_written_is_a_refusal(host, table, fault, cause):
    with fault(host):
        loss = lose_a_model(table)
        assert cause in await loss
        assert "Blue Host · size 20" in await table.alice.tap("Board", table.latest)
    await check_nothing_happened(host, table, loss)


@pytest.mark.parametrize("part", ["", "-wal"])
async def test_no_move_is_announced_once_a_file_of_the_database_is_deleted(host, table, part):
    Path(f"{host.database}{part}").unlink()
    for _ in range(2):
        refusal = await lose_a_model(table)
        assert refusal.private and "was deleted or replaced" in refusal
    if part:
        await host.stop()
        await host.start()
        assert "size 19" in await lose_a_model(table)


async def test_corruption_during_play_is_a_refusal(host, table):
    with closing(sqlite3.connect(host.database)) as other:
        other.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # so that the bot reads the file again
    with host.database.open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * (host.database.stat().st_size - 4096))
    for exchange in (lose_a_model(table), table.alice.slash("macro list"), table.alice.slash("privacy export")):
        assert "Nothing happened" in await exchange
