"""A moderator with no seat, as the master of a game."""

import discord
import pytest


@pytest.fixture
async def mastered(club):
    """The moderator has opened a game for Alice's Sisters and Bob's Heretics."""
    await club.moderator.slash("game start", player=club.alice.actor, opponent=club.bob.actor, name="Siege")
    await club.alice.slash("army load", name="Sisters of Battle")
    await club.bob.slash("army load", name="Heretics")
    return club


async def take_a_test(person):
    await person.tap("Act", "Agna", "Light of the Emperor")
    assert not person.last.private, person.last


async def test_a_moderator_opens_a_game_for_two_others_who_are_both_invited(club):
    opened = await club.moderator.slash("game start", player=club.alice.actor, opponent=club.bob.actor)
    assert opened.pinged == [club.alice.id, club.bob.id]
    assert "By Mod, as game master" in opened
    assert "Alice takes side 1" in await club.alice.tap("Accept")
    assert "Bob takes side 2" in await club.bob.tap("Accept")
    assert [(p["name"], p["side"]) for p in (await club.carol.export())["players"]] == [
        ("Mod", None),
        ("Alice", 0),
        ("Bob", 1),
    ]


async def test_who_cannot_be_given_a_game(club):
    alice, bob = club.alice.actor, club.bob.actor
    assert "Only a moderator" in await club.carol.slash("game start", player=alice, opponent=bob)
    assert "two different people" in await club.moderator.slash("game start", player=alice, opponent=alice)
    assert "no game" in await club.carol.slash("game board")


async def test_both_players_can_decline(club):
    await club.moderator.slash("game start", player=club.alice.actor, opponent=club.bob.actor)
    assert "Alice leaves" in await club.alice.tap("Decline")
    assert "Bob leaves" in await club.bob.tap("Decline")


async def test_all_that_a_master_does_is_marked_in_public_and_in_the_log(mastered):
    master = mastered.moderator
    for command, options in [
        ("log note", {"text": "Night falls"}),
        ("roll", {"dice": "2d6"}),
        ("roll", {"dice": "d6", "sealed": True}),
        ("adjust", {"what": "faith_points", "by": 1, "reason": "a relic", "side": "mine"}),
        ("adjust", {"what": "models", "by": -1, "reason": "miscounted", "unit": "Agna"}),
        ("casualty", {"unit": "Agna"}),
        ("army add", {"list": "5 Zealots", "side": "theirs"}),
        ("phase", {}),
    ]:
        reply = await master.slash(command, **options)
        assert (reply.private, "game master" in reply) == (False, True), reply
    assert "(game master)" in mastered.board
    entries = (await master.export())["entries"]
    assert all((entry["player"] == 1) == (entry["events"][-1]["kind"] == "by_master") for entry in entries)
    assert (await master.slash("log show")).text.count("as game master") == len(entries) - 2


async def test_a_master_is_asked_which_side_and_never_guessed_for(mastered):
    refusal = await mastered.moderator.slash("adjust", what="faith_points", by=1, reason="a relic")
    assert "mine for Alice, or theirs for Bob" in refusal


async def test_a_masters_panels_and_suggestions_hold_both_sides(mastered):
    def names(labels):
        return {label.partition(" · ")[0] for label in labels}

    people, result = (mastered.alice, mastered.bob, mastered.moderator), mastered.newest
    ours, theirs, masters = [names(await person.suggestions("casualty", "unit")) for person in people]
    assert masters == ours | theirs
    ours, theirs, masters = [names((await person.tap("Losses", on=result)).labels) for person in people]
    assert masters == ours | theirs


async def test_a_master_is_in_no_standings_and_their_dice_are_nobodys_luck(mastered):
    master = mastered.moderator
    await take_a_test(master)
    await master.slash("roll", dice="40d6")
    assert [sum(player.d6) for player in (await mastered.game()).players.values()] == [0, 0]
    await master.tap("Victory for Bob", "End game", on=await master.slash("game end"))
    assert "D6" not in master.followups[0]
    standings = await master.slash("campaign standings")
    assert ("Alice" in standings, "Bob" in standings, "Mod" in standings) == (True, True, False)


async def test_a_master_cannot_play_out_a_result_for_someone_who_never_came(club):
    master = club.moderator
    await master.slash("game start", player=club.alice.actor, opponent=club.bob.actor)
    await club.alice.slash("army load", name="Sisters of Battle")
    await master.slash("army load", name="Heretics", side="theirs")
    assert "does not count" in await master.tap("End game", on=await master.slash("game end", winner="mine"))
    assert "No game" in await master.slash("campaign standings")


async def test_a_moderator_who_arrives_can_type_a_note_or_a_correction_at_once(sisters):
    assert "as game master" in await sisters.moderator.slash("log note", text="Rain")
    assert "as game master" in await sisters.moderator.tap("Next phase")


async def test_a_watching_moderators_stray_tap_or_roll_changes_nothing(sisters):
    moderator, result, before = sisters.moderator, sisters.newest, await sisters.game()
    await moderator.slash("roll", dice="d20")
    offer = await moderator.tap("Next phase", on=result)
    assert offer.private and await sisters.game() == before
    first, second = await moderator.double_tap("Be the game master", on=offer)
    assert "Mod is a master of this game" in first and "already" in second
    assert "Alice's Shooting" in await moderator.tap("Next phase")


async def test_a_moderator_who_plays_has_no_power_over_the_opponent_even_after_leaving(club):
    moderator = club.moderator
    await club.alice.slash("game start", opponent=moderator.actor)
    await club.alice.slash("army load", name="Sisters of Battle")
    await moderator.slash("game join")
    assert "other side's piece" in await moderator.slash("casualty", unit="Agna")
    assert await moderator.suggestions("casualty", "unit") == []
    await moderator.slash("game leave")
    assert "not playing" in await moderator.slash("casualty", unit="Agna")


async def test_a_master_undoes_alone_unless_dice_were_shown(mastered):
    master = mastered.moderator
    await mastered.alice.slash("casualty", unit="Agna")
    assert "Mod takes back" in await master.tap("Undo")
    for roller in (mastered.alice, master):
        await take_a_test(roller)
        request = await master.tap("Undo")
        assert request.pinged == [mastered.bob.id]
        for impostor in (master, mastered.alice):
            assert "not yours" in await impostor.tap("Agree", on=request)
        undone = await mastered.bob.tap("Agree", on=request)
        assert ("Mod takes back" in undone, "as game master" in undone) == (True, True)


async def test_a_player_needs_the_opponent_to_undo_a_masters_ruling(mastered):
    await mastered.moderator.slash("casualty", unit="Agna")
    assert (await mastered.alice.tap("Undo")).pinged == [mastered.bob.id]
    assert "Alice takes back" in await mastered.bob.tap("Agree")


async def test_a_master_fires_and_saves_for_both_sides_by_taps(club):
    master = club.moderator
    await master.slash("game start", player=club.alice.actor, opponent=club.bob.actor)
    await club.alice.slash("army add", list="10 Battle Sisters")
    await club.bob.slash("army add", list="10 Marines, like Space Marine")
    await master.slash("phase")
    await master.tap("Attack", "Battle Sisters", "Marines", "Fire within 12")
    saved = await master.tap("Roll saves")
    assert (saved.private, saved.text.count("as game master")) == (False, 2)


async def test_an_answer_that_a_moderator_gave_for_an_absent_player_can_be_undone(fleet):
    await fleet.alice.tap("Cast", "Blast", "Empire Barge")
    declined = await fleet.moderator.slash("resist", faith=0)
    assert ("for the absent player" in declined, "as game master" in declined) == (True, True)
    await fleet.bob.tap("Undo")
    assert "Bob takes back" in await fleet.alice.tap("Agree")


async def test_a_moderator_who_loses_the_permission_is_a_master_no_longer(mastered):
    channel = mastered.bot.get_channel(mastered.channel.id)
    await channel.set_permissions(discord.utils.get(channel.guild.roles, name="Moderators"), manage_messages=False)
    assert "not playing" in await mastered.moderator.slash("casualty", unit="Agna")


async def test_a_masters_roll_off_and_revealed_roll_are_marked_too(mastered):
    master = mastered.moderator
    assert "game master" in await master.tap("Reveal", on=await master.slash("roll", dice="d6", sealed=True))
    opened = await master.slash("rolloff")
    await mastered.alice.tap(opened.labels[0], on=opened)
    assert "game master" in await master.tap(opened.labels[1], on=opened)
