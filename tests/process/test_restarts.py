"""Being stopped, killed and restored."""

import asyncio
import os
import signal
from contextlib import suppress

import psutil
import pytest

from tests.process.disk import locked, query, stored_log, unrecorded
from tests.process.kills import survive_kills
from tests.process.tables import Table, in_flight
from tests.process.waiting import TIMEOUT, until


async def test_kills_under_load_lose_nothing_that_was_announced(host):
    assert await survive_kills(host, kills=3, seed=1) > 0


async def test_interactions_delivered_again_after_a_restart_do_not_happen_again(host):
    table = Table(host.discord)
    moves = await table.play(table.opening()) + await table.play(table.battle(), 20)
    posted = len(host.discord.history(table.channel)) - len(table.boards)
    await host.restart()

    for move in moves:
        host.discord.deliver(move)
    await table.alice.slash("log note", text="Still here").done()
    await host.stop()

    assert len(stored_log(host.database, table.channel).entries) == len(moves) + 1
    assert len(host.discord.history(table.channel)) - len(table.boards) == posted + 1


async def test_sigterm_finishes_what_is_in_flight(host, table):
    with locked(host.database):  # which holds the move in flight
        loss = table.bob.slash("casualty", unit="Blue Host")
        await table.alice.slash("help")
        host.bot.terminate()
        async with asyncio.timeout(TIMEOUT):
            while "restarting" not in await table.alice.slash("help"):
                pass
        assert loss.shown is None

    assert await host.bot.exit_code() == 0
    assert not unrecorded(host.database, [loss.id])
    assert any("lost 1 model" in message for message in [loss.shown, *loss.followups])
    (board,) = table.boards
    assert "Blue Host · size 19" in board


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
async def test_everyone_who_waits_for_an_export_is_answered_at_a_stop(host, table, stop):
    exports = [table.person(user).slash("log export") for user in range(1, 31)]
    await table.alice.slash("help")
    os.kill(host.bot.pid, stop)
    assert await host.bot.exit_code() == 0
    for export in exports:
        assert export.shown.files or "Try again" in export.shown
    assert any("restarting" in export.shown for export in exports)


async def test_a_kill_just_after_a_game_ends_loses_neither_its_recap_nor_its_final_board(host, table):
    def recaps():
        return [message for message in host.discord.history(table.channel) if "Recap" in message.title]

    await table.play(table.battle(), 4)
    board = await table.alice.slash("game board")
    await until(lambda: board.data["pinned"])
    outages = [host.discord.fail("PATCH", "channels/.*", 503), host.discord.fail("POST", "webhooks/.*", 503)]
    confirm = await table.alice.slash("game end", winner="theirs")
    await table.alice.tap("End game", confirm).done()
    host.bot.kill()
    assert (recaps(), board.data["pinned"]) == ([], True)

    for outage in outages:
        outage.times = 0
    await host.restart()
    await until(lambda: not query(host.database, "SELECT * FROM pending_work"))
    await host.stop()
    assert not board.data["pinned"]
    assert "Final board" in board.title
    assert len(recaps()) == 1


async def test_no_worker_outlives_a_killed_bot(host, table):
    await table.alice.slash("odds", dice="100d6").done()
    workers = host.bot.workers
    assert workers

    def alive(worker):
        with suppress(psutil.NoSuchProcess):
            return worker.status() != psutil.STATUS_ZOMBIE

    host.bot.kill()
    await until(lambda: not any(map(alive, workers)))


async def test_a_backup_taken_under_load_is_restored_and_played_on(host, tmp_path):
    tables, announced = [await Table.opened(host.discord) for _ in range(4)], []
    copy = tmp_path / "restored.db"
    backup = host.spawn("backup", str(copy))
    await in_flight(4, [(table, table.battle()) for table in tables], announced.append, lambda: backup.running)
    assert await backup.exit_code() == 0, backup.output
    assert not copy.stat().st_mode & 0o077

    host.database = copy
    await host.restart()

    assert query(copy, "PRAGMA integrity_check") == [("ok",)]
    assert not unrecorded(copy, [announced[0].id])
    for table in tables:
        log = stored_log(copy, table.channel)
        # Moves that are allowed even if the backup caught the table in mid-attack.
        await table.announced(table.alice.slash("adjust", what="faith_points", by=1, reason="A relic"))
        await table.announced(table.bob.slash("roll", dice="2d6"))
        assert stored_log(copy, table.channel).game.entries == len(log.entries) + 2
