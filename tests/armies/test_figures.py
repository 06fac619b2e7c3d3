"""Stat lines, weapons and vehicle armour, from the tables and from army text."""

import pytest

from bot.armies.figures import COMMON_PROFILES, KNOWN, STAT_LINE, WEAPONS
from bot.armies.samples import SAMPLES
from bot.armies.text import read_army
from bot.refusal import Refusal
from bot.rules.core.profiles import NO_SAVE, Duration, Phase, Power, VehicleArmour
from bot.rules.core.weapons import Weapon, WeaponRule, WeaponType
from tests.armies.reading import arms, layout, piece, profiles


def stats(profile):
    return tuple(getattr(profile, field) for field in STAT_LINE)


@pytest.mark.parametrize(
    ("text", "line", "invulnerable"),
    [
        ("Canoness", (4, 5, 3, 3, 3, 4, 3, 10, 3), None),
        ("Saint Celestine", (5, 5, 3, 3, 3, 5, 3, 10, 2), 4),
        ("Battle Sisters", (3, 4, 3, 3, 1, 3, 1, 8, 3), None),
        ("Priest, rosarius", (3, 3, 3, 3, 2, 4, 2, 8, NO_SAVE), 4),
        ("Arco-flagellants", (4, 0, 4, 5, 1, 4, 1, 8, NO_SAVE), 4),
        ("12 Raiders, like Ork, t 5", (4, 2, 3, 5, 1, 2, 2, 7, 6), None),
        ("12 Raiders, t 5, like orks", (4, 2, 3, 5, 1, 2, 2, 7, 6), None),
        ("Lord, character, stats 5 5 4 4 3 5 3 10 3+, invulnerable 5+", (5, 5, 4, 4, 3, 5, 3, 10, 3), 5),
        ("Spawn, stats 3 - 5 5 3 3 2 10 -, 4+ invulnerable save", (3, 0, 5, 5, 3, 3, 2, 10, NO_SAVE), 4),
        ("5 Gunners, bs 3, t 3, w 1, save 5+", (None, 3, None, 3, 1, None, None, None, 5), None),
        ("20 Cultists", (None,) * 9, None),
    ],
)
def test_stat_lines(text, line, invulnerable):
    assert (stats(piece(text)), piece(text).invulnerable) == (line, invulnerable)


@pytest.mark.parametrize(
    ("text", "weapons"),
    [
        ("20 Cultists", None),
        ("20 Cultists, no weapons", []),
        ("10 Battle Sisters, meltagun, heavy flamer", ["Boltgun", "1 Meltagun", "1 Heavy flamer"]),
        ("10 Battle Sisters, flamer, flamer", ["Boltgun", "2 Flamer"]),
        ("10 Battle Sisters, meltagun (2), bolters", ["Boltgun", "2 Meltagun"]),
        ("10 Battle Sisters, 8 boltguns, 10 bolt pistols, two flamers", ["Boltgun", "2 Flamer"]),
        ("5 Dominions, storm bolters", ["Storm bolter"]),
        ("12 Raiders, like Ork, 2 big shootas", ["Slugga", "2 Big shoota"]),
        ("10 Guard, 9 lasguns, 1 flamer", ["Lasgun", "1 Flamer"]),
        ("Canoness, power weapon", ["Bolt pistol", "Power weapon"]),
        ("Canoness, inferno pistol", ["Inferno pistol"]),
        ("Saint Celestine, eviscerator", ["Flamer", "Eviscerator"]),
        (
            "Predator, armour 13 11 10, twin-linked lascannon, 2 heavy bolters",
            ["1 Twin-linked lascannon", "2 Heavy bolter"],
        ),
        ("Exorcist, pintle-mounted storm bolter", ["1 Exorcist launcher", "1 Storm bolter"]),
        ("Immolator, twin-linked multi-melta", ["1 Twin-linked multi-melta"]),
        ("Land Raider", ["2 Twin-linked lascannon", "1 Twin-linked heavy bolter"]),
        ("5 Gunners, 2 weapon Rotor s 5 heavy 2, autoguns", ["Autogun", "2 Rotor"]),
    ],
)
def test_who_carries_what(text, weapons):
    assert arms(piece(text)) == weapons


@pytest.mark.parametrize(
    "written",
    [
        "veteran with eviscerator and plasma pistol",
        "VSS (eviscerator, plasma pistol)",
        "VSS eviscerator + plasma pistol",
    ],
)
def test_a_veterans_weapons_replace_her_own_and_not_the_squads(written):
    squad, veteran = profiles(read_army(f"10 Battle Sisters, {written}, flamer")).values()
    assert (arms(squad), arms(veteran)) == (["Boltgun", "1 Flamer"], ["Plasma pistol", "Eviscerator"])
    assert (veteran.attacks, veteran.weapon_strength, squad.weapon_strength) == (2, 6, None)


@pytest.mark.parametrize(
    ("text", "has_two"),
    [
        ("Canoness", False),
        ("Canoness, close combat weapon", True),
        ("Canoness, power weapon", True),
        ("Canoness, eviscerator", False),
        ("Canoness, storm bolter, power weapon", False),
        ("10 Battle Sisters, close combat weapons", False),
        ("10 Cultists, autopistols, close combat weapons", True),
        ("10 Boyz, like Ork, shootas", False),
        ("10 Seraphim, no two weapons", False),
        ("10 Wyches, two weapons", True),
    ],
)
def test_two_weapons(text, has_two):
    assert piece(text).two_weapons is has_two


@pytest.mark.parametrize(
    ("written", "weapon"),
    [
        (
            "s 5 ap 4 assault 3 twin-linked",
            Weapon("R", WeaponType.ASSAULT, 5, 4, None, 3, rules=(WeaponRule.TWIN_LINKED,)),
        ),
        ('range 48" S8 AP1 heavy d6', Weapon("R", WeaponType.HEAVY, 8, 1, 48, 1, 6)),
        ("s 4 ap - template assault 1", Weapon("R", WeaponType.ASSAULT, 4, None, 8, rules=(WeaponRule.TEMPLATE,))),
        ("s +1 melee power", Weapon("R", WeaponType.MELEE, strength_bonus=1, rules=(WeaponRule.POWER,))),
        ("wounds on 4+ rapid fire", Weapon("R", WeaponType.RAPID_FIRE, wounds_on=4)),
    ],
)
def test_a_weapon_of_your_own(written, weapon):
    assert piece(f"5 Gunners, weapon R {written}").weapons == (weapon,)


def test_a_powers_own_words_dice_and_duration():
    seer = piece('Seer, power Blast 2 shooting "Sears, then burns" dice 2d6+1 lasts turn, action Rally 1 lasts game')
    assert seer.powers == (Power("Blast", 2, Phase.SHOOTING, "Sears, then burns", "2d6+1", Duration.TURN),)
    assert seer.actions == (Power("Rally", 1, lasts=Duration.GAME),)


def test_vehicles():
    assert piece("Buggy, open-topped, armour 10/10/10").vehicle == VehicleArmour(10, 10, 10, open_topped=True)
    assert layout(read_army("2 Rhinos; Rhino 3; 3 Penitent Engines")) == [
        *[("Rhino", 1, None)] * 2,
        ("Rhino 3", 1, None),
        ("Penitent Engines", 3, None),
    ]


def test_a21_the_veteran_of_seraphim_has_a_simulacrum():
    assert [one.simulacrum for one in profiles(read_army("8 Seraphim, veteran")).values()] == [False, True]
    assert not piece("8 Seraphim").simulacrum


def test_celestians_and_their_veteran_hit_on_3():
    assert [one.hits_on for one in profiles(read_army("5 Celestians, veteran")).values()] == [3, 3]


@pytest.mark.parametrize(
    ("traits", "cause"),
    [
        ("stats 4 4 4", "nine figures"),
        ("t 11", "1 to 10"),
        ("armour 13 11 1", "8 to 15"),
        ("open-topped", "Only a vehicle"),
        ("like Orc", "no profile called “Orc”"),
        ("weapon Rotor s 5 ap 4", "needs its type"),
        ("weapon Rotor assault 3", "needs its Strength"),
        ("weapon Rotor s 5 assault 21", "1 to 20"),
        ("power Blast 2 dice lots", "cannot be rolled"),
        (f'power Blast 2 "{"a" * 201}"', "200 characters"),
        (", ".join(list(WEAPONS)[:13]), "12 kinds"),
    ],
)
def test_a_faulty_figure_is_refused(traits, cause):
    with pytest.raises(Refusal, match=cause):
        read_army(f"Thing, {traits}")


def test_every_row_of_the_tables_is_read_by_its_name():
    assert all(piece(name).name == name for name in KNOWN)
    assert all(piece(f"Thing, {name}").weapons == (weapon,) for name, weapon in WEAPONS.items())
    assert all(stats(piece(f"Thing, like {name}")) == stats(one) for name, one in COMMON_PROFILES.items())


def test_the_samples_lack_no_figure():
    for text in SAMPLES.values():
        for one in profiles(read_army(text)).values():
            assert one.weapons
            assert one.ballistic_skill if one.vehicle else None not in stats(one)
