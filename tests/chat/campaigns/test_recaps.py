import discord
import pytest

from bot.storage import pending_work
from tests.chat.club import Seen

HIDDEN = discord.PermissionOverwrite(view_channel=False)
SEEN = discord.PermissionOverwrite(view_channel=True)


def recaps(club):
    return [seen for seen in map(Seen, club.channel.history()) if "📜 Recap" in seen]


async def concede(club):
    await club.alice.slash("phase")
    await club.alice.tap("End game", on=await club.alice.slash("game end", winner="theirs"))


async def test_a_recap_that_an_outage_stopped_is_posted_after_a_restart_and_only_once(sisters):
    sisters.env.inject_error("POST", "/webhooks/*", status=503, times=1)
    await concede(sisters)
    assert recaps(sisters) == []
    for _ in range(2):
        await sisters.restart()
        assert len(recaps(sisters)) == 1


async def test_a_recap_that_discord_forbids_is_not_tried_again(sisters):
    sisters.env.inject_error("POST", "/webhooks/*", status=403, code=50013, times=1)
    await concede(sisters)
    await sisters.restart()
    assert recaps(sisters) == []


async def test_an_earlier_game_can_be_given_a_fresh_recap(sisters):
    earlier = await sisters.bot.referee.match(sisters.channel.id)
    await concede(sisters)
    await sisters.carol.slash("game start", name="The next one")
    await sisters.bot.storage.write(pending_work.add, earlier.id)
    await sisters.bot.recaps.post(earlier.id)
    assert ["Victory for Bob" in recap for recap in recaps(sisters)] == [True, True]


@pytest.mark.parametrize("extra_reader", ["allowed in the log channel", "denied only in the game's channel"])
async def test_a_log_channel_with_one_more_reader_is_refused(club, extra_reader):
    both = {club.bot.user: SEEN, club.moderator.actor: SEEN}
    if extra_reader == "allowed in the log channel":
        both[club.guild.default_role] = HIDDEN
        of_game, of_log = both, {**both, club.carol.actor: SEEN}
    else:
        of_game, of_log = {**both, club.carol.actor: HIDDEN}, both
    inner = club.guild.create_text_channel("inner", overwrites=of_game)
    wider = club.guild.create_text_channel("wider", overwrites=of_log)
    alike = club.guild.create_text_channel("alike", overwrites=of_game)
    assert "cannot read" in await club.moderator.slash("campaign start", channel=inner, name="x", log=wider)
    assert "begins" in await club.moderator.slash("campaign start", channel=inner, name="x", log=alike)
