"""What each screen says, and what it leaves out."""

import re

import pytest

from bot.dice.cup import hash_of_seed
from tests.chat.club import Seen
from tests.rules.tabletop import SEED


def acts_on(panel):
    return [label for label in panel.labels if "%" in label]


async def test_each_act_is_a_line_with_its_effect_need_and_chance(sisters):
    panel = await sisters.alice.tap("Act", "Seraphim")
    assert "A test costs 1 Faith Point" in panel
    assert "Light of the Emperor: Fearless for a turn, and regroups. Needs 8 or more (42%)." in panel
    assert "The Passion: +2 Initiative.\nFor either Assault phase. Needs 8 or more (42%)." in panel
    assert acts_on(panel) == ["Light of the Emperor · 42%"]


async def test_an_act_that_is_barred_says_why(sisters):
    await sisters.alice.tap("Act", "Seraphim", "Light")
    assert "Tried in this phase." in await sisters.alice.tap("Act", "Seraphim")
    assert "Cannot pass." in await sisters.alice.tap("Act", "Celestians", "Change size", "1")


async def test_a_spent_simulacrum_is_not_offered(sisters):
    await sisters.alice.tap("Act", "Agna", "Use Simulacrum", "Light")
    await sisters.alice.tap("Next phase")
    assert "Use Simulacrum" not in (await sisters.alice.tap("Act", "Agna")).labels


async def test_an_empty_pool_offers_only_litanies(sisters):
    await sisters.alice.slash("adjust", what="faith_points", by=-6, reason="spent")
    assert (await sisters.alice.tap("Act")).labels == ["Canoness · Ld 10"]
    assert "no point spent" in await sisters.alice.tap("Act", "Canoness", "Light")
    panel = await sisters.alice.tap("Act")
    assert (panel.labels, "the pool is empty" in panel) == ([], True)


async def test_a_power_that_cannot_be_paid_for_is_not_offered(fleet):
    await fleet.alice.slash("adjust", what="affinity", by=-3, reason="drained", unit="Horror")
    panel = await fleet.alice.tap("Cast")
    assert (panel.labels, "Blast costs 2 Affinity, with 1 left" in panel) == (["Void Seer: Dread (1)"], True)


async def test_a_character_who_stops_acts_is_named_before_and_after_joining(sisters):
    alice = sisters.alice
    await alice.slash("army add", list="Inquisitor")
    joined = await alice.tap("Board", "Characters", "Inquisitor", "Agna · 11 → 12, stops its Acts")
    assert "Agna: size 11 → 12" in joined and "stops the Acts of Agna" in joined
    panel = await alice.tap("Act", "Agna · not Faithful")
    assert panel.labels == ["Overrule…", "Back"]
    assert "Overruled" in await alice.tap("Overrule…", "Light", "Overrule", on=panel)
    left = await alice.tap("Board", "Characters", "Inquisitor", "Leave the unit · 12 → 11")
    assert "Agna can attempt Acts now" in left


async def test_losses_say_what_becomes_of_a_joined_character(sisters):
    await sisters.alice.slash("unit join", character="Canoness", unit="Agna")
    assert "Destroyed leaves Canoness on the table. Fled takes everyone." in await sisters.alice.tap("Losses", "Agna")


async def test_a_veteran_slain_while_the_phase_is_behind_leaves_a_last_phase_of_faith(sisters):
    await sisters.alice.tap("Losses", "Agna", "Veteran slain")
    result = await sisters.alice.tap("Act", "Agna", "Hand", "Move to Assault and test")
    assert "counts as slain in this phase" in result and "Overruled" not in result


async def test_a_phase_is_said_once_with_whose_it_is_and_a_long_skip_is_named(sisters):
    began = await sisters.bob.tap("Next phase")
    assert (began.title, began.text.count("Shooting")) == ("⏩ Alice's Shooting, turn 1", 1)
    assert "skipped 4 phases" in await sisters.alice.slash("phase", to="movement", side="mine")


async def test_moving_on_says_when_the_phase_is_the_enemys(fleet):
    await fleet.alice.slash("phase", to="movement")
    asked = await fleet.alice.tap("Cast", "Blast", "Escort")
    assert asked.labels[0] == "Move to the enemy's Shooting and cast"


async def test_ending_opens_on_no_result_and_every_result_is_confirmed_by_name(sisters):
    choice = await sisters.alice.slash("game end")
    assert choice.labels == ["Victory for Alice", "Victory for Bob", "A draw", "Abandon, with no result"]
    confirm = await sisters.alice.tap("Abandon", on=choice)
    assert (confirm.private, confirm.labels[0]) == (True, "End game: Abandon, with no result")


async def test_an_opposed_roll_shows_the_heroes_points_and_explains_a_tie(fleet):
    asked = await fleet.alice.slash("cast", caster="Horror", power="Blast", target="Barge")
    assert "**Empire Barge: Faith 3, Destiny 1**" in asked.markdown and len(asked.labels) == 7
    tied = await fleet.bob.slash("resist", faith=2, dice="4 5")
    assert "A tie goes to the caster" in tied and "Let it stand" in tied.labels


async def test_muster_stays_until_both_sides_have_an_army(club):
    await club.alice.slash("game start", opponent=club.bob.actor)
    await club.alice.slash("army load", name="Heretics")
    assert "Muster" in (await club.alice.tap("Next phase")).labels


async def test_the_pool_is_in_bold_and_the_hash_in_small_print(club):
    opening = await club.alice.slash("game start")
    assert re.search(rf"^-# .*{hash_of_seed(SEED)}$", opening.markdown, re.MULTILINE)
    assert "\n**Faith Points: Alice 6**\n" in (await club.alice.slash("army load", name="Sisters of Battle")).markdown


@pytest.mark.parametrize("attack_waits", [False, True])
async def test_a_plain_roll_has_five_buttons_at_most_and_the_rest_is_a_tap_away(sisters, attack_waits):
    if attack_waits:
        await sisters.alice.slash("attack", unit="Agna", dice="9 2+ 2+ 6+", target="Cultists")
    assert len((await sisters.alice.slash("r", dice="d6")).labels) <= 5
    rest = await sisters.alice.tap("More…")
    assert {"Attack", "Act (Alice)", "Losses", "Next phase", "Undo", "Board"} <= set(rest.labels)
    assert "Act (Alice)" not in (await sisters.bob.tap("More…")).labels


def shown_to(person):
    return {message.id: Seen(message) for message in person.club.channel.history(viewer=person.actor)}


async def test_a_used_panel_goes_and_used_help_keeps_only_its_words(sisters):
    alice = sisters.alice
    panel = await alice.tap("Losses", "Agna")
    assert panel.message.id in shown_to(alice)
    await alice.tap("2", on=panel)
    assert panel.message.id not in shown_to(alice)

    refusal = await alice.slash("act", unit="Celestians", act="hand", models=1)
    await alice.tap("Overrule", on=refusal)
    used = shown_to(alice)[refusal.message.id]
    assert (used.text, used.labels) == (refusal.text, [])


async def test_a_command_is_a_mention_unless_a_player_typed_it(club):
    assert re.search(r"</game start:\d+> opens one, and </help:\d+>", (await club.alice.slash("undo")).markdown)
    assert "</" not in (await club.alice.slash("roll", dice="d6 # then /undo it")).markdown
    assert "</" not in (await club.alice.slash("game start", name="Try /undo now")).markdown
