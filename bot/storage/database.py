"""Running SQL off the event loop. A job is a plain function whose first argument is the database."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple

from sqlite_utils import Database

from bot.bursts import let_others_catch_up
from bot.refusal import Refusal
from bot.storage import erasure
from bot.storage.file import claim, connect, identity, is_corruption
from bot.workers import run_in_worker

T = TypeVar("T")
Args = TypeVarTuple("Args")
Job = tuple[Callable[..., Any], tuple[Any, ...]]

FIRST_WIPE_PAUSE = 0.25  # seconds
LONGEST_WIPE_PAUSE = 5
_GATHERING_TURNS = 8  # of the event loop: enough for an interaction that has just arrived to join the commit
_CACHE_KIB = 500  # for each connection. The system caches the file too, so more would gain little

log = logging.getLogger(__name__)


class Unavailable(Refusal):
    """The database is locked, read-only, full, damaged or gone."""


def _unavailable(cause: object) -> Unavailable:
    log.error("The database failed: %s", cause)
    return Unavailable(
        f"Nothing happened: the bot cannot use its database ({cause}). "
        "Try again in a moment, and tell whoever hosts the bot if it goes on."
    )


@contextmanager
def _faults_refused() -> Iterator[None]:
    """Turn a fault of the database into a refusal. Any other error is a bug, and passes through."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if isinstance(error, sqlite3.OperationalError) or is_corruption(error):
            raise _unavailable(error) from error
        raise


class _Connection:
    """A connection, and the thread that it belongs to."""

    def __init__(self, path: Path, *, writing: bool) -> None:
        self._path = path
        self._write_ahead_log = Path(f"{path.resolve()}-wal")
        self._writing = writing
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._db: Database | None = None
        self._identities = {path: identity(path)}

    def run(self, job: Callable[..., T], *args: Any) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._thread, self._run, job, args)

    def _run(self, job: Callable[..., T], args: tuple[Any, ...]) -> T:
        if self._writing:
            self._check_files()
        try:
            with _faults_refused():
                return job(self._db or self._connect(), *args)
        except Unavailable:
            self._disconnect()  # a fresh connection sees when the fault has been mended
            raise

    def _check_files(self) -> None:
        """SQLite goes on committing to a deleted file, and all of that would be lost at the next restart."""
        for path, expected in self._identities.items():
            if identity(path) != expected:
                raise _unavailable(f"{path.name} was deleted or replaced, so the bot needs a restart")

    def _connect(self) -> Database:
        self._db = connect(self._path, writing=self._writing)
        self._db.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
        self._db.table_names()  # the first read opens the write-ahead log
        self._identities[self._write_ahead_log] = identity(self._write_ahead_log)
        return self._db

    def _disconnect(self) -> None:
        self._identities.pop(self._write_ahead_log, None)  # closing may delete it
        if self._db:
            self._db.close()
            self._db = None

    def close(self) -> None:
        self._thread.submit(self._disconnect)
        self._thread.shutdown()


class Storage:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._claim = claim(path)
        self._reader = _Connection(path, writing=False)
        self._writer = _Connection(path, writing=True)
        self._waiting: list[tuple[Job, asyncio.Future[Any]]] = []
        self._committing: asyncio.Task[None] | None = None
        self._wiping: asyncio.Task[None] | None = None

    async def read(self, job: Callable[[Database, *Args], T], *args: *Args) -> T:
        return await self._reader.run(job, *args)

    async def read_in_worker(self, job: Callable[[Database, *Args], T], *args: *Args) -> T:
        """For a read that goes on to heavy work."""
        return await run_in_worker(_read_from, self.path, (job, args))

    async def write(self, job: Callable[[Database, *Args], T], *args: *Args) -> T:
        """Returns once the job is on disk. Jobs that wait together share one commit, and so one disk sync."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(((job, args), done))
        self._committing = self._committing or asyncio.create_task(self._commit_waiting())
        return await done

    async def _commit_waiting(self) -> None:
        try:
            while self._waiting:
                await let_others_catch_up(_GATHERING_TURNS)
                batch, self._waiting = self._waiting, []
                await self._commit(batch)
        finally:
            self._committing = None

    async def _commit(self, batch: Sequence[tuple[Job, asyncio.Future[Any]]]) -> None:
        try:
            results = await self._writer.run(_in_one_transaction, [job for job, _ in batch])
        except Exception as error:
            if len(batch) > 1 and not isinstance(error, Unavailable):
                for waiter in batch:  # one job's fault must not fail the others
                    await self._commit([waiter])
                return
            for _, done in batch:
                if not done.cancelled():
                    done.set_exception(error)
        else:
            for (_, done), result in zip(batch, results, strict=True):
                if not done.cancelled():
                    done.set_result(result)

    async def wipe_erased(self) -> bool:
        """Wipe erased rows from the disk. Returns False if that must wait, and then keeps trying in the background."""
        if await self._try_to_wipe():
            return True
        if self._wiping is None or self._wiping.done():
            self._wiping = asyncio.create_task(self._keep_wiping())
        return False

    async def _keep_wiping(self) -> None:
        log.info("Erased data cannot be wiped from the disk yet, most likely because of a reader. Trying until it is")
        pause = FIRST_WIPE_PAUSE
        while True:
            await asyncio.sleep(pause)
            if await self._try_to_wipe():
                break
            pause = min(2 * pause, LONGEST_WIPE_PAUSE)
        log.info("Erased data has been wiped from the disk")

    async def _try_to_wipe(self) -> bool:
        try:
            return await self._writer.run(partial(erasure.wipe, path=self.path, during_play=True))
        except Unavailable:
            return False

    def close(self) -> None:
        if self._claim.is_locked:
            if self._wiping:
                self._wiping.cancel()
            self._reader.close()
            self._writer.close()
            self._claim.release()


def _in_one_transaction(db: Database, jobs: Sequence[Job]) -> list[Any]:
    with db.conn:
        db.conn.execute("BEGIN IMMEDIATE")  # only an immediate transaction always waits out another's lock
        return [job(db, *args) for job, args in jobs]


def _read_from(path: Path, job: tuple[Callable[..., T], tuple[Any, ...]]) -> T:
    read, args = job
    with _faults_refused(), closing(connect(path)) as db:
        db.begin()  # one snapshot, however long the job takes
        return read(db, *args)
