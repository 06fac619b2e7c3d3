import asyncio
import sqlite3
import sys
from contextlib import closing

import pytest

from bot.bursts import let_others_catch_up
from bot.refusal import Refusal
from bot.storage import file, migrations
from bot.storage.database import Storage
from bot.storage.saved_items import MACROS
from tests.chat.club import open_club


@pytest.fixture
def path(tmp_path):
    Storage(tmp_path / "games.db").close()
    return tmp_path / "games.db"


def run_sql(path, sql):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(sql).fetchall()


def next_release(monkeypatch, change):
    def next_change(db):
        change(db)

    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, next_change])


async def test_commits_are_synced_to_a_write_ahead_log(path):
    with closing(Storage(path)) as storage:
        pragmas = await storage.write(
            lambda db: [db.execute(f"PRAGMA {p}").fetchone()[0] for p in ("journal_mode", "synchronous")]
        )
    assert pragmas == ["wal", 2]


async def test_writes_that_come_in_a_burst_share_one_commit(path):
    async def write_after(turns):
        await let_others_catch_up(turns)
        await storage.write(MACROS.put, 1, f"after {turns}", "d6")

    statements = []
    with closing(Storage(path)) as storage:
        await storage.write(lambda db: db.conn.set_trace_callback(statements.append))
        statements.clear()
        await asyncio.gather(*map(write_after, range(5)))
        assert statements.count("COMMIT") == 1
        assert len(await storage.read(MACROS.names, 1)) == 5


async def test_one_failing_job_does_not_fail_those_that_share_its_commit(path):
    def half_done(db):
        MACROS.put(db, 1, "half", "d6")
        raise Refusal("no")

    with closing(Storage(path)) as storage:
        jobs = (
            storage.write(MACROS.put, 1, "a", "d6"),
            storage.write(half_done),
            storage.write(MACROS.put, 1, "b", "d6"),
        )
        first, failed, last = await asyncio.gather(*jobs, return_exceptions=True)
        assert (first, type(failed), last) == (None, Refusal, None)
        assert await storage.read(MACROS.names, 1) == ["b", "a"]


def test_a_newer_releases_database_is_refused_untouched(path, monkeypatch):
    with monkeypatch.context() as future:
        next_release(future, lambda db: db.execute("CREATE TABLE novelty (x)"))
        Storage(path).close()
    before = path.read_bytes()
    with pytest.raises(Refusal, match="newer Faithkeeper"):
        Storage(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda path: run_sql(path, "CREATE TABLE recipes (x)"), "another program's"),
        (lambda path: path.write_text("a shopping list\n" * 99), "not a database"),
    ],
)
def test_some_other_file_is_refused_untouched(tmp_path, make, words):
    make(path := tmp_path / "other.db")
    before = path.read_bytes()
    with pytest.raises(Refusal, match=words):
        Storage(path)
    assert path.read_bytes() == before


async def test_a_backup_is_taken_before_a_migration_and_plays_on(tmp_path, monkeypatch):
    async with open_club(path := tmp_path / "games.db") as club:
        await club.alice.slash("game start")
        await club.alice.slash("army load", name="Sisters of Battle")
        club.bot.storage.close()
        with monkeypatch.context() as future:
            next_release(future, lambda db: db.execute("DELETE FROM entries"))
            Storage(path).close()
        backup = tmp_path / "games.before-next_change.db"
        assert backup.stat().st_mode & 0o077 == 0
        club.path = backup
        await club.restart()
        assert "Faith Points 6 → 5" in await club.alice.slash("act", unit="Agna", act="light")


def test_a_backup_overwrites_nothing(path):
    with pytest.raises(Refusal, match="exists already"):
        file.back_up(path, path)


@pytest.mark.parametrize(
    "damage",
    [
        """UPDATE entries SET events = '[{"kind": "from_the_future"}]' WHERE number = 2""",
        "UPDATE entries SET events = 'garbage' WHERE number = 2",
        "DELETE FROM entries WHERE number = 2",
    ],
)
async def test_one_damaged_game_leaves_the_others_and_the_dice_working(tmp_path, damage):
    async with open_club(path := tmp_path / "games.db") as club:
        alice, thread = club.alice, await club.thread("sound")
        await alice.slash("game start", channel=thread)
        for command in ("game start", "phase", "phase"):
            await alice.slash(command)
        run_sql(path, damage)
        await club.restart()
        assert "damaged" in await alice.slash("phase")
        assert not (await alice.slash("roll", dice="d6")).private
        assert "Shooting" in await alice.slash("phase", channel=thread)
        assert "A game begins" in await alice.slash("game start")


async def test_undo_reaches_back_past_what_is_kept_in_memory(tmp_path):
    async with open_club(tmp_path / "games.db") as club:
        await club.alice.slash("game start")
        for label in ["Next phase"] * 20 + ["Undo"] * 20:
            await club.alice.tap(label)
        assert ((await club.game()).table.step, "Undo" in club.newest.labels) == (0, False)


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such permissions")
def test_a_database_that_is_reached_by_a_link_is_made_private_with_its_side_files(tmp_path):
    real, link = tmp_path / "real.db", tmp_path / "link.db"
    file.claim(real).release()
    real.chmod(0o644)
    link.symlink_to(real)
    with closing(file.connect(real, writing=True)) as db:
        db.table_names()  # which keeps the side files there, as a crash would
        file.claim(link).release()
        assert [(tmp_path / f"real.db{part}").stat().st_mode & 0o777 for part in ("", "-wal", "-shm")] == [0o600] * 3
