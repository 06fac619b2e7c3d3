"""Wiping the bytes of deleted rows from the disk.

SQLite's secure_delete zeroes a deleted row, but copies of it remain in three places: the write-ahead log, the
unused part of a page that it was once moved out of, and the copy of the database taken before an upgrade.
"""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlite_utils import Database

from bot.storage.migrations import MIGRATIONS, upgrade_copy

# Rewriting the file holds up every write, so a larger one is rewritten at the next start, when nobody is waiting.
REWRITTEN_DURING_PLAY = 16 * 1024 * 1024

# The layout of the write-ahead log: https://sqlite.org/fileformat.html#wal_file_format
_LOG_HEADER = 32
_SALT = slice(16, 24)  # changes each time that the log starts over

log = logging.getLogger(__name__)


def request(db: Database) -> None:
    """Call this in the transaction that deletes the rows."""
    db.table("pending_erasures").insert({"vacuumed": False})


def wipe(db: Database, path: Path, *, during_play: bool) -> bool:
    """Wipe what has been requested, waiting for nobody. Returns False if it must be tried again later."""
    pending = db.table("pending_erasures")
    if not pending.exists() or not pending.count:
        return True
    try:
        with _without_waiting(db):
            _delete_upgrade_copies(path)
            may_vacuum = not during_play or _bytes_in_use(db) <= REWRITTEN_DURING_PLAY
            if may_vacuum and pending.count_where("NOT vacuumed"):
                db.vacuum()
                db.execute("UPDATE pending_erasures SET vacuumed = TRUE, log_salt = NULL")
            if not _wipe_write_ahead_log(db, Path(f"{path.resolve()}-wal")):
                return False
            pending.delete_where("vacuumed")
    except (OSError, sqlite3.Error) as error:
        log.warning("Erased data could not be wiped from the disk: %s", error)
        return False
    return True


def _delete_upgrade_copies(path: Path) -> None:
    for migration in MIGRATIONS:
        copy = upgrade_copy(path, migration.__name__)
        if copy.exists():
            copy.unlink()
            log.info("Deleted %s, since it held data that has now been erased", copy)


def _bytes_in_use(db: Database) -> int:
    sql = """SELECT (page_count - freelist_count) * page_size
             FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""
    return int(db.execute(sql).fetchone()[0])


def _wipe_write_ahead_log(db: Database, log_file: Path) -> bool:
    """Empty the log, or if a reader prevents that, write over it once it has started over.

    Litestream is such a reader for as long as it runs. It starts the log over now and then, from the top of the
    file, which leaves the old pages further down.
    """
    busy, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    if not busy:
        return True
    with log_file.open("rb") as file:
        salt = file.read(_LOG_HEADER)[_SALT]
    db.execute("UPDATE pending_erasures SET log_salt = ? WHERE log_salt IS NULL", [salt])
    if db.table("pending_erasures").count_where("log_salt = ?", [salt]):
        return False
    zeros = log_file.stat().st_size
    with db.atomic():
        filler = db.execute("INSERT INTO pending_erasures (vacuumed, log_salt) VALUES (TRUE, zeroblob(?))", [zeros])
        db.execute("DELETE FROM pending_erasures WHERE id = ?", [filler.lastrowid])
    return True


@contextmanager
def _without_waiting(db: Database) -> Iterator[None]:
    """A checkpoint would otherwise hold the write lock while it waits for every reader."""
    (usual_timeout,) = db.execute("PRAGMA busy_timeout").fetchone()
    db.execute("PRAGMA busy_timeout = 0")
    try:
        yield
    finally:
        db.execute(f"PRAGMA busy_timeout = {usual_timeout}")
