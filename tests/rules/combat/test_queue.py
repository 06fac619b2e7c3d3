"""Attacks wait in order, and what they owe is taken once. Typed dice go through the same stages."""

import pytest

from bot.rules.combat.figures import MissingFigures
from bot.rules.combat.state import Wait
from bot.rules.core.exchanges import Drop
from bot.rules.core.refusals import NeedsConsent, StillWaiting
from bot.rules.core.undo import Undo
from tests.rules.combat.battlefield import Battlefield, owed
from tests.rules.tabletop import ALICE, BOB, GUIDANCE, THEIRS, objected, refused


@pytest.fixture
def field():
    return Battlefield("20 Hordes; 5 Celestians", '10 Battle Sisters "Agna", veteran, priest; Canoness; Beast')


def wound(field, count, save="no save", **how):
    return field.type(f"{count} 1+ 1+ {save}", **how)


def test_each_stage_is_its_own_sides(field):
    field.type("4 3+ 4+ 3+", 2, 3, 4, 6, unit="Celestians")
    with refused("The attacker"):
        field.roll_on(by=BOB)
    assert owed(field.roll_on(3, 4, 6)) == 2
    with refused("The defender"):
        field.save(by=ALICE)
    assert (field.save(2, 3).wait, field.size("Agna")) == (None, 10)


def test_a_second_attack_leaves_the_first_waiting_and_they_are_answered_in_any_order(field):
    first, second = wound(field, 1), wound(field, 2)
    assert field.state.waiting == [first, second]
    field.save(attack=second)
    field.save(attack=first)
    assert field.size("Agna") == 8
    with refused("stage of the attack is over"):
        field.save(attack=first, by=BOB)


def test_leaving_the_phase_asks_first_and_the_wounds_are_still_owed(field):
    wound(field, 3)
    with pytest.raises(StillWaiting):
        field.next_phase()
    field.next_phase(keep_waiting=True)
    with objected("unfinished"):
        wound(field, 1, unit="Agna", target="Hordes")
    field.save()
    assert field.size("Agna") == 8


@pytest.mark.parametrize(("asker", "other"), [(ALICE, BOB), (BOB, ALICE)])
def test_dropping_rolled_dice_takes_the_other_sides_tap(field, asker, other):
    attack = wound(field, 3)
    with pytest.raises(NeedsConsent):
        field.do(Drop(attack.id), asker)
    field.do(Drop(attack.id), asker, agreed_by=other)
    assert field.state.waiting == []


def test_losses_cannot_be_recorded_by_hand_too_or_dodged_by_leaving(field):
    field.join("Canoness", "Agna")
    wound(field, 13)
    with objected("unfinished"):
        field.slay("Agna", 3)
    with refused("Finish or drop"):
        field.remove("Agna")
    field.leave("Canoness")
    field.save()
    assert field["Canoness"].wounds == 2


def test_an_attack_on_a_unit_that_has_since_been_destroyed_waits_no_longer(field):
    first, _ = wound(field, 15), wound(field, 2)
    field.save(attack=first)
    assert "No model is left to take the last 3 wounds" in field.told
    assert (field.state.waiting, field["Agna Priest"].on_table) == ([], False)


def test_wounds_aimed_at_a_veteran_go_on_to_her_squad(field):
    wound(field, 3, target="Agna Veteran")
    field.save()
    assert (field["Agna Veteran"].on_table, field.size("Agna")) == (False, 8)


def test_one_typed_wound_does_not_slay_a_canoness(field):
    wound(field, 1, target="Canoness")
    field.save()
    assert (field["Canoness"].wounds, field.pool(THEIRS)) == (2, 3)


def test_a_lone_model_with_no_wounds_listed_is_asked_for_them(field):
    wound(field, 1, target="Beast")
    with pytest.raises(MissingFigures):
        field.save()


@pytest.mark.parametrize(("save", "told"), [("", "on 3+ armour"), ("5+", "on 5+ armour"), ("no save", "no save")])
def test_dice_with_no_save_use_the_one_that_the_bot_knows(field, save, told):
    wound(field, 2, save)
    field.save()
    assert told in field.told


def test_the_saves_after_guidance_add_up(field):
    field.type("3 2+ 2+", 6, 6, 6, unit="Celestians")
    field.attempt("Celestians", GUIDANCE, (1, 1), move_to=1, keep_waiting=True)
    field.roll_on(6, 6, 4)
    field.save(3, 5, 4, cover=5)
    assert "1 to save on 3+ armour, 0 unsaved" in field.told
    assert "the 6s: 2 to save on 5+ cover, 1 unsaved" in field.told


def test_undoing_the_saves_brings_the_models_back_and_the_attack_waits_again(field):
    wound(field, 3, "6+")
    field.save()
    field.do(Undo(), BOB, agreed_by=ALICE)
    assert (field.size("Agna"), field.attack.wait, owed(field.attack)) == (11, Wait.SAVES, 3)
