import sys
from contextlib import asynccontextmanager

import pytest
import pytest_asyncio

from tests.process.host import Host
from tests.process.tables import Table

if sys.platform == "win32":
    collect_ignore_glob = ["test_*.py"]  # they stop the bot with signals


@asynccontextmanager
async def _watched(folder):
    async with Host.serving(folder / "games.db") as host:
        yield host
        print(host.log)  # pytest shows it if the test failed
        # The error boundary answers politely, so a bug would otherwise pass for a refusal.
        assert "Traceback" not in host.log
        assert not host.discord.unknown


@pytest.fixture
async def idle_host(tmp_path):
    async with _watched(tmp_path) as host:
        yield host


@pytest.fixture
async def host(idle_host):
    await idle_host.start()
    return idle_host


@pytest.fixture
async def table(host):
    return await Table.opened(host.discord)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_host(tmp_path_factory):
    """One bot for a file whose tests keep to their own channels, since starting it takes a second."""
    async with _watched(tmp_path_factory.mktemp("host")) as host:
        await host.start()
        yield host


@pytest_asyncio.fixture(loop_scope="module")
async def shared_table(shared_host):
    return await Table.opened(shared_host.discord)
