"""Each average against the rules themselves, played through every way that the dice can fall."""

import copy
from fractions import Fraction

import pytest

from bot.dice.cup import Cup, Roll
from bot.rules.combat.answers import SetSavesAtOnce
from bot.rules.combat.attacks import Fight, Fire
from bot.rules.combat.averages import Averages
from bot.rules.combat.changes import Setting
from tests.rules.combat.battlefield import MARINE, Battlefield
from tests.rules.tabletop import ASSAULT, BOB, GUIDANCE, HAND, SHOOTING, SPIRIT, THEIRS


class OutOfDice(Exception):
    pass


class Scripted(Cup):
    def __init__(self, faces):
        super().__init__(iter([]))
        self.faces = list(faces)

    def roll(self, count, sides=6):
        if count > len(self.faces):
            raise OutOfDice(sides)
        self.rolls.append(Roll(sides, tuple(self.faces.pop(0) for _ in range(count))))
        return self.rolls[-1]


def enumerated(field, action, faces=()):
    """The mean of the unsaved wounds, or of the vehicles destroyed."""
    trial = copy.copy(field)
    trial.entries = list(field.entries)
    try:
        trial.do(action, cup=Scripted(faces))
    except OutOfDice as needed:
        (sides,) = needed.args
        return sum(enumerated(field, action, (*faces, face)) for face in range(1, sides + 1)) / sides
    if trial[field.theirs].profile.vehicle:
        return Fraction(not trial[field.theirs].on_table)
    return Fraction(trial.attack.caused[0])


def prepared(ours, theirs, edition=4):
    field = Battlefield(ours, theirs, edition)
    field.do(SetSavesAtOnce(THEIRS, True), BOB)
    return field


def shown(field, volleys):
    return Averages(field.state, field.state.step, field.matchup().targets).of_volleys(volleys)


MARINES, TANK = f"20 Marines, {MARINE}", "Tank, armour 12 11 10"


@pytest.mark.parametrize("edition", [4, 5])
@pytest.mark.parametrize(
    ("weapon", "target"),
    [
        ("s 4 ap 5 assault 1", MARINES),
        ("s 7 ap 2 assault 1", f"{MARINES}, invulnerable 5+"),
        ("s 4 assault 1 twin-linked rending", MARINES),
        ("s 2 assault 1 rending", "20 Ogres, stats 3 3 5 6 1 3 1 7 4+"),
        ("s 8 ap 1 range 24 heavy 1 melta", TANK),
        ("s 8 ap 3 ordnance 1", f"{TANK}, open-topped"),
        ("s 6 ap 4 heavy 1 rending", TANK),
        ("s 9 heavy 1 twin-linked", TANK),
    ],
)
def test_one_shot(weapon, target, edition):
    field = prepared(f"Gunner, {MARINE}, weapon Gun {weapon}", target, edition)
    assert shown(field, field.shots()) == enumerated(field, Fire(1, 2, 12))


def test_a_shot_under_guidance_at_a_unit_under_spirit():
    field = prepared("Canoness", "10 Battle Sisters, veteran")
    field.go_to(SHOOTING)
    field.attempt("Canoness", GUIDANCE, (1, 1))
    assert shown(field, field.shots()) == enumerated(field, Fire(1, 2, 12)) == Fraction(5, 6) * Fraction(2, 6)
    field.attempt("Battle Sisters", SPIRIT, (6, 6))
    assert shown(field, field.shots()) == enumerated(field, Fire(1, 2, 12)) == Fraction(5, 6) * Fraction(4, 6) / 3


def test_a_blow_under_hand_of_the_emperor():
    field = prepared("Palatine, a 1", "Statue, stats 4 4 4 4 9 4 0 8 3+, fearless")
    field.go_to(ASSAULT)
    field.attempt("Palatine", HAND, (1, 1))
    assert shown(field, field.blows()) == enumerated(field, Fight(1, 2, False)) == Fraction(1, 2) * Fraction(4, 6) / 3


def test_many_dice_add_up_and_a_random_number_counts_by_its_mean():
    field = prepared("10 Battle Sisters, meltagun, heavy flamer; Exorcist", MARINES)
    bolters, melta = 16 * Fraction(2, 3) / 2 / 3, Fraction(2, 3) * Fraction(5, 6)
    assert shown(field, field.shots(8)) == bolters + melta
    assert shown(field, field.shots(8, changes=[("Heavy flamer", Setting.COVERED, 3)])) == bolters + melta + Fraction(
        2, 3
    )
    assert shown(field, field.shots(unit="Exorcist")) == Fraction(7, 2) * melta


def test_the_chance_to_destroy_is_that_of_at_least_one_hit_doing_so():
    field = prepared("Exorcist", TANK)
    one = Fraction(2, 3) * Fraction(3, 6) * Fraction(3, 6)  # AP1, so a 4 penetrates too
    assert shown(field, field.shots()) == sum(1 - (1 - one) ** shots for shots in range(1, 7)) / 6
