import asyncio
import os
import signal
import time
from pathlib import Path

import psutil
import pytest

from bot import workers
from bot.refusal import Refusal
from tests.process.waiting import until


@pytest.fixture
def pool():
    return workers.WorkerPool()


def wait_for(signal_file):
    """A job that says which process has it, and lasts until the file exists."""
    Path(f"{signal_file}.{os.getpid()}").touch()
    while not signal_file.exists():
        time.sleep(0.005)
    return os.getpid()


def busy_processes(signal_file):
    return [int(path.suffix[1:]) for path in signal_file.parent.glob(f"{signal_file.name}.*")]


def ask(pool, user, job, *args):
    async def run():
        workers.requester.set(user)
        return await pool.run(job, *args)

    return asyncio.create_task(run())


async def test_a_job_outlives_a_worker_that_was_killed_while_idle(pool):
    killed = await pool.run(os.getpid)
    os.kill(killed, signal.SIGTERM)
    await until(lambda: not psutil.pid_exists(killed))
    assert await pool.run(os.getpid) not in (killed, os.getpid())


async def test_a_killed_worker_is_replaced_by_one_however_many_jobs_wait(pool, tmp_path):
    go = tmp_path / "go"
    jobs = [ask(pool, user, wait_for, go) for user in range(workers.MAX_JOBS)]
    await until(lambda: len(busy_processes(go)) == workers.WORKERS)
    os.kill(busy_processes(go)[0], signal.SIGTERM)
    await until(lambda: len(busy_processes(go)) > workers.WORKERS)
    go.touch()
    assert len(set(await asyncio.gather(*jobs))) == workers.WORKERS
    assert len(busy_processes(go)) == workers.WORKERS + 1


async def test_a_job_that_keeps_killing_its_worker_is_refused(pool):
    with pytest.raises(Refusal, match="stopped twice"):
        await pool.run(os._exit, 1)
    assert await pool.run(abs, -1) == 1


async def test_one_users_jobs_hold_up_nobody_else(pool, tmp_path):
    go = tmp_path / "go"
    slow = [ask(pool, 1, wait_for, go) for _ in range(workers.MAX_JOBS_PER_USER)]
    with pytest.raises(Refusal, match="your earlier requests"):
        await ask(pool, 1, abs, -1)
    assert await ask(pool, 2, abs, -2) == 2
    go.touch()
    await asyncio.gather(*slow)
    assert await ask(pool, 1, abs, -1) == 1


async def test_a_full_queue_refuses_users_but_not_the_bots_own_work(pool, tmp_path):
    go = tmp_path / "go"
    slow = [ask(pool, user, wait_for, go) for user in range(workers.MAX_JOBS)]
    own = ask(pool, None, abs, -1)
    with pytest.raises(Refusal, match="busy"):
        await ask(pool, 999, abs, -1)
    go.touch()
    await asyncio.gather(*slow)
    assert await own == 1


async def test_stopping_refuses_waiting_jobs_and_those_that_run_on(pool, tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "LAST_JOBS", 0)
    never = tmp_path / "never"
    jobs = [ask(pool, user, wait_for, never) for user in range(10)]
    await until(lambda: len(busy_processes(never)) == workers.WORKERS)
    pool.stop()
    assert {str(error) for error in await asyncio.gather(*jobs, return_exceptions=True)} == {workers.RESTARTING}


async def test_idle_workers_leave_and_others_come_when_needed(pool, monkeypatch):
    monkeypatch.setattr(workers, "IDLE", 0.01)
    first = await pool.run(os.getpid)
    await until(lambda: not psutil.pid_exists(first))
    assert await pool.run(os.getpid) != first
