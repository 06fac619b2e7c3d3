"""Running the real bot, as a process of its own, against a loopback of its own."""

import os
import subprocess
import sys
import tempfile
import threading
from contextlib import asynccontextmanager, suppress
from functools import cache
from pathlib import Path

import psutil

from tests.process.loopback import TOKEN, Loopback
from tests.process.waiting import until

BOT = ("-m", "bot")
_HERE = Path(__file__).parent


@cache
def _bytecode():
    return tempfile.TemporaryDirectory()


def _as_installed():
    """Where Python is told to keep no bytecode, every start would compile discord.py, and seem slow and large."""
    return {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": _bytecode().name} if sys.dont_write_bytecode else {}


class Process:
    """Its output goes to a pipe, which a test that fills the disk leaves working."""

    def __init__(self, arguments, folder, env):
        self._popen = subprocess.Popen(
            [sys.executable, *arguments],
            cwd=folder,
            env=env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        self.pid, self._lines = self._popen.pid, []
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        with self._popen.stdout as lines:
            for line in lines:
                self._lines.append(line)

    @property
    def output(self):
        return "".join(self._lines)

    @property
    def running(self):
        return self._popen.poll() is None

    @property
    def workers(self):
        return psutil.Process(self.pid).children(recursive=True) if self.running else []

    def terminate(self):
        self._popen.terminate()

    def kill(self):
        """The process alone, as the kernel would when short of memory."""
        self._popen.kill()
        self._popen.wait()

    async def exit_code(self):
        """Once it has ended, with all that it started: they share its output."""
        await until(lambda: not self.running and not self._reader.is_alive())
        return self._popen.returncode

    def clear_away(self):
        workers = self.workers
        self.kill()
        self._popen.stdin.close()
        for worker in workers:
            with suppress(psutil.NoSuchProcess):
                worker.kill()


class Host:
    def __init__(self, discord, database, program):
        self.discord, self.database, self._program = discord, database, program
        self.bot = None
        self._processes = []

    @classmethod
    @asynccontextmanager
    async def serving(cls, database, program=BOT):
        """With the bot not yet started."""
        async with Loopback.serving() as discord:
            self = cls(discord, database, program)
            try:
                yield self
            except BaseException as error:
                error.add_note(f"The bot's log ends:\n{self.log[-3000:]}")
                raise
            finally:
                for process in self._processes:
                    process.clear_away()

    @classmethod
    @asynccontextmanager
    async def running(cls, database, program=BOT):
        async with cls.serving(database, program) as self:
            await self.start()
            yield self

    @property
    def log(self):
        return "".join(process.output for process in self._processes)

    def spawn(self, *arguments, token=TOKEN):
        """`faithkeeper ARGUMENTS`, with none of the developer's own settings."""
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("FAITHKEEPER_", "DISCORD_", "DYNO"))}
        env = {
            **inherited,
            **_as_installed(),
            "FAITHKEEPER_DATABASE": str(self.database),
            "LOOPBACK_ADDRESS": self.discord.address,
            "PYTHONPATH": os.pathsep.join([str(_HERE / "redirect"), str(_HERE.parents[1])]),
            "PYTHONUNBUFFERED": "1",
            "PYTHONUTF8": "1",
            **({"DISCORD_TOKEN": token} if token else {}),
        }
        self._processes.append(Process([*self._program, *arguments], self.database.parent, env))
        return self._processes[-1]

    async def start(self):
        sessions = self.discord.gateway.identified
        before, self.bot = len(sessions), self.spawn()
        await until(lambda: len(sessions) > before or not self.bot.running)
        assert self.bot.running, f"the bot did not start:\n{self.bot.output}"

    async def restart(self):
        self.bot.clear_away()
        await self.start()

    async def stop(self):
        """By SIGTERM, so the bot first does all the work that it has put off."""
        self.bot.terminate()
        assert await self.bot.exit_code() == 0, self.bot.output
