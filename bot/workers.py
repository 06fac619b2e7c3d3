"""Heavy work runs in other processes: on a thread it would take the interpreter away from other players."""

import asyncio
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from typing import TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from bot.refusal import Refusal

T = TypeVar("T")
Args = TypeVarTuple("Args")

WORKERS = 2  # so that one long export does not hold up every other job
MAX_JOBS = 20  # running or waiting; each may hold an upload of 5 MB
MAX_JOBS_PER_USER = 5
IDLE = 60.0  # seconds without a job, after which a worker gives back its memory
LAST_JOBS = 5.0  # seconds that running jobs get at shutdown
RESTARTING = "The bot is restarting, so nothing happened. Try again in a moment."

# The user whom the current task is serving, or None for the bot's own work.
requester: ContextVar[int | None] = ContextVar("requester", default=None)


class FairQueue:
    """Lets in a few at a time. A user holds one place in the line, however many jobs they have."""

    def __init__(self, at_once: int) -> None:
        self._places = asyncio.Semaphore(at_once)
        self._users: WeakValueDictionary[int | None, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def admitted(self, user: int | None) -> AsyncIterator[None]:
        async with self._users.setdefault(user, asyncio.Lock()), self._places:
            yield


class _Worker:
    """One process, started when needed. An executor breaks as a whole when a process dies, so each has its own."""

    def __init__(self) -> None:
        self._lock = threading.Lock()  # the idle timer runs on a thread
        self._executor: ProcessPoolExecutor | None = None
        self._idle_timer: threading.Timer | None = None

    def submit(self, job: Callable[[*Args], T], *args: *Args) -> Future[T]:
        with self._lock:
            if self._executor is None:
                self._executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _set_up_process)
            if self._idle_timer:
                self._idle_timer.cancel()
            self._idle_timer = threading.Timer(IDLE, self.stop)
            self._idle_timer.daemon = True
            self._idle_timer.start()
            return self._executor.submit(job, *args)

    def stop(self) -> None:
        """The process finishes its job, if it has one, and exits."""
        with self._lock:
            if self._executor:
                self._executor.shutdown(wait=False)
            self._executor = None


class WorkerPool:
    def __init__(self) -> None:
        self._free = [_Worker() for _ in range(WORKERS)]
        self._queue = FairQueue(WORKERS)
        self._jobs: Counter[int | None] = Counter()
        self._stopping = False

    async def run(self, job: Callable[[*Args], T], *args: *Args) -> T:
        user = requester.get()
        with self._within_limits(user):
            async with self._queue.admitted(user):
                worker = self._free.pop()  # the last one used, so that a quiet bot needs only one process
                try:
                    return await self._run_on(worker, job, *args)
                finally:
                    self._free.append(worker)

    @contextmanager
    def _within_limits(self, user: int | None) -> Iterator[None]:
        if user is not None:
            if self._jobs[user] >= MAX_JOBS_PER_USER:
                raise Refusal("The bot is still working on your earlier requests. Try again when they are answered.")
            if self._jobs.total() >= MAX_JOBS:
                raise Refusal("The bot is busy with other exports and imports. Try again in a minute.")
        self._jobs += Counter([user])
        try:
            yield
        finally:
            self._jobs -= Counter([user])  # which also drops a user who has none left

    async def _run_on(self, worker: _Worker, job: Callable[[*Args], T], *args: *Args) -> T:
        """Jobs change nothing, so one whose process was killed is run once more."""
        for _ in range(2):
            if self._stopping:
                raise Refusal(RESTARTING)
            try:
                return await asyncio.wrap_future(worker.submit(job, *args))
            except BrokenExecutor:
                worker.stop()
        raise Refusal("That job was stopped twice, perhaps for lack of memory. Tell whoever hosts the bot.")

    def stop(self) -> None:
        """Refuse every job that has not started, and those that are still running a little later."""
        self._stopping = True
        asyncio.get_running_loop().call_later(LAST_JOBS, _kill_processes)


pool = WorkerPool()


async def run_in_worker(job: Callable[[*Args], T], *args: *Args) -> T:
    return await pool.run(job, *args)


def _kill_processes() -> None:
    for process in multiprocessing.active_children():
        process.kill()


def _set_up_process() -> None:
    """Yield the processor to the bot, leave Ctrl-C to it, and do not outlive it."""
    if sys.platform != "win32":
        os.nice(10)
    gc.set_threshold(20_000)  # reading a log makes many objects and few cycles, so collecting often only costs time
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_the_bot, daemon=True).start()


def _exit_with_the_bot() -> None:
    if bot := multiprocessing.parent_process():
        bot.join()
        os._exit(0)
