import pytest

from bot.rules.combat.morale import Check
from bot.rules.combat.moved_losses import MoveLoss
from bot.rules.combat.state import Wait
from bot.rules.core.marks import SetMark, State
from tests.rules.combat.battlefield import HUMAN, MARINE, Battlefield
from tests.rules.tabletop import ALICE, BOB, MOVEMENT, OURS, SHOOTING, THEIRS, objected, refused

GUNNER = f"Gunner, {MARINE}, weapon Gun s 9 ap 1 assault 1"


@pytest.fixture
def field():
    return Battlefield(GUNNER, f"8 Guard, {HUMAN}, lasguns; Officer, character, {MARINE}")


def shoot_one(field):
    field.fire(6, 6)
    return field.save().wait


def test_c13_morale_is_due_once_when_one_phases_shooting_takes_a_quarter(field):
    assert [shoot_one(field) for _ in range(3)] == [None, Wait.MORALE, None]


def test_c13_an_earlier_phases_losses_do_not_count(field):
    shoot_one(field)
    field.next_phase()
    assert shoot_one(field) is None


@pytest.mark.parametrize(("dice", "modifier", "passes"), [((4, 4), 0, True), ((4, 5), 0, False), ((1, 1), -9, True)])
def test_c13_it_passes_on_the_best_leadership_and_always_on_a_double_1(field, dice, modifier, passes):
    field.join("Officer", "Guard")
    field.check("Guard", *dice, 3, 4, modifier=modifier)
    assert (field.marks("Guard"), "Fall back 3 + 4 = 7″" in field.told) == (
        [] if passes else ["falling back"],
        not passes,
    )


@pytest.mark.parametrize(("edition", "lost", "need"), [(4, 4, 7), (4, 5, 6), (5, 5, 7)])
def test_c13_below_half_strength_is_1_worse_in_the_4th_edition(edition, lost, need):
    field = Battlefield(GUNNER, f"8 Guard, {HUMAN}", edition)
    field.slay("Guard", lost)
    field.check("Guard")
    assert f"needs {need} or less" in field.told


def test_c13_a_fearless_unit_passes_with_no_dice_and_no_tap():
    field = Battlefield(GUNNER, f"2 Zombies, {HUMAN}, fearless")
    assert shoot_one(field) is None
    assert "Fearless, so no dice" in field.told


def test_c13_pinning_and_regrouping_are_the_same_test(field):
    field.check("Guard", 6, 6, check=Check.PINNING)
    field.check("Guard", 6, 6)
    assert field.marks("Guard") == ["pinned", "falling back"]
    field.check("Guard", 3, 4, check=Check.REGROUP)
    assert field.marks("Guard") == ["pinned"]


def test_c14_pinned_ends_after_the_owners_next_turn_and_other_marks_stay(field):
    for text in ("Pinned", "carrying the relic"):
        field.do(SetMark(field["Guard"].id, text), BOB)
    field.go_to(SHOOTING, THEIRS)
    field.next_phase()
    assert field.marks("Guard") == ["pinned", "carrying the relic"]
    field.go_to(MOVEMENT, OURS)
    assert (field.marks("Guard"), "No longer pinned: Guard" in field.told) == (["carrying the relic"], True)


def test_c14_a_mark_warns_and_never_forbids(field):
    with refused("other side's piece"):
        field.do(SetMark(field["Gunner"].id, State.STUNNED), BOB)
    field.do(SetMark(field["Gunner"].id, State.STUNNED), ALICE)
    with objected("marked stunned"):
        field.fire()
    field.fire(overrule=True)
    assert "Overruled" in field.told


def test_c13_a_slain_veteran_still_counts_towards_the_strength_that_a_squad_began_with():
    field = Battlefield('11 Battle Sisters "Agna", veteran', f"10 Guard, {HUMAN}")
    field.slay("Agna Veteran")
    field.slay("Agna", 5)
    field.check("Agna")
    assert "-1 below half strength" in field.told


def test_c13_morale_is_no_longer_due_once_a_moved_loss_saves_the_model_that_made_a_quarter():
    field = Battlefield(f"10 Guard, {HUMAN}", "7 Celestians; Canoness, joins Celestians")
    field.go_to(SHOOTING)
    field.type("2 1+ 1+ no save")
    assert field.save().wait is Wait.MORALE
    field.do(MoveLoss(field.attack.id, field["Canoness"].id), BOB)
    assert ("1 of 8 models" in field.told, field.state.waiting) == (True, [])


def test_c13_morale_becomes_due_when_a_moved_loss_slays_a_quarter():
    field = Battlefield(
        f"10 Guard, {HUMAN}", f"3 Ogres, stats 4 3 5 4 3 3 2 8 5+; Seer, character, {HUMAN}, joins Ogres"
    )
    field.go_to(SHOOTING)
    field.type("1 1+ 1+ no save")
    assert field.save().wait is None
    field.do(MoveLoss(field.attack.id, field["Seer"].id), BOB)
    assert field.attack.wait is Wait.MORALE
