"""Attacks by taps: their panels, their budgets of taps, and their one message."""

import pytest

from bot.chat.combat.attack_panel import ActFirst
from bot.chat.transport.button_ids import ButtonId
from bot.rules.combat.changes import MAX_WRITTEN
from bot.rules.faith.acts import Act
from tests.chat.club import Seen

MARINES = "10 Marines, like Space Marine"


@pytest.fixture
async def field(club):
    await club.alice.slash("game start", opponent=club.bob.actor, table_dice=True)
    await club.alice.slash("army add", list='12 Battle Sisters "Agna", veteran; 10 Battle Sisters "Berenike"; Canoness')
    await club.bob.slash("army add", list=f"{MARINES}; 40 Cultists, like Cultist, flamer; Rhino; 20 Hordes")
    return club


def attack_messages(club):
    public = [Seen(message) for message in club.channel.history() if not message.flags.ephemeral]
    return [seen for seen in public if "to hit on" in seen]


async def test_the_panel_lists_each_weapon_with_its_needs_and_average_and_a_fire_button_for_each_range(field):
    panel = await field.alice.tap("Attack", "Agna", "Marines")
    assert "12 × Boltgun: 24 shots, hit 3+, S4 wounds on 4+, 3+ armour save\nAverage 2.67 unsaved wounds" in panel
    assert [label for label in panel.labels if "Fire" in label] == ["Fire within 24″ · 1.33", "Fire within 12″ · 2.67"]
    assert (await field.alice.slash("attack", unit="Agna", target="Marines")).text == panel.text


async def test_the_panel_offers_only_the_acts_that_would_help_with_their_chances_and_averages(field):
    panel = await field.alice.tap("Attack", "Agna", "Marines")
    assert "Divine Guidance (97%): average 4.44" in panel
    assert "Hand of the Emperor (97%): average 2.78, but strikes at I1" in panel
    assert "The Passion (3%): strikes sooner, at I5" in panel
    assert "Spirit" not in panel and "🙏" not in await field.alice.tap("Attack", "Berenike", "Marines")


async def test_an_act_from_the_panel_leads_back_to_it_with_the_new_numbers(field):
    await field.alice.tap("Attack", "Agna", "Marines", "Hand of the Emperor · 97% (in Assault)")
    (panel,) = field.alice.followups
    assert panel.private and "S5 with Hand of the Emperor wounds on 3+" in panel


async def test_changes_outlast_an_act_and_the_panel_that_came_back_is_cleared_away(field):
    alice = field.alice
    await alice.tap("Attack", "Agna", "Marines", "Change", "All your weapons", "Reroll misses", "Hand of")
    (panel,) = alice.followups
    assert "Changed by Alice: rerolls misses" in await alice.tap("Fight", on=panel)
    assert field.now(panel) is None


async def test_a_volley_takes_4_taps_and_its_saves_1_in_one_message_and_morale_1_more(field):
    alice, bob = field.alice, field.bob
    await bob.slash("casualty", unit="Cultists", models=25)
    fired = await alice.tap("Attack", "Berenike", "Cultists", "Fire within 12")
    assert ("wounds" in fired, fired.pinged, alice.taps) == (True, [], 4)
    assert "Morale is due" in await bob.tap("Roll saves")
    assert "Morale for Cultists" in await bob.tap("Morale")
    (message,) = attack_messages(field)
    assert (message.message.id, "Morale for" in message, "⏳" in message, bob.taps) == (
        fired.message.id,
        True,
        False,
        2,
    )


async def test_guidance_takes_2_more_taps_in_the_same_message(field):
    result = await field.alice.tap("Attack", "Agna", "Marines", "Fire within 12", "Divine Guidance", "to wound")
    assert (field.alice.taps, len(attack_messages(field))) == (6, 1)
    assert "passed Divine Guidance" in result and "no armour save against" in result


async def test_a_template_takes_1_more_tap(field):
    assert "Flamer: 3 hits" in await field.bob.tap("Attack", "Cultists", "Berenike", "Fire within 8", "3")
    assert not [label for label in field.newest.labels if "cover" in label]  # their armour is better


async def test_saving_in_cover_takes_1_tap(field):
    await field.alice.tap("Attack", "Berenike", "Cultists", "Fire within 12")
    assert "to save on 4+ cover" in await field.bob.tap("In 4+ cover")


async def test_an_assault_with_its_morale_check_takes_at_most_9_taps(field):
    await field.bob.tap("Attack", "Cultists", "Agna", "Fight")
    while waiting := (await field.game()).table.waiting:
        await (field.alice, field.bob)[waiting[0].awaited].tap(field.newest.labels[0])
    assert "The assault goes to" in field.newest and "Morale for" in field.newest
    assert (field.alice.taps + field.bob.taps <= 9, len(attack_messages(field))) == (True, 1)


async def test_a_double_tap_on_fire_fires_once(field):
    panel = await field.alice.tap("Attack", "Berenike", "Marines")
    _, second = await field.alice.double_tap("Fire", on=panel)
    assert "out of date" in second


async def test_a_whole_army_fires_and_is_answered_the_next_day_after_a_restart(field):
    alice, bob = field.alice, field.bob
    await field.env.advance_time(3600)
    assert (await alice.tap("Attack", "Berenike", "Cultists", "Fire")).pinged == [bob.id]
    for _ in range(2):
        assert (await alice.tap("Attack", "Berenike", "Marines", "Fire within 12")).pinged == []
    assert field.board.text.count("⏳ Bob: roll saves") == field.newest.text.count("⏳ Bob: roll saves") == 3
    asked = await bob.tap("Next phase")
    assert asked.private and "still owed" in asked

    await field.restart()
    await field.env.advance_time(24 * 3600)
    while (await field.game()).table.waiting:
        assert not (await bob.tap(field.newest.labels[0])).private
    assert "⏳" not in field.board


async def test_an_attack_answered_from_a_later_message_is_still_shown_once(field):
    await field.alice.tap("Attack", "Berenike", "Marines", "Fire within 12")
    await field.alice.slash("log note", text="Smoke")
    saved = await field.bob.tap("Roll saves")
    assert [message.message.id for message in attack_messages(field)] == [saved.message.id]


async def test_a_defender_who_is_away_is_pinged_although_the_message_is_only_edited(field):
    await field.env.advance_time(3600)
    await field.alice.tap("Attack", "Agna", "Marines", "Fire within 12", "to wound")
    assert [message.pinged for message in field.alice.followups] == [[field.bob.id]]


async def test_dropping_an_attack_takes_the_other_sides_tap(field):
    await field.alice.tap("Attack", "Berenike", "Marines", "Fire within 12")
    assert "asks to drop the attack by Berenike" in await field.bob.tap("Next phase", "Drop")
    assert (await field.game()).table.waiting
    await field.alice.tap("Agree")
    assert not (await field.game()).table.waiting


async def test_a_missing_figure_is_asked_for_by_taps_once_and_said_in_public(field):
    given = await field.alice.tap("Attack", "Berenike", "Hordes", "3", "1", "5+")
    assert not given.private and "Alice gives Hordes: T3, W1, 5+ save" in given
    assert "Average 8.89" in field.alice.followups[0]
    assert "Average 8.89" in await field.alice.tap("Attack", "Berenike", "Hordes")


async def test_a_vehicles_armour_is_given_by_taps(field):
    given = await field.alice.tap("Attack", "Berenike", "Hordes", "A vehicle", "10", "12", "9", "Yes")
    assert "armour 10 12 9" in given
    assert "Armour 10 12 9, open-topped" in field.alice.followups[0]


async def test_in_ones_own_assault_phase_next_turns_shooting_is_a_tap_away(field):
    await field.alice.slash("phase", to="assault")
    panel = await field.alice.tap("Attack", "Agna", "Marines")
    assert "Boltgun" not in panel
    assert "Fire within 12″ · 2.67 (in your Shooting of turn 2)" in (await field.alice.tap("Fire…", on=panel)).labels
    assert "Boltgun" in await field.bob.tap("Attack", "Marines", "Agna")


async def test_the_panel_warns_of_a_second_round_in_one_phase_and_of_a_destroyed_weapon(field):
    await field.alice.tap("Attack", "Berenike", "Marines", "Fight")
    assert "already fought in this phase" in await field.bob.tap("Attack", "Marines", "Berenike")
    await field.bob.slash("unit mark", unit="Rhino", mark="weapon destroyed")
    assert "One of its weapons is destroyed" in await field.bob.tap("Attack", "Rhino", "Agna")


async def test_a_charged_unit_is_told_what_to_expect_with_each_act_and_with_none(field):
    waiting = await field.bob.tap("Attack", "Marines", "Agna", "Fight, charging")
    assert "With no Act, Agna can expect 0.6 wounds to 3.0" in waiting
    assert "strikes sooner, at I5. Likely 0.7 wounds to 2.7" in waiting


async def test_a_game_master_sets_either_sides_saves_to_be_rolled_at_once(field):
    panel = await field.moderator.tap("Board", "Saves by post")
    assert panel.labels == ["From now on, roll Alice's saves at once", "From now on, roll Bob's saves at once"]


async def test_a_volley_of_blasts_alone_shows_what_each_hit_does_and_no_average_of_nothing(field):
    await field.bob.slash("unit edit", unit="Rhino", traits="weapon Mortar s 4 range 48 heavy 1 blast")
    panel = await field.bob.tap("Attack", "Rhino", "Agna")
    assert ("0.22 for each hit" in panel, "Average 0.00" in panel) == (True, False)
    assert panel.labels[0] == "Fire within 48″ (in your Shooting)"


async def test_the_board_tells_an_attack_once_by_what_it_came_to(field):
    await field.bob.slash("attack", unit="Marines", dice="2 1+ 1+ no save", target="Agna")
    await field.alice.tap("Roll saves")
    assert "Latest\n- The attack by Marines on Agna: 2 unsaved wounds.\n- Bob mustered" in field.board


@pytest.mark.parametrize(
    ("traits", "likely_and_not"),
    [("t 4", ("Like Ork", "Like Rhino")), ("armour 13 11 10", ("Like Rhino", "Like Ork"))],
)
async def test_only_common_profiles_of_the_pieces_own_kind_are_offered(field, traits, likely_and_not):
    await field.bob.slash("unit edit", unit="Hordes", traits=traits)
    panel = await field.bob.tap("Attack", "Hordes", "Agna")
    assert [label in panel.labels for label in likely_and_not] == [True, False]


def test_an_acts_button_has_room_for_as_many_changes_as_an_attack_holds():
    changes = "*" * MAX_WRITTEN
    tap = ActFirst(400, 400, changes, 400, Act.PASSION, litanies=True, fingerprint="ffffffff")
    assert len(str(ButtonId(tap, 2**63))) <= 100


async def test_one_tap_gives_a_common_profile_with_its_weapons(field):
    await field.bob.tap("Attack", "Hordes", "Agna", "Like Ork")
    assert "20 × Slugga" in field.bob.followups[0]


async def test_a_gun_is_asked_for_too_and_may_be_none(field):
    await field.bob.tap("Attack", "Hordes", "Agna", "No gun")
    assert "Weapon Skill of Hordes" in field.bob.followups[0]


async def test_change_sets_a_number_and_the_panel_remembers_it(field):
    alice = field.alice
    panel = await alice.tap("Attack", "Berenike", "Marines", "Change", "Boltgun", "Models taking part", "3")
    panel = await alice.tap("Change", "All your weapons", "Reroll misses", on=panel)
    assert "Boltgun: 6 to hit on 3+ reroll misses" in await alice.tap("Fire within 12", on=panel)
    panel = await alice.tap("Attack", "Berenike", "Cultists")
    assert "3 × Boltgun: 6 shots, hit 3+ reroll misses" in panel
    assert "10 × Boltgun" in await alice.tap("Change", "Undo all changes", on=panel)


async def test_a_vehicle_shows_the_chance_to_destroy_it_by_facing_and_asks_what_hits_it(field):
    panel = await field.alice.tap("Attack", "Berenike", "Rhino")
    assert "S4 cannot harm armour 11\n0% to destroy it" in panel
    panel = await field.alice.tap("Rear armour", on=panel)
    assert "Fire within 12″ · 31%" in panel.labels
    assert "hits, with no roll" in await field.alice.tap("Fight", "with no roll", on=panel)


async def test_the_defender_moves_a_loss_in_public(field):
    await field.bob.slash("attack", unit="Marines", dice="2 1+ 1+ no save", target="Agna")
    await field.alice.tap("Roll saves")
    moved = await field.alice.tap("Move a loss", "Agna Veteran")
    assert "moves a wound to Agna Veteran" in moved and "Martyrdom" in moved


async def test_the_defender_is_offered_spirit_of_the_martyr_with_what_it_would_save(field):
    await field.bob.slash("phase", to="shooting", side="mine")
    waiting = await field.bob.slash("attack", unit="Marines", dice="3 1+ 1+ no save", target="Canoness")
    assert "Spirit of the Martyr (92%): average 3.00 → 1.00 unsaved wounds" in waiting


async def test_wounds_marks_and_victory_points_by_taps_reach_the_board_and_the_export(field):
    alice = field.alice
    await alice.tap("Losses", "Canoness", "2 Wounds")
    await alice.tap("Board", "Marks", "Canoness", "In reserve")
    await alice.slash("unit mark", unit="Canoness", mark="has the *relic*")
    await alice.tap("Board", "Score", "+2")
    await alice.slash("adjust", what="wounds", by=1, unit="Canoness", reason="Healed")
    await alice.slash("adjust", what="victory_points", by=500, reason="The shrine")
    assert "Canoness · W 2/3 · ⚑ in reserve · ⚑ has the *relic*" in field.board
    assert "Alice 502 · Bob 0" in field.board
    await alice.slash("unit unmark", unit="Canoness", mark="reserve")
    await alice.slash("casualty", unit="Canoness", wounds=1)
    side = (await alice.export())["state"]["sides"][0]
    assert (side["victory_points"], side["pieces"][-1]["wounds"], side["pieces"][-1]["marks"]) == (
        502,
        1,
        ["has the *relic*"],
    )


async def test_a_players_own_marks_are_erased_when_they_are_forgotten(field):
    for mark in ("pinned", "Zedekiah's banner"):
        await field.alice.slash("unit mark", unit="Agna", mark=mark)
    await field.alice.tap("Forget me", on=await field.alice.slash("privacy forget"))
    assert ("Zedekiah" in str(await field.bob.export()), "pinned" in field.board) == (False, True)


async def test_pinning_and_regrouping_are_taken_when_the_player_asks(field):
    panel = await field.bob.tap("Board", "Morale", "Cultists", "Ld -1")
    assert "Ld 7, -1 chosen, needs 6 or less" in await field.bob.tap("Pinning · 42%", on=panel)


async def test_a_common_roll_or_a_macro_takes_2_taps(field):
    await field.alice.slash("macro save", name="charge", dice="2d6+1")
    for label, shown in (
        ("D6", "1d6"),
        ("Higher of 2D6", "2d6kh1"),
        ("Scatter", "scatter"),
        ("charge", "2d6+1 # charge"),
    ):
        assert shown in await field.alice.tap("Dice", label)


async def test_a_power_shows_its_words_offers_its_dice_and_is_marked_while_it_lasts(fleet):
    result = await fleet.alice.tap("Cast", "Dread", "Thralls")
    assert "“The target cannot advance”" in result and "Thralls · size 10 · ⚑ Dread" in fleet.board
    assert "1d6 # Dread" in await fleet.alice.tap("Roll d6")
    assert "No longer Dread: Thralls" in await fleet.alice.slash("phase", to="movement")


async def fired_at_the_canoness(field):
    await field.bob.slash("phase", to="shooting", side="mine")
    await field.bob.slash("attack", unit="Marines", dice="2 1+ 1+ no save", target="Canoness")


async def test_a_defender_by_post_can_take_spirit_for_an_attack_of_an_earlier_turn(field):
    await field.alice.slash("unit edit", unit="Canoness", traits="litanies")
    await field.alice.slash("adjust", what="faith_points", by=-3, reason="So that the Litanies are used")
    await fired_at_the_canoness(field)
    for _ in range(2):
        await field.bob.tap("Next phase", "Move on, and keep it waiting")
    assert "For the Shooting phase in which the attack was made" in await field.alice.tap("Spirit of the Martyr")
    assert "Spirit of the Martyr" not in field.board.text.partition("Latest")[0]
    assert "3+ invulnerable, by Spirit of the Martyr" in await field.alice.tap("Roll saves")


async def test_an_act_of_a_later_phase_does_not_reach_back_to_an_attack_that_waits(field):
    await fired_at_the_canoness(field)
    await field.bob.tap("Next phase", "Move on, and keep it waiting")
    assert "passed" in await field.alice.slash("act", unit="Canoness", act="spirit", dice="1 1")
    assert "no save, 2 unsaved" in await field.alice.tap("Roll saves")


async def test_a_try_that_failed_stays_used_up_for_an_attack_that_waits(field):
    await fired_at_the_canoness(field)
    assert "failed" in await field.alice.slash("act", unit="Canoness", act="spirit", dice="6 6")
    await field.bob.tap("Next phase", "Move on, and keep it waiting")
    await field.alice.slash("act", unit="Canoness", act="hand", dice="1 1")
    assert not any("Spirit" in label for label in field.newest.labels)
