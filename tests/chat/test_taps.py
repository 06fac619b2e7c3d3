"""The budget of taps, a test for each row."""

import pytest

from bot.rules.core.profiles import Phase


async def test_the_pool_and_the_active_acts_take_no_tap(sisters):
    await sisters.alice.slash("act", unit="Agna", act="light", dice="6 6")
    for newest in (await sisters.bob.slash("roll", dice="d6"), await sisters.bob.slash("phase"), sisters.board):
        assert "Light of the Emperor" in newest
        assert "Alice 5" in newest or "5 Faith Points" in newest


async def test_a_roll_off_and_a_request_show_the_pool_too(sisters):
    await sisters.alice.slash("rolloff")
    await sisters.bob.tap("Join")
    for newest in (await sisters.alice.tap("Roll"), await sisters.alice.tap("Undo")):
        assert "Faith Points: Alice 6" in newest


async def test_a_test_of_faith_takes_3(sisters):
    result = await sisters.alice.tap("Act", "Seraphim", "Light of the Emperor · 42%")
    assert ("Test of Faith" in result, result.private, sisters.alice.taps) == (True, False, 3)


async def test_correcting_the_size_takes_2_more(sisters):
    result = await sisters.alice.tap("Act", "Seraphim", "Change size", "2", "Light of the Emperor · 100%")
    assert ("size 8 → 2" in result, "passed" in result, sisters.alice.taps) == (True, True, 5)


async def test_a_test_when_nobody_moved_the_phase_on_takes_4(sisters):
    result = await sisters.alice.tap("Act", "Agna", "Hand of the Emperor", "Move to Assault and test")
    assert ("Test of Faith" in result, sisters.alice.taps) == (True, 4)
    assert (await sisters.game()).table.phase is Phase.ASSAULT


@pytest.mark.parametrize(
    ("choice", "words"), [("19", "size 1"), ("Destroyed", "Destroyed: Cultists"), ("Fled", "fled the table")]
)
async def test_losses_take_3(sisters, choice, words):
    assert words in await sisters.bob.tap("Losses", "Cultists", choice)
    assert sisters.bob.taps == 3


async def test_a_slain_character_takes_3(sisters):
    assert "Martyrdom" in await sisters.alice.tap("Losses", "Agna", "Veteran slain")


async def test_next_phase_undo_and_agreeing_take_1_each(sisters):
    alice, bob = sisters.alice, sisters.bob
    assert "Shooting" in await alice.tap("Next phase")
    assert "Undone" in await alice.tap("Undo")
    assert (await alice.tap("Undo")).pinged == [bob.id]
    assert "Undone" in await bob.tap("Agree")
    assert (alice.taps, bob.taps) == (3, 1)


async def test_each_stage_of_an_attack_and_rolling_again_take_1(sisters):
    alice, bob = sisters.alice, sisters.bob
    await alice.slash("attack", unit="Agna", dice="200 2+ 2+ 6+", target="Cultists")
    await alice.tap("to wound")
    assert "Destroyed" in await bob.tap("Roll saves")
    await alice.slash("r", dice="2d6")
    assert "Bob" in await bob.tap("Again")
    assert (alice.taps, bob.taps) == (1, 2)


async def test_a_known_power_takes_3_or_4_out_of_its_phase(fleet):
    assert "cast Blast" in await fleet.alice.tap("Cast", "Blast", "Empire Barge")
    await fleet.bob.tap("Decline")
    await fleet.bob.tap("Next phase")
    assert "cast Blast" in await fleet.alice.tap("Cast", "Blast", "Escort", "Move to the enemy's Shooting and cast")
    assert fleet.alice.taps == 3 + 4


async def test_resisting_takes_1_and_each_amount_shows_its_chance(fleet):
    asked = await fleet.alice.tap("Cast", "Blast", "Empire Barge")
    assert asked.labels[:4] == ["Resist 1 · 42%", "Resist 2 · 58%", "Resist 3 · 72%", "Decline"]
    assert "tried to resist Blast with 2 Faith" in await fleet.bob.tap("Resist 2")
    assert fleet.bob.taps == 1


async def test_destiny_and_conceding_take_1_each_days_and_restarts_later(fleet):
    alice, bob = fleet.alice, fleet.bob
    await alice.slash("cast", caster="Horror", power="Blast", target="Barge")
    await bob.slash("resist", faith=2, dice="4 5")
    await fleet.restart()
    await fleet.env.advance_time(3 * 24 * 3600)
    assert (await bob.tap("Spend 1 Destiny")).pinged == [alice.id]
    await fleet.restart()
    assert "negated" in await alice.tap("Let it stand")
    assert (alice.taps, bob.taps) == (1, 1)


async def test_a_saved_army_is_on_the_table_2_taps_from_the_start(sisters):
    alice, thread = sisters.alice, await sisters.thread("second battle")
    await alice.slash("army save", name="My: order")
    await alice.slash("game start", channel=thread)
    assert "Faith Points 0 → 6" in await alice.tap("Muster", "My: order")
    assert alice.taps == 2


@pytest.mark.parametrize(
    ("taps", "words"),
    [
        (["Muster", "Sisters of Battle", "Act", "Seraphim", "Light"], "Test of Faith"),
        (
            ["Muster", "Eldritch Host", "Muster", "Empire Fleet", "Cast", "Dread", "Empire Barge", "Resist 1"],
            "tried to resist",
        ),
    ],
)
async def test_help_takes_a_newcomer_to_a_first_roll_with_no_typing(club, taps, words):
    guide = await club.alice.slash("help")
    assert words in await club.alice.tap("Start a game", *taps, on=guide)
    assert all(tap in guide for tap in taps if tap not in ("Seraphim", "Light", "Resist 1"))
