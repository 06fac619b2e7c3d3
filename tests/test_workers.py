import os
import signal

import psutil

from bot import workers
from tests.process.waiting import until


async def test_a_job_outlives_a_killed_worker():
    killed = await workers.run_in_worker(os.getpid)
    os.kill(killed, signal.SIGTERM)
    await until(lambda: not psutil.pid_exists(killed))
    assert await workers.run_in_worker(os.getpid) not in (killed, os.getpid())


async def test_idle_workers_leave_and_others_come_when_needed(monkeypatch):
    monkeypatch.setattr(workers, "IDLE", 0.01)
    first = await workers.run_in_worker(os.getpid)
    await until(lambda: not psutil.pid_exists(first))
    assert await workers.run_in_worker(os.getpid) != first
