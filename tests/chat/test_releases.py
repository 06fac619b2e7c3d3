"""Games that a release left unfinished, taken up again in Discord. Their files are never rewritten."""

import shutil
from pathlib import Path

import discord

from tests.chat.club import Seen, open_club

RELEASES = Path(__file__).parent.parent / "releases"
A_DAY = 24 * 3600  # later, since SimCord would otherwise repeat the ids of the interactions that are stored


async def posted_with_button(club, release):
    custom_id = (RELEASES / f"{release}.button").read_text().strip()
    view = discord.ui.View().add_item(discord.ui.Button(label="Resist 2", custom_id=custom_id))
    view.stop()  # so that discord.py keeps no handler for it, as after an upgrade
    await club.bot.get_channel(club.channel.id).send(view=view)
    return Seen(club.channel.history()[-1])


async def test_attacks_that_were_waiting_can_be_finished(tmp_path):
    """Bob's Cultists had wounded the Canoness, and Alice's Agna had hit the Cultists."""
    async with open_club(Path(shutil.copy(RELEASES / "mid-attack/1.0.0.sqlite", tmp_path))) as club:
        await club.env.advance_time(A_DAY)
        board = await club.alice.slash("game board")
        assert "Alice: roll saves against 7 wounds" in board and "Alice: roll to wound" in board
        await club.alice.tap("Roll saves", on=board)
        assert "to wound on 3+" in await club.alice.tap("Roll 14 to wound")
        assert "to save on 6+ armour" in await club.bob.tap("Roll saves")
        assert "Morale for Cultists" in await club.bob.tap("Morale", "7", "Morale")

        table = (await club.game()).table
        assert (table.waiting, table.army(1)[0].models < 20) == ([], True)
        assert "Cultists scores 7 wounds on Canoness" in (await club.bob.slash("log show")).text


async def test_a_button_that_it_posted_answers_with_the_games_present_controls(tmp_path):
    async with open_club(Path(shutil.copy(RELEASES / "1.0.0.sqlite", tmp_path))) as club:
        await club.env.advance_time(A_DAY)
        posted = await posted_with_button(club, "1.0.0")
        entries = (await club.game()).entries

        reply = await club.bob.tap("Resist 2", on=posted)
        assert (reply.private, "no longer knows that button" in reply) == (True, True)
        assert (await club.game()).entries == entries
        assert not (await club.bob.tap("Resist 2", on=reply)).private


async def test_a_button_and_a_sealed_roll_of_2_0_0_still_work(tmp_path):
    async with open_club(Path(shutil.copy(RELEASES / "2.0.0.sqlite", tmp_path))) as club:
        await club.env.advance_time(A_DAY)
        posted = await posted_with_button(club, "2.0.0")
        assert "with 2 Faith" in await club.bob.tap("Resist 2", on=posted)
        assert "roll saves against 3 wounds" in await club.bob.slash("game board")
        await club.bob.tap("End game", on=await club.bob.slash("game end", winner="theirs"))
        assert any("Sealed until the end" in followup for followup in club.bob.followups)


async def test_a_game_that_1_0_0_finished_is_on_the_roll_of_honour(tmp_path):
    async with open_club(Path(shutil.copy(RELEASES / "1.0.0.sqlite", tmp_path))) as club:
        await club.env.advance_time(A_DAY)
        assert "Canoness: 1 battle" in await club.carol.slash("campaign honours")
