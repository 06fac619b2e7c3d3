"""Interactions that come late, clocks that are wrong, and connections that drop."""

import pytest

from tests.process.disk import stored_log
from tests.process.tables import Table
from tests.process.waiting import until

HOUR = 3600


def requests_for(discord, exchange):
    return [request for request in discord.requests if exchange.event["token"] in request.path]


def lose_a_model(table):
    return table.bob.slash("casualty", unit="Blue Host")


async def lose_a_model_late(table):
    table.discord.late = 45
    loss = lose_a_model(table)
    table.discord.late = 0
    await until(lambda: requests_for(table.discord, loss))


def results(table):
    history = table.discord.history(table.channel)
    return [message for message in history if "lost 1 model" in message and message not in table.boards]


@pytest.mark.parametrize("clock_ahead", [0, HOUR, -HOUR, 45])  # the last makes the late one look fresh to the host
async def test_what_discord_no_longer_lets_us_answer_changes_nothing(idle_host, clock_ahead):
    host, discord = idle_host, idle_host.discord
    discord.clock_ahead = clock_ahead
    await host.start()
    table = await Table.opened(discord)
    await lose_a_model_late(table)
    await host.restart()
    await lose_a_model_late(table)  # the first that this process hears

    loss = lose_a_model(table)
    assert not (await loss).private
    await host.stop()
    assert len(requests_for(discord, loss)) == 1
    assert len(results(table)) == 1
    assert len(stored_log(host.database, table.channel).entries) == 4


async def test_a_clock_that_jumps_costs_one_deferral(host, table):
    for jump in (HOUR, 2 * HOUR):
        host.discord.clock_ahead = jump
        await lose_a_model_late(table)
        deferred = lose_a_model(table)
        await until(lambda: deferred.followups)  # noqa: B023
        assert not (await lose_a_model(table)).private
    assert len(results(table)) == 4


async def test_a_reply_that_lands_before_its_connection_drops_is_posted_once(host, table):
    dropped = host.discord.fail("POST", "interactions/.*", None, times=1)
    await lose_a_model(table)
    dropped_twice = host.discord.fail("POST", "interactions/.*", None, times=2)
    await lose_a_model(table)
    await host.stop()
    assert (dropped.struck, dropped_twice.struck, len(results(table))) == (1, 2, 2)


async def test_a_deferred_result_that_lands_before_its_connection_drops_is_posted_once(host, table):
    dropped = host.discord.fail("POST", "webhooks/.*", None, times=1)
    host.discord.late = 2.5
    await lose_a_model(table)
    await host.stop()
    assert (dropped.struck, len(results(table))) == (1, 1)


async def test_a_large_upload_waits_until_the_interaction_is_acknowledged(host, table):
    await table.alice.slash("roll", dice="2000d6").done()
    export = table.alice.slash("log export", format="csv")
    assert (await export).file.count(b"\n") == 2001
    await host.stop()
    acknowledgement, upload = requests_for(host.discord, export)
    assert len(acknowledgement.body) < 100 < len(upload.body)
    assert not list(host.database.parent.glob("*-exports/*"))
