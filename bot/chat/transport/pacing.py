"""Doing each game's background work a little later, so that its changes merge and Discord's rate limit holds."""

import asyncio
from collections.abc import Awaitable, Callable

_JOBS_PER_PAUSE = 50  # over all games: with a pause of 2 s, half of Discord's 50 requests a second


class Pacer:
    """A game that waits holds only a timer, since hundreds may be waiting."""

    def __init__(self, job: Callable[[int], Awaitable[None]], pause: float) -> None:
        self._job, self._pause = job, pause
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._next_slot = 0.0

    def schedule(self, game: int, extra_pauses: int) -> None:
        if not self._pause:
            self._start(game)
            return
        loop = asyncio.get_running_loop()
        self._next_slot = max(loop.time() + self._pause, self._next_slot + self._pause / _JOBS_PER_PAUSE)
        self._timers[game] = loop.call_at(self._next_slot + self._pause * extra_pauses, self._start, game)

    def stop_pausing(self) -> None:
        self._pause = 0
        for game, timer in list(self._timers.items()):
            timer.cancel()
            self._start(game)

    def _start(self, game: int) -> None:
        self._timers.pop(game, None)
        task = asyncio.ensure_future(self._job(game))
        self._tasks.add(task)  # the event loop alone would not keep it
        task.add_done_callback(self._tasks.discard)
