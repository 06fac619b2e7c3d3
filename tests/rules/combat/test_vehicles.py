import pytest

from bot.rules.combat.attacks import remembered
from bot.rules.combat.changes import Setting
from bot.rules.combat.charts import Damage
from bot.rules.combat.picked_damage import PickDamage
from bot.rules.combat.state import Harm
from bot.rules.combat.volleys import ranges
from tests.rules.combat.battlefield import MARINE, Battlefield
from tests.rules.tabletop import ALICE, BOB, objected, refused

TANK = "Tank, armour 12 11 10"
GLANCING, PENETRATING = [Harm.GLANCING], [Harm.PENETRATING]


def facing_a_tank(weapon, edition=4, tank=TANK):
    return Battlefield(f"Gunner, {MARINE}, weapon Gun {weapon}", tank, edition)


@pytest.mark.parametrize(
    ("weapon", "edition", "within", "dice", "harms"),
    [
        ("s 8 ap 3 heavy 1", 4, 12, [3], []),
        ("s 8 ap 3 heavy 1", 4, 12, [4], GLANCING),
        ("s 8 ap 3 heavy 1", 4, 12, [5], PENETRATING),
        ("s 8 ap 3 range 12 heavy 1 melta", 4, 6, [2, 3], PENETRATING),
        ("s 8 ap 3 range 12 heavy 1 melta", 4, 12, [2, 3], []),
        ("s 8 ap 3 ordnance 1", 4, 12, [2, 4], GLANCING),
        ("s 8 ap 1 heavy 1", 4, 12, [4], PENETRATING),
        ("s 8 ap 1 heavy 1", 5, 12, [4], GLANCING),
        ("s 8 heavy 1", 4, 12, [6], GLANCING),
        ("s 8 heavy 1", 5, 12, [6], PENETRATING),
        ("s 3 ap 4 heavy 1 rending", 4, 12, [6, 4], PENETRATING),
        ("s 3 ap 4 heavy 1 rending", 5, 12, [6, 6], GLANCING),
    ],
)
def test_c9_penetration(weapon, edition, within, dice, harms):
    attack = facing_a_tank(weapon, edition).fire(6, *dice, within=within)
    assert [wounds.harm for wounds in attack.wounds] == harms


def test_c9_the_working_says_when_ap_decided_the_harm():
    field = facing_a_tank("s 8 ap 1 heavy 1", 4)
    field.fire(6, 4, within=12)
    assert "against armour 12 (AP1, so a glance penetrates), 1 penetrating" in field.told


def test_c9_a_melta_has_a_fire_button_for_half_range_only_against_a_vehicle():
    field = Battlefield(f"Gunner, {MARINE}, meltagun", f"{TANK}; Marine, {MARINE}")
    assert (ranges(field.matchup()), ranges(field.matchup(target="Marine"))) == ([12, 6], [12])


def test_c9_each_facing_has_its_armour():
    field = facing_a_tank("s 8 heavy 1")
    assert [field.shots(changes=[("", Setting.FACING, facing)])[0].armour for facing in range(3)] == [12, 11, 10]


@pytest.mark.parametrize(
    ("weapon", "edition", "tank", "dice", "marks"),
    [
        ("ap 3", 4, TANK, [4, 5], ["immobilised"]),
        ("ap 3", 4, TANK, [6, 2], ["weapon destroyed", "stunned"]),
        ("ap 3", 4, f"{TANK}, open-topped", [6, 3], None),
        ("ap 3", 5, TANK, [4, 6], ["immobilised"]),
        ("ap 1", 5, TANK, [6, 4], None),
        ("", 5, TANK, [6, 5], ["immobilised"]),
    ],
)
def test_c9_damage_marks_or_destroys(weapon, edition, tank, dice, marks):
    field = facing_a_tank(f"s 8 {weapon} heavy 1", edition, tank)
    field.fire(6, dice[0])
    field.save(dice[1])
    assert (field.marks("Tank") if field["Tank"].on_table else None) == marks


def test_c9_an_eviscerator_rolls_2d6_and_c11_the_player_picks_what_hits():
    field = Battlefield("Priest, eviscerator", TANK)
    with refused("no Weapon Skill"):
        field.fight()
    attack = field.fight(6, 5, 3, 4, changes=[("", Setting.HIT, 6)])
    assert [wounds.harm for wounds in attack.wounds] == PENETRATING
    assert field.save(1).wait is None


def test_c1_a_walker_fights_and_takes_no_morale_check():
    field = Battlefield(f"10 Marines, {MARINE}, power fists", "Walker, like Dreadnought")
    field.fight(6, 1, 6)
    field.save(*[6, 6], *[1] * 7, 6, 6)
    assert field.size("Marines") == 9
    assert field.save(1, 1).wait is None
    assert "The assault goes to Marines" in field.told


def test_the_defender_may_pick_another_result_even_for_a_wreck():
    field = facing_a_tank("s 8 ap 3 heavy 2")
    field.fire(6, 6, 6, 6)
    attack = field.save(3, 6)
    assert "Destroyed: Tank." in field.told
    with refused("other side's piece"):
        field.do(PickDamage(attack.id), ALICE)
    field.do(PickDamage(attack.id, Damage.STUNNED), BOB)
    assert (field["Tank"].on_table, field.marks("Tank")) == (True, ["stunned"])
    field.do(PickDamage(attack.id), BOB)
    assert field.marks("Tank") == []


def test_typed_wounds_are_not_taken_for_a_vehicles_damage():
    with objected("is a vehicle"):
        facing_a_tank("s 8 heavy 1").type("3 3+ 3+")


def test_c11_the_need_picked_against_a_vehicle_is_not_remembered():
    field = Battlefield(f"5 Marines, {MARINE}, boltguns", TANK)
    field.fight(changes=[("", Setting.HIT, 1)])
    for _ in range(6):
        assert remembered(field.state, field["Marines"], field["Tank"]) == ()
        field.next_phase()


def test_another_result_for_one_walker_leaves_the_other_as_it_is():
    field = Battlefield("Ancient, like Dreadnought; Escort, like Rhino", "Brute, like Dreadnought")
    field.fight(6, 1, 6, 1, 6, 6)
    field.save(6)
    field.do(PickDamage(field.save(1).id), ALICE)
    assert [(field[name].on_table, field[name].models) for name in ("Ancient", "Brute")] == [(True, 1), (False, 0)]
