"""Who gets a result, and how requests for consent end."""

import pytest

from tests.chat.club import Seen


@pytest.fixture
async def invited(club):
    club.opening = await club.alice.slash("game start", opponent=club.bob.actor, name="Ambush", table_dice=True)
    return club


async def record_of(person, player):
    return await person.slash("stats", player=player.actor)


async def end_as_winner(person, *taps):
    return await person.tap(*taps, on=await person.slash("game end", winner="mine"))


async def test_naming_an_opponent_invites_them_with_a_ping(invited):
    assert (invited.opening.pinged, "Bob is invited" in invited.opening) == ([invited.bob.id], True)
    assert (await invited.carol.tap("Decline the game")).private
    assert "Bob takes side 2" in await invited.bob.tap("Accept")
    assert (await invited.game()).invited == []


async def test_rolls_and_notes_are_not_play_so_leaving_after_them_is_no_defeat(invited):
    alice, bob = invited.alice, invited.bob
    for command, options in (("roll", {"dice": "d20"}), ("log note", {"text": "Hello"}), ("game leave", {})):
        await bob.slash(command, **options)
    confirm = await alice.slash("game end", winner="mine")
    result = await alice.tap("End game", on=confirm)
    (recap,) = alice.followups
    chronicle = (await (await alice.slash("campaign chronicle")).file()).decode()
    assert all("It does not count" in shown for shown in (confirm, result, recap, chronicle))
    assert "0 played" in await record_of(alice, bob)


async def test_a_result_asks_an_opponent_who_has_not_moved_and_their_tap_makes_it_count(invited):
    assert (await end_as_winner(invited.alice, "End game")).pinged == [invited.bob.id]
    assert "does not count" not in await invited.bob.tap("Agree")
    assert "0 won, 0 drawn, 1 lost" in await record_of(invited.alice, invited.bob)


@pytest.mark.parametrize("taps", [["Close it alone"], ["End game", "Close it alone"]])
async def test_a_starter_whose_opponent_never_came_closes_the_game_alone_and_uncounted(invited, taps):
    assert "It does not count" in await end_as_winner(invited.alice, *taps)
    assert "0 played" in await record_of(invited.alice, invited.alice)
    assert not [message for message in invited.channel.history() if "Waiting" in Seen(message)]


async def test_closing_alone_is_out_of_date_once_the_opponent_has_come(invited):
    confirm = await invited.alice.slash("game end", winner="mine")
    await invited.bob.tap("Accept", on=invited.opening)
    assert "out of date" in await invited.alice.tap("Close it alone", on=confirm)


async def test_a_moderator_corrects_and_voids_an_earlier_game_and_its_recap_follows(invited):
    alice, bob, moderator = invited.alice, invited.bob, invited.moderator
    await end_as_winner(alice, "End game")
    await bob.tap("Agree")
    await alice.slash("game start", name="The next")
    assert (await alice.slash("game end", game="Ambush")).labels == []

    await moderator.tap("Victory for Bob", "Correct result", on=await moderator.slash("game end", game="Ambush"))
    assert [(recap.title, "Victory for Bob" in recap) for recap in moderator.followups] == [
        ("📜 Recap, corrected", True)
    ]
    assert "1 won" in await record_of(alice, bob)
    await moderator.tap("Void it", "Correct result", on=await moderator.slash("game end", game="Ambush"))
    assert "0 played" in await record_of(alice, bob)
    assert "Shooting" in await alice.slash("phase")


async def test_an_agreed_request_becomes_its_result(sisters):
    request = await sisters.alice.tap("Undo")
    await sisters.bob.tap("Agree")
    now = sisters.now(request)
    assert ("Waiting" in now, "Bob agreed" in now, "Refuse" in now.labels) == (False, True, False)


async def test_two_taps_on_undo_post_one_request_even_across_a_restart(sisters):
    latest = sisters.newest
    assert not (await sisters.alice.tap("Undo", on=latest)).private
    await sisters.restart()
    again = await sisters.alice.tap("Undo", on=latest)
    assert again.private and "asked already" in again
    request = sisters.newest
    await sisters.alice.tap("Withdraw it", on=again)
    assert "has been answered" in await sisters.bob.tap("Agree", on=request)


async def test_a_lapsed_offer_stays_lapsed_after_an_undo(sisters):
    offer = await sisters.alice.tap("A draw", "End game", on=await sisters.alice.slash("game end"))
    await sisters.alice.slash("casualty", unit="Agna")
    await sisters.alice.slash("undo")
    assert "lapsed" in await sisters.bob.tap("Agree", on=offer)
    assert (await sisters.game()).result is None


async def test_each_die_of_an_opposed_roll_is_its_own_players(fleet):
    await fleet.alice.slash("cast", caster="Horror", power="Blast", target="Escort")
    await fleet.bob.slash("resist", faith=1)
    resisters, casters = (await fleet.alice.export())["entries"][-1]["events"][0]["roll"]["faces"]
    assert resisters != casters
    counts = [player.d6 for player in (await fleet.game()).players.values()]
    assert counts == [tuple(int(face == rolled) for face in range(1, 7)) for rolled in (casters, resisters)]


async def test_saves_are_the_defenders_dice_whoever_taps(sisters):
    await sisters.alice.tap("From now on", on=await sisters.alice.tap("Board", "Saves by post"))
    await sisters.bob.slash("attack", unit="Cultists", dice="9 1+ 1+", target="Agna")
    assert [sum(player.d6) for player in (await sisters.game()).players.values()] == [9, 18]
    await sisters.bob.tap("End game", on=await sisters.bob.slash("game end", winner="theirs"))
    assert "Alice\n- Average of 9 D6" in sisters.bob.followups[0]
    assert "9 D6" in await record_of(sisters.bob, sisters.alice)


@pytest.mark.parametrize(
    ("player", "path"), [("alice", ["Cast", "Dread", "No target"]), ("bob", ["Cast", "Rally", "Overrule"])]
)
async def test_a_double_tap_casts_or_invokes_once(fleet, player, path):
    person = getattr(fleet, player)
    panel = await person.tap(*path[:-1])
    first, second = await person.double_tap(path[-1], on=panel)
    assert not first.private and "out of date" in second


async def test_the_log_heads_the_first_turn_with_whoever_got_it(sisters):
    await sisters.bob.tap("First turn: Bob")
    assert "Turn 1 · Alice" not in await sisters.bob.slash("log show")
    assert b"Turn 1: Alice" not in await (await sisters.bob.slash("log export")).file()


async def test_the_report_lists_the_armies_as_they_were_corrected(sisters):
    await sisters.alice.slash("unit remove", unit="Seraphim")
    await sisters.alice.slash("unit edit", unit="Canoness", name="Ysolde", traits="no litanies")
    report = (await (await sisters.alice.slash("log export")).file()).decode()
    armies = report.partition("## The armies")[2].partition("\n## ")[0]
    assert [name in armies for name in ("Ysolde", "Canoness", "Seraphim", "Litanies")] == [True, False, False, False]


async def test_the_log_names_the_winner_of_a_roll_off(sisters):
    await sisters.alice.slash("rolloff")
    await sisters.bob.tap("Join")
    winner = "Alice" if "Alice wins" in await sisters.alice.tap("Roll") else "Bob"
    assert f"The winner is {winner}" in await sisters.alice.slash("log show")


async def test_the_board_does_not_say_that_a_power_that_took_effect_is_resisted(fleet):
    await fleet.alice.slash("cast", caster="Horror", power="Blast", target="Escort")
    await fleet.bob.slash("resist", faith=1, dice="1 6")
    assert "Latest\n- Blast takes effect" in fleet.board


async def test_one_player_cannot_use_up_the_others_dice(sisters, monkeypatch):
    monkeypatch.setattr("bot.rules.rulebook.MAX_DICE", 100)
    await sisters.alice.slash("roll", dice="100d6")
    assert "full" in await sisters.alice.slash("roll", dice="d6")
    assert not (await sisters.bob.slash("roll", dice="60d6")).private
    assert "leaves the game" in await sisters.bob.slash("game leave")
