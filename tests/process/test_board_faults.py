"""Whatever Discord does to the board, play goes on."""

import pytest

from tests.process.payloads import HALL
from tests.process.tables import Table, new_channel
from tests.process.waiting import until

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def pinned_board(table):
    board = await table.alice.slash("game board")
    await until(lambda: board.data["pinned"])
    return board


def fail_edits(table, status, **fault):
    return table.discord.fail("PATCH", rf"channels/{table.channel.id}/messages/\d+", status, **fault)


async def lose_a_model(table):
    await table.bob.slash("casualty", unit="Blue Host").done()


@pytest.mark.parametrize("status", [429, 502])
async def test_a_passing_fault_is_waited_out(shared_table, status):
    board = await pinned_board(shared_table)
    fault = fail_edits(shared_table, status, times=1)
    await lose_a_model(shared_table)

    await shared_table.board_showing("Blue Host · size 19")
    assert fault.struck == 1
    assert shared_table.boards == [board]


async def test_after_an_outage_the_next_move_brings_the_board_up_to_date(shared_table):
    board = await pinned_board(shared_table)
    fault = fail_edits(shared_table, 503, times=1)  # which discord.py does not retry
    await lose_a_model(shared_table)
    await until(lambda: fault.struck)
    await lose_a_model(shared_table)

    await shared_table.board_showing("Blue Host · size 18")
    assert shared_table.boards == [board]


async def test_a_deleted_board_is_posted_and_pinned_again(shared_table):
    shared_table.discord.delete(await pinned_board(shared_table))
    await lose_a_model(shared_table)

    board = await shared_table.board_showing("Blue Host · size 19")
    await until(lambda: board.data["pinned"])
    assert shared_table.boards == [board]


async def test_an_archived_thread_keeps_its_board_until_play_wakes_it(shared_host):
    table = await Table.opened(shared_host.discord, new_channel(parent=HALL))
    board = await pinned_board(table)
    archived = fail_edits(table, 400, code=50083, times=1)
    await lose_a_model(table)
    await until(lambda: archived.struck)
    await lose_a_model(table)

    await table.board_showing("Blue Host · size 18")
    assert table.boards == [board]


async def test_a_forbidden_board_is_named_once_and_not_tried_on_later_moves(shared_host):
    discord, table = shared_host.discord, Table(shared_host.discord)
    forbidden = discord.fail("POST", f"channels/{table.channel.id}/messages", 403, code=50013)
    moves = await table.play(table.opening())
    await until(lambda: any(move.followups for move in moves))

    moves += await table.play(table.battle(), 10)
    # Boards are painted in turn, so once a later one is up, this one has had its chance.
    await (await Table.opened(discord)).board_showing("Blue Host")

    (notice,) = [followup for move in moves for followup in move.followups]
    assert notice.private
    assert "Send Messages" in notice
    assert forbidden.struck == 1


async def test_a_board_that_cannot_be_pinned_is_named_once(shared_table):
    discord, channel = shared_table.discord, shared_table.channel
    forbidden = discord.fail("PUT", rf"channels/{channel.id}/messages/pins/\d+", 403, code=50013)
    await (first := shared_table.alice.slash("game board"))
    await until(lambda: first.followups)
    board = await (second := shared_table.alice.slash("game board"))
    await until(lambda: shared_table.boards == [board])  # deleting the old one is the last step

    assert forbidden.struck == 2
    assert "Pin Messages" in first.followups[0]
    assert not second.followups
