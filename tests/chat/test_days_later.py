"""What a browser cannot try: restarts in the middle of play, long silences, and the people who are not playing."""

import pytest

HOUR = 3600


async def cast(fleet):
    return await fleet.alice.slash("cast", caster="Horror", power="Blast", target="Barge")


async def test_an_attack_is_finished_by_its_buttons_with_a_restart_and_days_before_each_tap(sisters):
    async def days_pass():
        await sisters.restart()
        await sisters.env.advance_time(72 * HOUR)

    panel = await sisters.alice.tap("Attack", "Agna", "Apostate Cardinal")
    await days_pass()
    await sisters.alice.tap("Fire within 12", on=panel)
    await days_pass()
    await sisters.alice.tap("to wound")
    await days_pass()
    result = await sisters.bob.tap("Roll saves")
    assert all(stage in result for stage in ("to hit", "to wound", "to save"))
    assert (await sisters.game()).table.waiting == []


async def test_the_waiting_player_may_decline_for_the_other_only_after_48_hours(fleet):
    await cast(fleet)
    await fleet.env.advance_time(47 * HOUR)
    assert "48 hours" in await fleet.alice.tap("Decline")
    assert "Decline" not in (await fleet.alice.tap("More…")).labels
    await fleet.env.advance_time(2 * HOUR)
    await fleet.restart()
    assert "other side's" in await fleet.alice.tap("Resist 1")
    assert "answered for the absent player" in await fleet.alice.tap("More…", "Decline")


async def test_a_moderator_declines_for_an_absent_player_at_once(fleet):
    await cast(fleet)
    result = await fleet.moderator.slash("resist", faith=0)
    assert (result.private, "Blast takes effect" in result) == (False, True)


@pytest.mark.parametrize("label", ["Decline", "Resist 1"])
async def test_a_third_player_cannot_answer_however_long_it_waits(fleet, label):
    await cast(fleet)
    await fleet.env.advance_time(100 * HOUR)
    assert "not playing" in await fleet.carol.tap(label)


async def test_a_third_player_who_joins_a_side_in_mid_roll_answers_for_it(fleet):
    await cast(fleet)
    await fleet.carol.slash("game join")
    await fleet.bob.tap("Agree")
    assert "tried to resist Blast" in await fleet.carol.tap("Resist 2")
