"""What a roster's selections become. Every roster here is synthetic."""

import pytest

from bot.armies.text import read_army
from bot.refusal import Refusal
from bot.rules.core.profiles import Profile
from tests.armies.reading import layout, pool, profiles, read_file
from tests.armies.synthetic import FIFTH, OTHER, THIRD, as_json, as_xml, force, model, unit, upgrade, zipped

SAME_AS_TEXT = """\
Canoness, litanies, cloak, eviscerator, joins Celestians
5 Celestians
Immolator
10 Battle Sisters "Agna", 2 meltaguns, veteran, simulacrum, priest
Rhino
5 Repentia, mistress
Priest
"""
BODY = [{"name": "x", "typeName": "Unit"}]
HER_GEAR = (upgrade("Litanies of Faith"), upgrade("Cloak of St. Aspira"), upgrade("Eviscerator"))
RETINUE = (model("Celestian Superior"), model("Celestian", 4), unit("Immolator"))
THIRD_EDITION = force(
    THIRD,
    upgrade("Allied Contingents", upgrade("Imperial Guard")),
    unit("Canoness", *HER_GEAR, unit("Celestian Squad", *RETINUE)),
    unit(
        "Battle Sisters Squad",
        model("Sister Superior"),
        upgrade("Veteran Superior"),
        upgrade("Imagifer"),
        model("Battle Sister", 9),
        upgrade("Meltagun", number=2),
        model("Priest"),
        unit("Witch Hunter Rhino", customName="Rhino"),
        customName="Agna",
    ),
    unit("Sisters Repentia", model("Mistress"), upgrade("Sister Repentia", number=4)),
    model("Priest"),
)
FIFTH_EDITION = force(
    FIFTH,
    unit("Canoness", *HER_GEAR, unit("Celestians", *RETINUE)),
    unit(
        "Battle Sisters Squad",
        model("Sister Superior", 1, upgrade("Veteran Superior")),
        model("Imagifier"),
        model("Battle Sister", 6, upgrade("Boltgun", number=6)),
        model("Battle Sister Gunner", 2, upgrade("Meltagun", number=2)),
        unit("Priest"),
        unit("Rhino"),
        customName="Agna",
    ),
    unit("Sisters Repentia", model("Mistress"), model("Sister Repentia", 4)),
    unit("Priest"),
)


def read(catalogue, *selections):
    return read_file(as_xml(force(catalogue, *selections)))


@pytest.mark.parametrize("saved", [as_xml, as_json, lambda roster: zipped({"list.ros": as_xml(roster)})])
@pytest.mark.parametrize("roster", [THIRD_EDITION, FIFTH_EDITION], ids=["3e", "5e"])
def test_a_witch_hunters_roster_gives_the_same_army_as_its_text(roster, saved):
    assert read_file(saved(roster)).army == read_army(SAME_AS_TEXT).army


def test_skipped_gear_and_settings_are_listed():
    army = read(THIRD, upgrade("Allied Contingents"), unit("Canoness", upgrade("Jump Pack"), *HER_GEAR))
    assert (army.unused, army.passed_over) == ((("Canoness", ("Jump Pack",)),), ("Allied Contingents",))


@pytest.mark.parametrize("promoted", [True, False])
def test_only_a_veteran_superior_carries_litanies(promoted):
    superior = model("Veteran Sister Superior" if promoted else "Sister Superior", 1, upgrade("Litanies of Faith"))
    army = read(THIRD, unit("Dominion Squad", superior, model("Battle Sister", 4)))
    assert [one.litanies for one in profiles(army).values()] == ([False, True] if promoted else [False])
    assert army.unused == (() if promoted else (("Dominions", ("Litanies of Faith",)),))


def test_an_inquisitor_joins_his_henchmen_but_not_their_transport():
    crusader = upgrade("Crusader", profiles=[{"typeName": "Unit"}])
    lord = unit("Ordo Hereticus Inquisitor Lord", upgrade("Witch Hunter Chimera"), model("Sage", 2), crusader)
    assert layout(read(THIRD, lord)) == [
        ("Inquisitor Lord", 1, 1),
        ("Inquisitor Lord Retinue", 3, None),
        ("Chimera", 1, None),
    ]


def test_sisters_that_the_table_lacks_get_no_faith_points_and_a_note():
    superior = model("Zephyrim Superior", 1, upgrade("Veteran Superior"))
    army = read(FIFTH, unit("Zephyrim Squad", superior, model("Zephyrim", 4)))
    assert (pool(army), profiles(army)["Zephyrim Squad Veteran"].faithful) == (0, True)
    assert "not a known entry" in army.notes[0]


@pytest.mark.parametrize(
    ("selection", "sizes"),
    [
        (upgrade("Death-cult Assassins", upgrade("Death-cult Assassin", number=3)), [3]),
        (upgrade("Squad", model("Marine", 5), upgrade("Marine w/Flamer", upgrade("Flamer"))), [6]),
        (unit("Squad", model("Marine", 5, entryGroupId="a"), upgrade("Gunner", entryGroupId="a")), [6]),
        (unit("Guard", model("Sergeant"), upgrade("Veteran Sergeant", profiles=[{"typeName": "Unit"}])), [1]),
        (unit("Squad", model("Marine", 5), model("Sergeant", 0)), [5]),
        (unit("Rhino", model("Rhino")), [1]),
        (unit("Spearmen", model("10 Spearmen", 2), profiles=BODY), [20]),
        (unit("Guards", model("Guard", 5), upgrade("Sword", upgrade("Sword"))), [5]),
        (upgrade("Rider Squad", upgrade("Rider Sergeant"), upgrade("Outrider w/Lance", number=4), profiles=BODY), [5]),
        (unit("Command Squad", *[upgrade("Veteran", profiles=BODY)] * 4), [4]),
        (unit("Preacher", model("Acolyte", 2), profiles=BODY), [3]),
        (model("Saint and Guards", 1, model("Saint", profiles=BODY), model("Guard", 2, profiles=BODY)), [3]),
        (model("Talos", 1, upgrade("Talos", profiles=BODY)), [1]),
        (unit("Marines", model("Marine", 2, upgrade("Second knife", profiles=BODY))), [2]),
        (unit("Flagellants", upgrade("Flagellant", number=3, profiles=[{"typeName": "Weapon"}])), [3]),
        (unit("Platoon", unit("Infantry Squad", model("Man", 18), model("Sergeant", 2), number=2)), [10, 10]),
        (unit("Sentinel Squadron", model("Sentinel", 3, profiles=[{"typeName": "Walker"}])), [3]),
        (unit("Armoured Fist Squad", model("Guardsmen", 10), model("Imperial Guard Chimera")), [10, 1]),
        (unit("Platoon", unit("Infantry Squad", model("Man", 10)), upgrade("Command Squad", model("Man", 5))), [10, 5]),
    ],
)
@pytest.mark.parametrize("catalogue", [THIRD, OTHER])
def test_models_are_counted_whatever_their_type(catalogue, selection, sizes):
    assert [models for _, models, _ in layout(read(catalogue, selection))] == sizes


def test_another_edition_gives_plain_pieces_from_every_force_and_says_why():
    setting = unit("Mission", categories=[{"name": "Configuration", "primary": True}])
    inner = force(OTHER, unit("Seraphim Squad", model("Seraphim", 5)))
    army = read_file(as_xml(force(OTHER, setting, model("Canoness", 1, *HER_GEAR), forces=[inner])))
    assert list(profiles(army).values()) == [Profile("Canoness"), Profile("Seraphim Squad", models=5)]
    assert "no Faith Points" in army.notes[0]


def test_a_long_name_is_shortened_and_an_unseen_one_passed_over():
    army = read(THIRD, unit("Canoness", customName="A" * 60), unit("Palatine", customName="\u200b"))
    assert list(profiles(army)) == ["A" * 39 + "…", "Palatine"]
    assert "shortened" in army.notes[0]


@pytest.mark.parametrize(
    ("selections", "cause"),
    [
        ([], "no units"),
        ([unit("Gametype", upgrade("Matched"))], "no units"),
        ([unit("Exorcist")] * 201, "200 pieces"),
        ([model("Priest", 1_000_000)], "200 pieces"),
        ([unit("Horde", model("Zealot", 201))], "“Horde”.*200 models"),
    ],
)
def test_too_few_or_too_many(selections, cause):
    with pytest.raises(Refusal, match=cause):
        read(THIRD, *selections)


@pytest.mark.parametrize(
    ("selection", "choices"),
    [
        (unit("Zealots Mob", model("Zealot", 5), upgrade("Thing", number=3)), (5, 8)),
        (unit("Tactical Squad", model("Sergeant")), (5, 10, 20, 3, 1)),
        (model("Preacher", 1, model("Acolyte", 2)), (3, 2)),
    ],
)
def test_evidence_that_disagrees_gets_a_question(selection, choices):
    data = as_xml(force(OTHER, selection))
    (doubt,) = read_file(data).doubts
    assert [int(choice.split()[0]) for choice in doubt.choices] == list(choices)
    assert layout(read_file(data, {doubt.key: doubt.choices[1]}))[0][1] == choices[1]


def test_a_unit_may_have_a_settings_word_in_its_name():
    assert len(read(OTHER, upgrade("Herald of Allegiance", profiles=BODY), upgrade("Allegiance")).army) == 1
