import discord

from bot.storage.saved_items import ARMIES
from tests.chat.club import Seen

HIDDEN = discord.PermissionOverwrite(view_channel=False)
SEEN = discord.PermissionOverwrite(view_channel=True)


async def battle(club, channel, name, taps=("Victory for Alice", "End game")):
    await club.alice.slash("game start", channel=channel, opponent=club.bob.actor, name=name)
    await club.bob.slash("roll", channel=channel, dice="40d6")
    reply = await club.bob.tap("More…", "Board", "End game…", *taps)
    if "Agree" in reply.labels:
        await club.alice.tap("Agree")


async def test_saved_armies_belong_to_their_player(sisters, monkeypatch):
    alice = sisters.alice
    await alice.slash("destroyed", unit="Agna")
    await alice.slash("army save", name="Order")
    assert "in place of" in await alice.slash("army save", name="order")
    assert "order" not in await sisters.bob.slash("army list")
    assert (await alice.suggestions("army load", "name"))[0] == "order"
    assert "Agna 2: size 11" in await alice.tap("Muster as well", on=await alice.slash("army load", name="ORDER"))
    monkeypatch.setattr(ARMIES, "limit", 1)
    assert "limit" in await alice.slash("army save", name="Another")
    await alice.slash("army delete", name="order")
    assert "order" not in await alice.slash("army list")


async def test_a_file_shows_what_was_read_and_skipped_and_one_tap_takes_it_back(sisters):
    text = "My list\r\n\r\n• 10 Battle Sisters “Zoë”, veteran, 2 meltaguns (150 pts)\r\n"
    read = await sisters.alice.slash("army add", file=("list.txt", text.encode("utf-16")))
    assert all(words in read for words in ("Zoë: size 10", "2× Meltagun", "6 → 7"))
    assert "Faith Points: Alice 6" in await sisters.alice.tap("Undo")


async def test_the_log_pages_and_can_start_from_my_last_action(sisters):
    await sisters.bob.slash("log note", text="Bob's last word")
    for _ in range(20):
        await sisters.alice.slash("phase")
    since = await sisters.bob.slash("log show", start="mine")
    assert ("Entries 4 to 15 of 24" in since, "Bob's last word" in since) == (True, True)
    assert "Entries 1 to 3" in await sisters.bob.tap("Earlier", on=since)
    assert "Turn 4 · Alice" in await sisters.carol.slash("log show", start="latest")


async def test_a_campaign_is_a_channel_and_its_public_threads(club):
    await battle(club, club.channel, "Prologue")
    assert "Only a moderator" in await club.alice.slash("campaign start", name="Mine")
    await club.moderator.slash("campaign start", name="The Crusade")
    await battle(club, await club.thread("one"), "First Blood")
    await battle(club, await club.thread("two"), "Stalemate", ["A draw", "End game"])
    await battle(club, club.channel, "Rain", ["Abandon", "End game"])

    standings = await club.carol.slash("campaign standings")
    assert "`1` Alice · 4 points\n2 played: 1 won, 1 drawn, 0 lost" in standings
    assert "`2` Bob · 1 point\n2 played: 0 won, 1 drawn, 1 lost" in standings
    chronicle = (await (await club.carol.slash("campaign chronicle")).file()).decode()
    assert [name in chronicle for name in ("# The Crusade", "## First Blood", "## Stalemate", "Prologue")] == [
        True
    ] * 3 + [False]
    stats = await club.carol.slash("stats", player=club.bob.actor)
    assert ("3 played" in stats, "160 D6" in stats) == (True, True)
    assert (await club.carol.export(game="first blood"))["name"] == "First Blood"
    assert len(await club.carol.suggestions("log export", "game")) == 4


async def test_games_of_a_private_thread_or_another_channel_show_nowhere_else(club):
    secret = await club.thread("secret", private=True)
    for person in (club.alice, club.bob):
        await club.bot.get_channel(secret.id).add_user(discord.Object(person.id))
    elsewhere = club.guild.create_text_channel("elsewhere")
    await club.env.settle()
    for channel in (secret, elsewhere):
        await battle(club, channel, "Hidden")
        game = (await club.alice.export(channel=channel))["id"]
        assert "no game" in await club.carol.slash("log export", game=game)
    assert await club.carol.suggestions("log export", "game") == []
    assert "No game" in await club.carol.slash("campaign standings")
    assert "0 played" in await club.carol.slash("stats", player=club.bob.actor)
    assert b"Hidden" not in await (await club.carol.slash("campaign chronicle")).file()


async def test_past_play_needs_the_channels_history(club):
    no_history = {club.carol.actor: discord.PermissionOverwrite(read_message_history=False)}
    channel = club.guild.create_text_channel("fresh", overwrites=no_history)
    await club.alice.slash("game start", channel=channel)
    for command in ("log show", "log export", "campaign standings", "campaign chronicle", "stats"):
        assert "history" in await club.carol.slash(command, channel=channel)


async def test_the_recap_has_one_picture_and_goes_to_the_log_channel(club):
    annals = club.guild.create_text_channel("annals")
    await club.moderator.slash("campaign start", name="The Crusade", log=annals)
    await battle(club, club.channel, "First Blood")
    (recap,) = club.bob.followups
    await club.carol.slash("game start", name="Graffiti")
    await club.carol.tap("Board", "End game…", "A draw", "End game")
    assert len(annals.history()) == 1
    assert (await recap.file()).startswith(b"\x89PNG")
    assert "Average of 40 D6" in recap
    assert "Victory for **Alice**" in Seen(annals.last_message).markdown


async def test_no_log_channel_where_the_moderator_cannot_post(club):
    read_only = {club.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    news = club.guild.create_text_channel("news", overwrites=read_only)
    assert "cannot post" in await club.moderator.slash("campaign start", name="x", log=news)


async def test_no_recap_reaches_anyone_who_cannot_read_the_game(club):
    members = {club.guild.default_role: HIDDEN, club.bot.user: SEEN}
    members |= {person.actor: SEEN for person in (club.alice, club.bob, club.moderator)}
    inner, annals = (club.guild.create_text_channel(name, overwrites=members) for name in ("inner", "annals"))
    assert "cannot read" in await club.moderator.slash("campaign start", channel=inner, name="x", log=club.channel)
    assert "begins" in await club.moderator.slash("campaign start", channel=inner, name="x", log=annals)

    opened = club.bot.get_channel(annals.id)
    await opened.set_permissions(opened.guild.default_role, view_channel=True)
    await club.env.settle()
    await battle(club, inner, "Secret war")
    assert annals.history() == []
