"""Answers that Discord's docs say it can give."""

import asyncio
import logging

import pytest

from bot.chat.transport import delivery
from bot.chat.transport.logging_setup import TokenHidingFormatter
from tests.chat.club import Seen


@pytest.mark.parametrize(("status", "code"), [(503, 0), (429, 30046)])
async def test_a_last_board_edit_that_fails_for_a_while_is_tried_again(sisters, status, code):
    sisters.env.inject_error("PATCH", "/channels/*", status=status, code=code, times=2)
    await sisters.alice.tap("Board", "End game…", "Victory for Bob", "End game")
    assert "Final board" in sisters.board


async def test_an_archived_thread_is_not_taken_for_a_missing_permission(sisters):
    sisters.env.inject_error("PATCH", "/channels/*", status=403, code=50083)
    await sisters.alice.slash("phase")
    assert sisters.alice.followups == []
    await sisters.alice.slash("phase")
    assert "Assault" in sisters.board


async def test_nothing_is_played_in_a_locked_thread(club):
    thread = await club.thread("closed")
    await club.alice.slash("game start", channel=thread)
    await club.bot.get_channel(thread.id).edit(locked=True)
    await club.env.settle()
    assert "locked" in await club.alice.tap("Next phase")


async def test_a_full_list_of_pins_is_named_and_leaves_one_board(sisters):
    sisters.env.inject_error("PUT", "*/pins/*", status=400, code=30003)
    posted = await sisters.alice.slash("game board")
    assert "all the pins" in sisters.alice.followups[0]
    assert sisters.board.message.id == posted.message.id


async def test_the_result_and_recap_are_posted_even_if_the_interaction_has_expired(sisters):
    confirm = await sisters.alice.slash("game end", winner="theirs")
    sisters.env.inject_error("POST", "*/callback", status=404, code=10062)
    sisters.env.inject_error("POST", "/webhooks/*", status=404, code=10015)
    await sisters.alice.actor.click(confirm.message, custom_id=confirm.button("End game"))
    assert [Seen(m).title for m in sisters.channel.history()[-2:]] == ["🏁 The game is over", "📜 Recap"]


async def test_a_slow_verdict_is_deferred_privately_and_announced_in_public(sisters, monkeypatch):
    write = sisters.bot.storage.write

    async def slow_write(*job):
        await asyncio.sleep(0.1)
        return await write(*job)

    monkeypatch.setattr(delivery, "PATIENCE", 0.01)
    monkeypatch.setattr(sisters.bot.storage, "write", slow_write)
    assert (await sisters.alice.slash("phase")).private
    (result,) = sisters.alice.followups
    assert ("Shooting" in result, result.private) == (True, False)


def test_an_interactions_token_reaches_no_log_line():
    error = OSError("to host https://discord.com/api/v10/interactions/12/aW50ZXJh.c-t/callback?x")
    record = logging.makeLogRecord({"msg": "/webhooks/34/aW50ZXJh.c-t", "exc_info": (OSError, error, None)})
    assert "aW50" not in TokenHidingFormatter().format(record)
    assert "/interactions/12/…/callback" in TokenHidingFormatter().format(record)


async def test_a_private_thread_asks_for_a_mention_and_gets_its_board_once_the_bot_joins(club):
    thread = await club.thread("secret", private=True)
    await club.bot.get_channel(thread.id).add_user(club.alice)
    club.env.inject_error("POST", f"/channels/{thread.id}/messages", status=403, code=50001, times=1)
    await club.alice.slash("game start", channel=thread)
    (notice,) = club.alice.followups
    assert "mention the bot" in notice
    assert club.boards(thread) == []

    await club.bot.on_thread_join(club.bot.get_channel(thread.id))
    await club.bot.boards.finish()
    assert len(club.boards(thread)) == 1


async def test_voice_chat_has_a_board_and_no_attempt_to_pin_it(club, caplog):
    voice = club.guild.create_voice_channel("voice")
    club.env.inject_error("PUT", "*/pins/*", status=400, code=50019)
    await club.alice.slash("game start", channel=voice)
    assert len(club.boards(voice)) == 1
    assert (club.alice.followups, caplog.messages) == ([], [])
