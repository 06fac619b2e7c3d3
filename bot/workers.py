"""Heavy work runs in other processes: on a thread it would take the interpreter away from other players."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import cache
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Args = TypeVarTuple("Args")


async def aside(job: Callable[[*Args], T], *args: *Args) -> T:
    """Jobs change nothing, so one whose worker was killed is run once more."""
    loop, pool = asyncio.get_running_loop(), _pool()
    try:
        return await loop.run_in_executor(pool, job, *args)
    except BrokenExecutor:
        if pool is _pool():
            _pool.cache_clear()
    return await loop.run_in_executor(_pool(), job, *args)


@cache
def _pool() -> ProcessPoolExecutor:
    # Two, so that a long export does not hold up a quick request for odds. Each starts when first needed.
    return ProcessPoolExecutor(2, multiprocessing.get_context("spawn"), _serve_the_bot)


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
