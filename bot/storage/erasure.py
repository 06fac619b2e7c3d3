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

log = logging.getLogger(__name__)


def request(db: Database) -> None:
    """Call this in the transaction that deletes the rows."""
    db.table("pending_erasures").insert({"id": None})


def wipe(db: Database, path: Path, *, during_play: bool) -> bool:
    """Wipe what has been requested, waiting for nobody. Returns False if it must be tried again later."""
    pending = db.table("pending_erasures")
    if not pending.exists() or not pending.count:
        return True
    try:
        with _without_waiting(db):
            _delete_upgrade_copies(path)
            if not _empty_write_ahead_log(db):
                return False
            if during_play and path.stat().st_size > REWRITTEN_DURING_PLAY:
                return True
            db.vacuum()
            if not _empty_write_ahead_log(db):
                return False
            pending.delete_where()
    except (OSError, sqlite3.OperationalError) as error:
        log.warning("Erased data could not be wiped from the disk: %s", error)
        return False
    return True


def _delete_upgrade_copies(path: Path) -> None:
    for migration in MIGRATIONS:
        copy = upgrade_copy(path, migration.__name__)
        if copy.exists():
            copy.unlink()
            log.info("Deleted %s, since it held data that has now been erased", copy)


def _empty_write_ahead_log(db: Database) -> bool:
    busy, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not busy


@contextmanager
def _without_waiting(db: Database) -> Iterator[None]:
    """A checkpoint would otherwise hold the write lock while it waits for every reader."""
    (usual_timeout,) = db.execute("PRAGMA busy_timeout").fetchone()
    db.execute("PRAGMA busy_timeout = 0")
    try:
        yield
    finally:
        db.execute(f"PRAGMA busy_timeout = {usual_timeout}")
