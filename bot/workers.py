"""Heavy work runs in other processes: on a thread it would take the interpreter away from other players."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Args = TypeVarTuple("Args")

IDLE = 60.0  # seconds without a job, after which the workers give back their memory


class _Crew:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._pool: ProcessPoolExecutor | None = None
        self._dismissal: threading.Timer | None = None

    def submit(self, job: Callable[[*Args], T], *args: *Args) -> Future[T]:
        with self._lock:
            # Two, so that one long export does not hold up every other job. Each starts when first needed.
            self._pool = self._pool or ProcessPoolExecutor(2, multiprocessing.get_context("spawn"), _serve_the_bot)
            if self._dismissal:
                self._dismissal.cancel()
            self._dismissal = threading.Timer(IDLE, self.dismiss)
            self._dismissal.daemon = True
            self._dismissal.start()
            return self._pool.submit(job, *args)

    def dismiss(self) -> None:
        """Any jobs that the workers still have are finished first."""
        with self._lock:
            pool, self._pool = self._pool, None
        if pool:
            pool.shutdown(wait=False)


_crew = _Crew()


async def run_in_worker(job: Callable[[*Args], T], *args: *Args) -> T:
    """Jobs change nothing, so one whose worker was killed is run once more."""
    try:
        return await asyncio.wrap_future(_crew.submit(job, *args))
    except BrokenExecutor:
        _crew.dismiss()
    return await asyncio.wrap_future(_crew.submit(job, *args))


def _serve_the_bot() -> None:
    """Yield the processor to the bot, leave signals to it, and do not outlive it."""
    if sys.platform != "win32":
        os.nice(10)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_the_bot, daemon=True).start()


def _exit_with_the_bot() -> None:
    if bot := multiprocessing.parent_process():
        bot.join()
        os._exit(0)
