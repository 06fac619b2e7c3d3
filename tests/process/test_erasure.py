"""Erasure while another program reads the database, and a server that has no bot user."""

import subprocess
import sys
from contextlib import contextmanager

from tests.process import payloads
from tests.process.disk import query
from tests.process.waiting import until

SECRET = "A secret diary"
READER = """
import sqlite3, sys
db = sqlite3.connect(sys.argv[1])
db.executescript("BEGIN; SELECT count(*) FROM entries")
print("reading", flush=True)
sys.stdin.readline()
db.rollback()
sys.stdin.read()
"""


@contextmanager
def long_reader(database):
    """Yields a function that ends the read. The connection stays open, so SQLite itself clears nothing away."""
    command = [sys.executable, "-c", READER, database]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as reader:
        reader.stdout.readline()
        yield lambda: print(file=reader.stdin, flush=True)


def secret_is_on_disk(host):
    return any(SECRET.encode() in path.read_bytes() for path in host.database.parent.glob("games*"))


async def forget_alice(table):
    return await table.alice.tap("Forget me", await table.alice.slash("privacy forget"))


async def test_play_goes_on_while_a_reader_holds_up_the_wipe(host, table):
    await table.alice.slash("log note", text=SECRET)
    with long_reader(host.database) as end_the_read:
        assert "not yet wiped" in await forget_alice(table)
        for size in range(19, 14, -1):
            assert f"size {size}" in await table.bob.slash("casualty", unit="Blue Host")
        assert secret_is_on_disk(host)
        end_the_read()
        await until(lambda: "has been wiped" in host.log)
        assert not secret_is_on_disk(host)


async def test_a_wipe_is_taken_up_again_after_a_kill(host, table):
    await table.alice.slash("log note", text=SECRET)
    with long_reader(host.database) as end_the_read:
        await forget_alice(table)
        await host.restart()
        await until(lambda: "cannot be wiped" in host.bot.output)
        assert secret_is_on_disk(host)
        end_the_read()
        await until(lambda: "has been wiped" in host.bot.output)
        assert not secret_is_on_disk(host)


async def test_any_command_shows_that_a_server_without_the_bot_user_is_still_there(host, table, monkeypatch):
    def departures():
        return query(host.database, "SELECT guild FROM departures")

    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(payloads, "GUILD", payloads.GUILD + 1)
        await table.alice.slash("rolloff")
    await host.restart()
    assert await until(departures) == [(payloads.GUILD + 1,)]
    monkeypatch.setattr(payloads, "GUILD", payloads.GUILD + 1)
    await table.alice.slash("roll", dice="d6")
    await until(lambda: not departures())
