"""Interactions that come twice, come together, or cannot be answered."""

import asyncio

import pytest

from bot.rules.core.losses import Slain
from bot.rules.faith.attempts import Tested
from tests.process.disk import stored_log

pytestmark = pytest.mark.asyncio(loop_scope="module")


def entries_with(kind, host, table):
    return [entry for entry in stored_log(host.database, table.channel).entries if entry.find(kind)]


def pool(host, table):
    return stored_log(host.database, table.channel).game.table.faith_points[0]


def pray(table):
    return table.alice.slash("act", unit="Red Agna", act="Light of the Emperor")


async def test_an_interaction_delivered_twice_happens_once(shared_host, shared_table):
    discord = shared_host.discord
    loss = shared_table.bob.slash("casualty", unit="Blue Host")
    discord.deliver(loss)  # while the first is being committed
    await loss
    discord.deliver(loss)  # and after it

    assert "size 18" in await shared_table.bob.slash("casualty", unit="Blue Host")
    assert [request.status for request in discord.requests if str(loss.id) in request.path] == [200]


async def test_of_several_presses_on_the_last_faith_point_one_spends_it(shared_host, shared_table):
    alice = shared_table.alice
    latest = await alice.slash("adjust", what="faith_points", by=-3, reason="Down to one")
    panels = [await alice.tap(unit, await alice.tap("Act", latest)) for unit in ("Red Agna", "Red Mira")]

    replies = await asyncio.gather(*[alice.tap("Light of the Emperor", panel) for panel in panels * 3])

    assert sum(not reply.declined for reply in replies) == 1
    assert any("the pool is empty" in reply for reply in replies)
    assert len(entries_with(Tested, shared_host, shared_table)) == 1
    assert pool(shared_host, shared_table) == 0


async def test_a_double_tap_on_destroyed_makes_one_martyr(shared_host, shared_table):
    alice = shared_table.alice
    panel = await alice.tap("Red Agna", await alice.tap("Losses", shared_table.latest))

    first, second = await asyncio.gather(alice.tap("Destroyed", panel), alice.tap("Destroyed", panel))

    assert "4 → 5" in first
    assert second.private and "out of date" in second
    assert len(entries_with(Slain, shared_host, shared_table)) == 1
    assert pool(shared_host, shared_table) == 5


async def test_a_reply_that_fails_after_the_commit_is_one_spend_and_is_still_shown(shared_host, shared_table):
    discord, prayer = shared_host.discord, pray(shared_table)
    discord.fail("POST", f"interactions/{prayer.id}/.*", 404, code=10062)

    board = await shared_table.board_showing("3 Faith Points")

    assert prayer.shown is None
    assert "Light of the Emperor" in board
    assert "Light of the Emperor" in await shared_table.bob.slash("log show", start="latest")
    assert sum("Test of Faith" in message.title for message in discord.history(shared_table.channel)) == 1
    assert pool(shared_host, shared_table) == 3


async def test_a_dropped_gateway_is_resumed_and_what_was_missed_is_played_once(shared_host, shared_table):
    gateway = shared_host.discord.gateway
    gateway.drop()
    missed = pray(shared_table)

    assert "4 → 3" in await missed
    assert "size 19" in await shared_table.bob.slash("casualty", unit="Blue Host")
    assert (len(gateway.identified), gateway.resumed) == (1, 1)
    assert len(entries_with(Tested, shared_host, shared_table)) == 1
