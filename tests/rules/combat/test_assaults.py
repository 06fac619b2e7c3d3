import pytest

from bot.dice.chain import Stage
from bot.rules.combat.changes import Setting
from bot.rules.combat.state import Wait
from tests.rules.combat.battlefield import HUMAN, MARINE, Battlefield, owed
from tests.rules.tabletop import OURS, THEIRS

GUARD = f"2 Guard, {HUMAN}"
MARINES = f"2 Marines, {MARINE}"


def test_c10_the_higher_initiative_strikes_first_and_the_slain_do_not_strike():
    field = Battlefield(GUARD, MARINES)
    assert field.fight(6, 1, 6).answering == OURS
    field.save(1, 6, 6)
    assert "Guard, I3: 1 to hit" in field.told


def test_c10_equals_strike_at_once():
    field = Battlefield(GUARD, f"2 Rebels, {HUMAN}")
    field.fight(*[6] * 8)
    field.save()
    field.save()
    assert not [piece for piece in field.state.pieces.values() if piece.on_table]


def test_c10_one_more_attack_for_charging_and_one_for_two_weapons_and_fewer_may_be_engaged():
    field = Battlefield("10 Boyz, like Ork", GUARD)
    assert [field.blows(charging)[0].dice for charging in (False, True)] == [30, 40]
    assert field.blows(changes=[("Boyz", Setting.MODELS, 4)])[0].dice == 12


def test_c11_a_power_fist_doubles_strength_up_to_10_strikes_last_and_c5_allows_no_armour_or_cover():
    field = Battlefield("Brute, stats 4 4 6 4 1 4 1 8 3+, power fist", f"Marine, {MARINE}")
    assert [(volley.strength, volley.initiative) for volley in field.blows()] == [(10, 1)]
    field.fight(1, 6, 6)
    field.save(6, cover=4)
    assert not field["Marine"].on_table


def test_celestians_hit_on_3_except_against_characters():
    field = Battlefield("5 Celestians", f"{MARINES}; Lord, character, {MARINE}")
    assert [field.blows(target=name)[0].hit for name in ("Marines", "Lord")] == [Stage(3), Stage(4)]


def test_a_priests_unit_rerolls_its_misses_when_it_charges():
    field = Battlefield("10 Battle Sisters, priest", GUARD)
    assert [{bool(volley.hit.rerolls) for volley in field.blows(charging)} for charging in (True, False)] == [
        {True},
        {False},
    ]


def beaten(ours=f"5 Marines, {MARINE}", theirs=f"6 Guard, {HUMAN}", edition=4):
    """An assault that the Marines have won by 2 wounds to none."""
    field = Battlefield(ours, theirs, edition)
    field.fight(6, 6, *[1] * (field.size(field.ours) - 2), 6, 6)
    field.save()
    return field


def test_c12_the_side_that_caused_more_wounds_wins_and_the_loser_checks_morale():
    field = beaten()
    assert "goes to Marines, 2 wounds to 0" in field.told
    assert (field.attack.wait, field.attack.answering) == (Wait.MORALE, THEIRS)
    field.check("Guard", 3, 3)
    assert (field.state.waiting, field.marks("Guard")) == ([], [])


def test_c12_a_draw_needs_no_check():
    field = Battlefield(MARINES, GUARD)
    assert (field.fight().wait, "drawn" in field.told) == (None, True)


@pytest.mark.parametrize(("dice", "escapes"), [((5, 3), True), ((4, 3), False)])
def test_c12_a_loser_that_fails_escapes_only_on_the_higher_total(dice, escapes):
    field = beaten()
    field.check("Guard", 6, 6, *dice)
    assert (field["Guard"].on_table, field.marks("Guard")) == (escapes, ["falling back"] if escapes else [])


@pytest.mark.parametrize(
    ("marines", "guard", "edition", "need"),
    [(4, 6, 4, 7), (5, 6, 4, 6), (8, 6, 4, 5), (12, 6, 4, 4), (20, 6, 4, 3), (20, 3, 4, 2), (20, 6, 5, 5)],
)
def test_c12_morale_is_modified_by_numbers_or_by_the_margin_by_edition(marines, guard, edition, need):
    field = beaten(f"{marines} Marines, {MARINE}", f"{guard} Guard, {HUMAN}", edition)
    field.check("Guard", 1, 1)
    assert f"needs {need} or less" in field.told


def test_a_sides_first_tap_rolls_its_saves_against_the_later_blows_too():
    field = Battlefield(f"5 Marines, {MARINE}, power fist", f"6 Guard, {HUMAN}")
    assert owed(field.fight(6, 1, 1, 1, 6)) == 1
    assert field.save(1, *[1] * 5, 6, 6).wait is Wait.MORALE
    assert field.size("Guard") == 4
