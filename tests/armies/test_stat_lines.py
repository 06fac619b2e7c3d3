"""Figures from a roster's own stat lines. Every roster here is synthetic, with the columns of the fan catalogues."""

import pytest

from bot.armies.text import read_army
from bot.rules.core.profiles import NO_SAVE, Kind, Profile, VehicleArmour
from tests.armies.reading import arms, read_file
from tests.armies.synthetic import OTHER, as_json, as_xml, force, model, stat_line, unit, upgrade


def soldier(name, line, **more):
    figures = dict(zip(("WS", "BS", "S", "T", "W", "I", "A", "Ld", "Sv"), line.split(" ", 8), strict=True))
    return stat_line(name, "Unit", **figures, **more)


def gun(name, distance, strength, ap, kind):
    return stat_line(name, "Weapon", Range=distance, Strength=strength, AP=ap, Type=kind)


def only(selection, saved=as_xml):
    (recruit,) = read_file(saved(force(OTHER, selection))).army
    return recruit.profile


@pytest.mark.parametrize("saved", [as_xml, as_json])
def test_a_squad_has_its_commonest_stat_line_and_every_weapon(saved):
    rotor = upgrade("Rotor", number=8, profiles=[gun("Rotor", '24"', "5", "4", "HEavy D6, Gets Hot!")])
    missiles = [
        gun("Launcher (frag)", '48"', "4", "6", "Heavy 1 Blast"),
        gun("Launcher (krak)", '48"', "8", "3", "Heavy 1"),
    ]
    squad = unit(
        "Reavers",
        model("Reaver Champion", 1, upgrade("Meltagun"), profiles=[soldier("Champion", "5 4 4 4 1 4 2 9 3+")]),
        model(
            "Reaver",
            9,
            rotor,
            upgrade("Launcher", profiles=missiles),
            profiles=[soldier("Reaver", "4 4 4 4(5) 1 4 1 8 3+")],
        ),
    )
    (written,) = read_army(
        "10 Reavers, stats 4 4 4 5 1 4 1 8 3+, weapon Rotor s 5 ap 4 range 24 heavy d6 gets hot, meltagun, "
        "1 weapon Launcher s 8 ap 3 range 48 heavy 1"
    ).army
    assert only(squad, saved) == written.profile


@pytest.mark.parametrize(
    ("text", "save", "invulnerable"),
    [
        ("3", 3, None),
        ("-", NO_SAVE, None),
        ("2+/4+", 2, 4),
        ("2+ (4+ Invulnerable)", 2, 4),
        ("5+ Invulnerable", NO_SAVE, 5),
    ],
)
def test_saves(text, save, invulnerable):
    one = only(model("Thing", profiles=[soldier("Thing", f"4 4 4 4 1 4 D6 8 {text}")]))
    assert (one.save, one.invulnerable, one.attacks, one.weapons) == (save, invulnerable, None, ())


@pytest.mark.parametrize(
    "line",
    [
        stat_line("Tank", "Vehicle", Front_Armor="13", Side_Armor="11", Rear_Armor="10", BS="4"),
        stat_line("Tank", "Vehicle", BS="4", F="13", S="11", R="10"),
    ],
)
def test_a_vehicle_has_its_armour_and_counted_guns(line):
    turret = upgrade("Twin-linked Lascannon", profiles=[gun("Lascannon", '48"', "9", "2", "Heavy 1")])
    tank = only(unit("Tank", turret, upgrade("2x Heavy Bolters"), profiles=[line]))
    assert (tank.vehicle, tank.ballistic_skill, tank.strength) == (VehicleArmour(13, 11, 10), 4, None)
    assert arms(tank) == ["1 Twin-linked lascannon", "2 Heavy bolter"]


def burners(*gear):
    burner = upgrade("Burner", profiles=[gun("Burner", '12"', "5", "4", "Assault 1")])
    return unit("Reavers", model("Reaver", 5, profiles=[soldier("Reaver", "4 4 4 4 1 4 1 8 3+")]), burner, *gear)


def test_a_gun_that_is_listed_once_as_the_armour_is_goes_to_every_model():
    assert arms(only(burners(upgrade("Power Armour")))) == ["Burner"]


@pytest.mark.parametrize(("answer", "carried"), [("Every model", "Burner"), ("One model", "1 Burner")])
def test_a_squads_only_gun_gets_a_question_if_it_is_listed_once(answer, carried):
    roster = as_xml(force(OTHER, burners()))
    (doubt,) = read_file(roster).doubts
    assert arms(read_file(roster, {doubt.key: answer}).army[0].profile) == [carried]


def test_a_character_can_join_units():
    assert (
        only(model("Lord", profiles=[soldier("Lord", "6 5 4 4 3 5 3 10 3+", Unit_Type="Infantry, Character")])).kind
        is Kind.CHARACTER
    )


def test_a_later_editions_figures_are_not_taken():
    line = stat_line("Marine", "Unit", M='6"', WS="3+", BS="3+", S="4", T="4", W="2", A="1", Ld="7", Save="3+")
    bolter = upgrade("Boltgun", profiles=[gun("Boltgun", '24"', "4", "0", "Rapid Fire 1")])
    assert only(model("Marine", 1, bolter, profiles=[line])) == Profile("Marine")
