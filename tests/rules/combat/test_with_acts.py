import pytest

from bot.rules.combat.changes import Setting
from bot.rules.combat.state import Wait
from bot.rules.faith.martyrdom import Martyred, SaintFell
from tests.rules.combat.battlefield import HUMAN, MARINE, Battlefield
from tests.rules.tabletop import ASSAULT, GUIDANCE, HAND, LIGHT, OURS, PASSION, SHOOTING, SPIRIT, THEIRS

AGNA = '10 Battle Sisters "Agna", veteran with eviscerator'
MARINES = f"10 Marines, {MARINE}"
GUNNER = f"Gunner, {MARINE}, weapon Gun s 9 ap 1 assault 2"
TWO_BOLTERS = [("Boltgun", Setting.MODELS, 2)]


@pytest.fixture
def field():
    return Battlefield(AGNA, f"{MARINES}; {GUNNER}; Rhino")


def strengths_and_initiatives(field):
    return [(volley.strength, volley.initiative) for volley in field.blows()]


def test_c15_hand_of_the_emperor_adds_2_strength_after_any_doubling_and_strikes_last(field):
    field.go_to(ASSAULT)
    field.attempt("Agna", HAND, (1, 1))
    assert strengths_and_initiatives(field) == [(5, 1), (8, 1)]
    field.fight(*[1] * 10, 6)
    assert "S5 with Hand of the Emperor, 3+" in field.told


def test_c15_strength_stops_at_10():
    field = Battlefield("Canoness, s 5, eviscerator", MARINES)
    field.go_to(ASSAULT)
    field.attempt("Canoness", HAND, (1, 1))
    assert strengths_and_initiatives(field) == [(10, 1)]


def test_c16_the_passion_adds_2_initiative_but_not_to_a_weapon_that_strikes_last(field):
    field.go_to(ASSAULT)
    field.attempt("Agna", PASSION, (6, 6))
    assert strengths_and_initiatives(field) == [(3, 5), (6, 1)]


def test_an_assault_waits_for_a_defender_who_could_take_an_act(field):
    assert (field.fight(unit="Marines", target="Agna").wait, field.attack.answering) == (Wait.ACTS, OURS)
    field.attempt("Agna", PASSION, (6, 6))
    field.roll_on()
    assert field.told.startswith("Agna, I5 with The Passion")


@pytest.mark.parametrize(("dice", "left"), [((1, 1), 9), ((6, 6), 10)])
def test_c17_guidance_is_tested_after_the_hits_and_its_wounding_6s_allow_no_armour_save(field, dice, left):
    assert field.fire(6, 6, within=24, changes=TWO_BOLTERS).wait is Wait.WOUNDS
    field.attempt("Agna", GUIDANCE, dice)
    field.roll_on(6, 5)
    field.save(6, 6)
    assert field.size("Marines") == left


def test_c17_an_attack_does_not_wait_for_guidance_that_is_not_open_or_against_a_vehicle(field):
    assert field.fire(6, 6, 1, 1, within=24, target="Rhino", changes=TWO_BOLTERS).wait is None
    field.grant(-1)
    assert field.fire(6, 6, 6, 6, within=24, changes=TWO_BOLTERS).wait is Wait.SAVES


def test_c18_spirit_of_the_martyr_makes_the_armour_save_invulnerable_even_once_the_phase_has_moved_on(field):
    field.fire(6, 6, 6, 6, unit="Gunner", target="Agna")
    field.attempt("Agna", SPIRIT, (6, 6))
    field.next_phase(keep_waiting=True)
    field.save(3, 2)
    assert (field.size("Agna"), "3+ invulnerable, by Spirit of the Martyr" in field.told) == (9, True)


def test_c18_light_of_the_emperor_regroups_and_is_fearless(field):
    field.check("Agna", 6, 6)
    field.attempt("Agna", LIGHT, (6, 6))
    assert field.marks("Agna") == []
    field.go_to(SHOOTING, THEIRS)
    field.check("Agna", 6, 6)
    assert "Fearless by Light of the Emperor" in field.told


@pytest.mark.parametrize(("target", "event"), [("Canoness", Martyred), ("Saint Celestine", SaintFell)])
def test_c19_a_death_in_combat_is_martyrdom_in_the_same_entry(target, event):
    field = Battlefield(GUNNER, target)
    field.fire(6, 6, 6, 6)
    field.save()
    assert field.entries[-1].find(event)


def test_c19_a_unit_that_is_caught_is_destroyed_with_its_characters_which_is_martyrdom():
    field = Battlefield(f"20 Guard, {HUMAN}", "5 Celestians; Canoness, joins Celestians")
    field.fight()
    field.roll_on(*[1] * 8, 6, *[1] * 19, 6)
    field.save(1)
    field.check("Celestians", 6, 6, 1, 6)
    assert (field.state.units()[-1].head.name, field.pool(THEIRS)) == ("Guard", 6)
