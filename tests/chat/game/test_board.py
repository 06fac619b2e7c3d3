import asyncio
from functools import partial

from bot.chat.features import FEATURES
from bot.chat.game.board_view import public_board
from bot.chat.transport.board_updater import BoardUpdater
from tests.freeze_release import finish_attacks


def board_requests(club, method):
    return [r for r in club.env.http_requests if r.method == method and r.path.startswith("/channels")]


async def test_the_board_is_pinned_and_follows_the_game(fleet):
    await fleet.alice.tap("Muster as well", on=await fleet.alice.slash("army load", name="Sisters of Battle"))
    await fleet.alice.slash("act", unit="Agna", act="guidance", dice="1 1")
    await fleet.alice.slash("fled", unit="Seraphim")
    await fleet.alice.slash("cast", caster="Horror", power="Blast", target="Barge")
    board = fleet.board
    assert [message.id for message in fleet.channel.pinned_messages()] == [board.message.id]
    for words in (
        *(
            "Turn 1 · Alice · Shooting",
            "5 Faith Points",
            "Agna · size 11",
            "Divine Guidance, this phase",
            "Veteran, Priest",
        ),
        *("~~Seraphim~~ fled", "Affinity 2 · Destiny 1", "Captain Vale · Faith 2", "Bob: resist Blast", "cast Blast"),
    ):
        assert words in board


async def test_a_deleted_board_is_posted_again(sisters):
    await sisters.moderator.actor.delete(sisters.board.message)
    await sisters.alice.tap("Next phase")
    assert "Shooting" in sisters.board
    assert len(sisters.channel.pinned_messages()) == 1


async def test_posting_the_board_again_replaces_it(sisters):
    posted = await sisters.alice.slash("game board")
    await sisters.restart()
    await sisters.alice.slash("phase")
    assert (sisters.board.message.id, "Shooting" in sisters.board) == (posted.message.id, True)
    assert (await sisters.carol.slash("game board")).private


async def test_the_board_is_unpinned_and_marked_final_at_the_end(sisters):
    await sisters.alice.tap("Board", "End game…", "Victory for Bob", "End game")
    assert ("Final board" in sisters.board, sisters.channel.pinned_messages()) == (True, [])


async def test_a_missing_pin_permission_is_named_once_and_play_goes_on(club):
    club.env.inject_error("PUT", "*/pins/*", status=403, code=50013, times=None)
    await club.alice.slash("game start")
    assert "Pin Messages" in club.alice.followups[0]
    await club.restart()
    await club.alice.slash("game board")
    await club.alice.slash("phase")
    assert sum("Pin Messages" in message.content for message in club.channel.history(viewer=club.alice.actor)) == 1
    assert "Shooting" in club.board


async def test_changes_that_come_together_make_one_edit(sisters):
    bot, edits = sisters.bot, len(board_requests(sisters, "PATCH"))
    boards, match = (
        BoardUpdater(bot, bot.storage, bot.referee, partial(public_board, FEATURES), 60),
        await bot.referee.match(sisters.channel.id),
    )
    for _ in range(5):
        boards.mark(sisters.channel.id, match.id)
        await asyncio.sleep(0)
    boards.stop_pausing()
    await boards.finish()
    assert len(board_requests(sisters, "PATCH")) == edits + 1


async def test_an_attack_of_many_taps_leaves_room_for_the_two_moves_before_it(club):
    await club.alice.slash("game start", opponent=club.bob.actor)
    await club.alice.slash("army load", name="Sisters of Battle")
    await club.bob.slash("army load", name="Heretics")
    await club.bob.slash("phase", to="assault")
    await club.bob.tap("Attack", "Cultists", "Agna", "Fight")
    await finish_attacks(club)
    assert club.board.text.partition("Latest")[2].count("\n- ") == 3


async def test_a_thread_and_its_parent_keep_separate_games(sisters):
    thread = await sisters.thread("skirmish")
    await sisters.alice.slash("game start", channel=thread)
    await sisters.alice.slash("phase", channel=thread, to="assault")
    assert ("Assault" in sisters.boards(thread)[0], "Movement" in sisters.board) == (True, True)


async def test_a_forum_post_holds_a_game_of_the_forums_campaign(club):
    forum = club.guild.create_forum_channel("campaign")
    await club.env.settle()
    for name in ("first", "second"):
        await club.bot.get_channel(forum.id).create_thread(name=name, content="Battle")
    await club.env.settle()
    first, second = forum.threads
    await club.alice.slash("game start", channel=first, opponent=club.bob.actor)
    await club.bob.tap("Board", "End game…", "Victory for Alice", "End game")
    assert "1 won" in await club.carol.slash("campaign standings", channel=second)
