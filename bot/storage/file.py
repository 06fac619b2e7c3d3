"""The database as a file: claiming it, bringing it up to date, and copying it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import filelock
from sqlite_utils import Database

from bot.refusal import Refusal
from bot.storage import erasure
from bot.storage.migrations import MIGRATIONS, all_migrations, upgrade_copy

PATIENCE = 10  # seconds to wait for another program's lock
_PAGES_PER_SYNC = 500  # 2 MB
_OWNER_ONLY = 0o600
_GROUP_AND_OTHERS = 0o077


def connect(path: Path, *, writing: bool = False) -> Database:
    mode = "rw" if writing else "ro"
    uri = f"{path.absolute().as_uri()}?mode={mode}"
    db = Database(sqlite3.connect(uri, uri=True, timeout=PATIENCE), execute_plugins=False)
    if writing:
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
            db.execute(f"PRAGMA {pragma}")
    return db


def identity(path: Path) -> tuple[int, int] | None:
    """Tells a file from another that has taken its name. None if there is no such file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        if is_corruption(error):
            raise _damaged(path) from error
        cause = getattr(error, "strerror", None) or error
        raise Refusal(f"Cannot use {path} ({cause}): check the path, its permissions and the free space.") from error


def is_corruption(error: Exception) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def _damaged(path: Path) -> Refusal:
    return Refusal(f"{path} is damaged, or is not a database: keep the file, and restore the latest backup.")


def _check_sound(path: Path) -> None:
    with _explained(path), closing(connect(path)) as db:
        (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise _damaged(path)


def claim(path: Path) -> filelock.BaseFileLock:
    """Make the file ready for this process alone, until the lock is released."""
    lock = filelock.FileLock(f"{path.resolve()}.lock", blocking=False, mode=_OWNER_ONLY, thread_local=False)
    with _explained(path):
        # A missing folder is more likely an unmounted volume than a wish for an empty database.
        if not path.exists():
            path.touch(_OWNER_ONLY)
        try:
            lock.acquire()
        except filelock.Timeout:
            raise Refusal(f"Another Faithkeeper is using {path}: stop it first, or choose another database.") from None
        try:
            _check_sound(path)
            _bring_up_to_date(path)
        except BaseException:
            lock.release()
            raise
    return lock


def _bring_up_to_date(path: Path) -> None:
    migrations = all_migrations()
    with closing(connect(path)) as db:
        applied = {migration.name for migration in migrations.applied(db)}
        pending = migrations.pending(db)
        tables = set(db.table_names()) - {migrations.migrations_table}
    if tables and not applied:
        raise Refusal(f"{path} is another program's database: set FAITHKEEPER_DATABASE to a different file.")
    if applied - {migration.__name__ for migration in MIGRATIONS}:
        raise Refusal(f"{path} was written by a newer Faithkeeper: upgrade this one, or restore an older backup.")
    for ending in ("", "-wal", "-shm"):
        part = Path(f"{path.resolve()}{ending}")  # SQLite keeps them beside the real file, not beside a link to it
        mode = part.stat().st_mode if part.exists() else 0
        if mode & _GROUP_AND_OTHERS:
            part.chmod(mode & _OWNER_ONLY)
    with closing(connect(path, writing=True)) as db:
        erasure.wipe(db, path, during_play=False)  # first, so that the copy holds nothing that was erased
        if applied and pending:
            _copy(path, upgrade_copy(path, pending[0].name))
        with db.atomic():  # an upgrade that fails part of the way leaves a database that the old release opens
            migrations.apply(db)
        db.executescript("BEGIN IMMEDIATE; PRAGMA user_version = 0; ROLLBACK")  # fails now if it is read-only


def back_up(path: Path, target: Path) -> None:
    """Copy a database, in use or not, as it stands at one moment."""
    if not path.is_file() or not path.stat().st_size:
        raise Refusal(f"There is no database at {path}: run this where the bot runs, or set FAITHKEEPER_DATABASE.")
    if target.exists():
        raise Refusal(f"{target} exists already: give the backup a new name.")
    _check_sound(path)
    with _explained(target):
        _copy(path, target)


def _copy(path: Path, target: Path) -> None:
    unfinished = target.with_name(f"{target.name}.part")
    unfinished.touch(_OWNER_ONLY)
    try:
        with (
            closing(connect(path)) as source,
            unfinished.open("rb+") as written,
            closing(sqlite3.connect(unfinished)) as copy,
        ):
            source.begin()
            source.table_names()  # the first read fixes the moment; otherwise each new move would restart the copy
            # Syncing it all at the end would hold up the bot's own syncs, and so every player.
            source.conn.backup(copy, pages=_PAGES_PER_SYNC, progress=lambda *_: os.fsync(written.fileno()))
            copy.execute("PRAGMA journal_mode = DELETE")  # so that the backup is one file
        unfinished.replace(target)
    finally:
        unfinished.unlink(missing_ok=True)
