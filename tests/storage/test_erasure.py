import random
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.storage import erasure, privacy
from bot.storage.database import Storage
from bot.storage.saved_items import MACROS

RELEASE = Path(__file__).parents[1] / "releases" / "1.0.0.sqlite"


def on_disk(folder):
    return b"".join(path.read_bytes() for path in folder.iterdir())


async def test_the_copy_from_an_upgrade_does_not_outlive_an_erasure(tmp_path):
    with closing(Storage(Path(shutil.copy(RELEASE, tmp_path / "games.db")))) as storage:
        assert await storage.wipe_erased()
        assert list(tmp_path.glob("games.before-*"))
        (player, *_) = await storage.read(lambda db: list(db["players"].rows_where("name = 'Alice'")))
        await storage.write(privacy.forget, player["user"])
        assert await storage.wipe_erased()
        assert b"Alice" not in on_disk(tmp_path)


def fill_with_players(db):
    """Rows that grow are moved between pages, and SQLite leaves their old bytes behind."""
    chance = random.Random(0)
    for game in range(2000):
        db.execute("INSERT INTO games (id, guild, channel, home, seed) VALUES (?, 1, 1, 1, '')", [game])
        for number in (1, 2):
            user = chance.randrange(10)
            sql = "INSERT INTO players (game, number, user, name) VALUES (?, ?, ?, ?)"
            db.execute(sql, [game, number, user, f"Player {user}"])
        db.execute("UPDATE players SET d6 = ? WHERE game = ?", ["6" * chance.randrange(99), chance.randint(0, game)])


@pytest.mark.parametrize("large", [False, True])
async def test_no_old_bytes_remain_in_pages_once_a_large_file_has_been_opened_again(tmp_path, monkeypatch, large):
    if large:
        monkeypatch.setattr(erasure, "REWRITTEN_DURING_PLAY", 0)
    with closing(Storage(tmp_path / "games.db")) as storage:
        await storage.write(fill_with_players)
        for user in range(9):
            await storage.write(privacy.forget, user)
        await storage.wipe_erased()
    if large:
        Storage(tmp_path / "games.db").close()
    assert set(re.findall(rb"Player \d", on_disk(tmp_path))) == {b"Player 9"}


async def test_a_reader_that_never_leaves_does_not_keep_erased_bytes_in_the_log(tmp_path):
    """Litestream lets go only to start the log over, and then takes hold again."""
    path = tmp_path / "games.db"
    hold = "BEGIN; SELECT count(*) FROM games"
    with closing(Storage(path)) as storage, closing(sqlite3.connect(path)) as replicator:
        replicator.executescript(f"CREATE TABLE heartbeat (x); {hold}")
        for number in range(200):
            await storage.write(MACROS.put, 1, f"Secret {number}", "d6")
        await storage.write(privacy.forget, 1)
        assert not await storage.wipe_erased()
        replicator.executescript(f"PRAGMA wal_checkpoint(PASSIVE); INSERT INTO heartbeat VALUES (1); {hold}")
        log = tmp_path / "games.db-wal"
        assert b"Secret" in log.read_bytes()
        assert await storage.wipe_erased()
        assert b"Secret" not in on_disk(tmp_path)
