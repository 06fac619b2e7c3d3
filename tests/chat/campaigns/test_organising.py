"""Campaigns over several channels, changing one, and reading earlier ones."""

import re

import discord
import pytest

from tests.chat.club import Person, Seen

HIDDEN = discord.PermissionOverwrite(view_channel=False)
SEEN = discord.PermissionOverwrite(view_channel=True)
MODERATES = discord.PermissionOverwrite(view_channel=True, manage_messages=True)


async def win(club, channel, name="A battle", winner=None, loser=None):
    winner, loser = winner or club.alice, loser or club.bob
    await winner.slash("game start", channel=channel, opponent=loser.actor, name=name)
    await loser.tap("Accept")
    await loser.tap("End game", on=await loser.slash("game end", channel=channel, winner="theirs"))


async def points(club, channel=None, **options):
    standings = await club.alice.slash("campaign standings", channel=channel, **options)
    return {name: int(count) for name, count in re.findall(r"(\w+) · (\d+) point", standings.text)}


async def chronicle(club, channel=None, **options):
    return (await (await club.alice.slash("campaign chronicle", channel=channel, **options)).file()).decode()


async def include(person, channel, name="The Crusade", label="Include from now on"):
    return await person.tap(label, on=await person.slash("campaign include", channel=channel, name=name))


async def new_channel(club, name, overwrites=None):
    channel = club.guild.create_text_channel(name, overwrites=overwrites)
    await club.env.settle()
    return channel


async def private_channel(club, name, *more):
    people = (club.alice, club.bob, club.moderator, *more)
    return await new_channel(
        club, name, {club.guild.default_role: HIDDEN, club.bot.user: SEEN} | {person.actor: SEEN for person in people}
    )


@pytest.fixture
async def east(club):
    """A second public channel, while The Crusade runs in the first."""
    await club.moderator.slash("campaign start", name="The Crusade")
    return await new_channel(club, "east")


async def test_an_included_channel_counts_and_reads_the_campaign_only_after_the_tap(club, east):
    assert "Only a moderator" in await club.alice.slash("campaign include", channel=east, name="The Crusade")
    question = await club.moderator.slash("campaign include", channel=east, name="crusade")
    assert (question.private, "everyone in this server" in question, "⚠️" in question) == (True, True, False)
    await win(club, east, "Too soon")
    assert not (await include(club.moderator, east)).private
    assert "already" in await club.moderator.tap("Include from now on", on=question)
    await win(club, east, "In the east")
    await win(club, await club.thread("west"), "In the west")
    for channel in (club.channel, east):
        assert await points(club, channel) == {"Alice": 6, "Bob": 0}
        assert re.findall("Too soon|In the east|In the west", await chronicle(club, channel))[0] == "In the east"


async def test_games_that_were_missed_can_be_brought_in_but_none_from_before_the_campaign(club):
    east = await new_channel(club, "east")
    await win(club, east)
    await club.moderator.slash("campaign start", name="The Crusade")
    await win(club, east)
    await include(club.moderator, east, label="Include with 1 earlier game")
    assert await points(club) == {"Alice": 3, "Bob": 0}


@pytest.mark.parametrize("kind", ["channel", "thread"])
async def test_a_private_place_is_warned_and_shares_nothing_from_before(club, east, kind):
    if kind == "channel":
        inner = await private_channel(club, "inner")
    else:
        inner = await club.thread("inner", private=True)
        for person in (club.alice, club.bob, club.moderator):
            await club.bot.get_channel(inner.id).add_user(discord.Object(person.id))
    await win(club, inner, "Secret war")
    question = await club.moderator.slash("campaign include", channel=inner, name="The Crusade")
    assert "people who cannot read this channel" in question
    await club.moderator.tap("Include from now on", on=question)
    await win(club, inner, "Open war")
    story = await chronicle(club)
    assert ("Secret war" in story, "Open war" in story) == (False, True)
    assert "no game" in await club.carol.slash("log export", game="Secret war")


async def test_a_private_campaign_is_shown_to_new_readers_only_by_a_moderator_of_all_its_channels(club):
    outsider, reader = Person(club, "Outsider"), Person(club, "Reader")
    inner = await private_channel(club, "inner", reader)
    hall = await new_channel(club, "hall", {outsider.actor: MODERATES, reader.actor: MODERATES})
    await club.moderator.slash("campaign start", channel=inner, name="The Cabal")

    assert await outsider.actor.autocomplete(hall, "campaign include", "name", "") == []
    assert "Cabal" not in await outsider.slash("campaign include", channel=hall, name="The Cabul")
    assert "moderator of all" in await reader.slash("campaign include", channel=hall, name="The Cabal")
    assert "no campaign" in await reader.slash("campaign standings", channel=hall, campaign="The Cabal")
    assert "private games in turn" in await club.moderator.slash("campaign include", channel=hall, name="The Cabal")


async def test_a_private_threads_campaign_is_offered_nowhere_else(club):
    secret = await club.thread("secret", private=True)
    await club.bot.get_channel(secret.id).add_user(discord.Object(club.moderator.id))
    await club.moderator.slash("campaign start", channel=secret, name="The Cabal")
    assert await club.moderator.suggestions("campaign include", "name") == []


async def test_a_moderator_is_asked_again_if_the_readers_have_changed_since(club):
    inner, alike = await private_channel(club, "inner"), await private_channel(club, "alike")
    await club.moderator.slash("campaign start", channel=inner, name="The Crusade")
    question = await club.moderator.slash("campaign include", channel=alike, name="The Crusade")
    assert "⚠️" not in question
    await include(club.moderator, club.channel)
    again = await club.moderator.tap("Include from now on", on=question)
    assert (again.private, "everyone in this server" in again) == (True, True)


async def test_a_channel_is_taken_out_with_its_games_and_can_come_back(club, east):
    await club.moderator.slash("campaign start", channel=east, name="Eastern League")
    await win(club, east)
    await include(club.moderator, east)
    await win(club, east)
    await win(club, club.channel, winner=club.carol)
    question = await club.moderator.slash("campaign exclude", channel=east)
    await club.moderator.tap("Take it out", on=await club.moderator.slash("campaign exclude", channel=east))
    assert "not in that campaign" in await club.moderator.tap("Take it out", on=question)
    assert await points(club) == {"Carol": 3, "Bob": 0}
    assert await points(club, east) == {"Alice": 6, "Bob": 0}
    assert "no campaign" in await club.alice.slash("campaign chronicle", channel=east, campaign="The Crusade")

    await include(club.moderator, east, label="Include with 2 earlier games")
    assert (await points(club))["Alice"] == 6
    await club.moderator.tap("east", "Take it out", on=await club.moderator.slash("campaign exclude"))
    assert "Alice" not in await points(club)
    assert "no channel but this one" in await club.moderator.slash("campaign exclude")


async def test_games_that_are_taken_out_do_not_fall_into_another_shared_campaign(club, east):
    inner, alike = await private_channel(club, "inner"), await private_channel(club, "alike")
    await club.moderator.slash("campaign start", channel=alike, name="The Cabal")
    await include(club.moderator, inner)
    await include(club.moderator, inner, "The Cabal")
    await win(club, inner)
    await club.moderator.tap("Take it out", on=await club.moderator.slash("campaign exclude", channel=inner))
    assert (await points(club), await points(club, alike)) == ({}, {})
    assert await points(club, inner) == {"Alice": 3, "Bob": 0}


async def test_an_included_channels_moderator_does_not_run_the_campaign(club, east):
    local = Person(club, "Local")
    north = await new_channel(club, "north", {local.actor: MODERATES})
    await include(local, north)
    assert "was started" in await local.slash("campaign edit", channel=north, name="Mine")
    assert "is now Ours" in await club.moderator.slash("campaign edit", channel=north, name="Ours")


@pytest.mark.parametrize("named", [True, False])
async def test_editing_keeps_the_games(club, named):
    annals = await new_channel(club, "annals")
    if named:
        await club.moderator.slash("campaign start", name="The Crusade")
    await win(club, club.channel)
    assert "Only a moderator" in await club.alice.slash("campaign edit", name="Mine")
    assert "cannot be worth more" in await club.moderator.slash("campaign edit", win_points=0)
    await club.moderator.slash("campaign edit", name="The Long War", win_points=5, log=annals)
    await win(club, club.channel)
    await club.moderator.slash("campaign edit", remove_log=True, draw_points=0)
    await win(club, club.channel)
    await club.restart()
    assert await points(club) == {"Alice": 15, "Bob": 0}
    assert len(annals.history()) == 1
    assert await club.carol.suggestions("campaign standings", "campaign") == ["The Long War"]
    assert "5 points for a win, 0 for a draw" in await club.moderator.slash("campaign edit")


async def test_an_included_channels_recaps_reach_the_log_channel_of_the_games_own_campaign(club, east):
    annals = await new_channel(club, "annals")
    await club.moderator.slash("campaign edit", log=annals)
    assert f"<#{annals.id}>" in await include(club.moderator, east)
    await win(club, east)
    await club.moderator.slash("campaign start", channel=east, name="The next")
    await club.moderator.tap("Void it", "Correct result", on=await club.moderator.slash("game end", channel=east))
    assert ["The Crusade" in Seen(message) for message in annals.history()] == [True, True]


async def test_editing_cannot_send_a_private_campaigns_recaps_to_more_readers(club):
    inner = await private_channel(club, "inner")
    assert "cannot read" in await club.moderator.slash("campaign edit", channel=inner, log=club.channel)


async def test_earlier_campaigns_stay_readable_even_under_one_name(club):
    for winner in (club.alice, club.carol):
        await win(club, club.channel, f"{winner.actor.name}'s day", winner)
        await club.moderator.slash("campaign start", name="The Crusade")
        await club.env.advance_time(60)
    latest, earlier, first = await club.carol.suggestions("campaign standings", "campaign")
    assert await points(club) == await points(club, campaign=latest) == {}
    assert await points(club, campaign=earlier) == {"Carol": 3, "Bob": 0}
    assert await points(club, campaign=first) == {"Alice": 3, "Bob": 0}
    assert "Give more of the name" in await club.carol.slash("campaign standings", campaign="The Crusade")
    (choice,) = await club.carol.actor.autocomplete(club.channel, "campaign chronicle", "campaign", earlier)
    assert "Carol" in await chronicle(club, campaign=choice["value"])


async def test_a_repeated_start_is_taken_back_with_all_the_campaigns_channels(club, east):
    await include(club.moderator, east)
    await win(club, east)
    repeated = await club.moderator.slash("campaign start", name="The Crusade")
    assert f"goes on in <#{east.id}>" in repeated
    await win(club, east)
    await win(club, club.channel)
    question = await club.moderator.tap("Restore", on=repeated)
    assert f"<#{east.id}>" in question
    await club.moderator.tap("Restore and merge", on=question)
    assert await points(club) == await points(club, east) == {"Alice": 9, "Bob": 0}


async def test_equal_records_share_a_rank(club):
    await win(club, club.channel)
    await win(club, club.channel, winner=club.carol, loser=club.moderator)
    standings = await club.bob.slash("campaign standings")
    assert re.findall(r"`(\d)` (\w+)", standings.text) == [("1", "Alice"), ("1", "Carol"), ("3", "Bob"), ("3", "Mod")]
