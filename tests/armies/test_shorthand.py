"""Lists in forum shorthand and as the apps export them, all of our own wording. None needs a question."""

import pytest

from bot.armies.text import read_army
from tests.armies.reading import arms, pool, profiles, sizes


@pytest.mark.parametrize(
    ("text", "units", "faith_points"),
    [
        ("Exorcist (135)", "Exorcist 1", 0),
        ("Canoness (45)", "Canoness 1", 2),
        ("Battle Sisters Squad - 15 sisters, veteran", "Battle Sisters 15", 1),
        ("14 Battle Sisters + 1 Veteran", "Battle Sisters 15", 1),
        ("Veteran Superior + 9 Battle Sisters", "Battle Sisters 10", 1),
        ("12 Sisters incl. VSS", "Battle Sisters 12", 1),
        ("Seraphim Squad (7-man)", "Seraphim 7", 1),
        ("Tactical Squad (10#, 170 pts)", "Tactical Squad 10", 0),
        ("Ranger Squad 2 - 4 rangers and one leader", "Ranger Squad 2 5", 0),
        ("Canoness Ysolde - jump pack, blessed weapon", "Ysolde 1", 2),
        ("Battle Sisters Squad A", "Battle Sisters A 10", 0),
        ("10 Battle Sisters w VSS, flamer", "Battle Sisters 10", 1),
        ("Squad of 6 Celestians in an Immolator", "Celestians 6, Immolator 1", 1),
        ("2x 10 Battle Sisters, veteran", "Battle Sisters 10, Battle Sisters 10", 2),
        ("2 squads of 7 Seraphim", "Seraphim 7, Seraphim 7", 2),
        ("2 Tactical Squads (10 men each)", "Tactical Squads 10, Tactical Squads 10", 0),
        ("Canoness\n- jump pack\n- blessed weapon", "Canoness 1", 2),
        ("Canoness with 5 Celestians", "Celestians 6", 3),
        ("Canoness\n  10 Battle Sisters\n  Barge, faith 3", "Canoness 1, Battle Sisters 10, Barge 1", 2),
        ("Inquisitor Lord with 3 warriors and 2 acolytes", "Inquisitor Lord Retinue 6", 0),
        ("Inquisitor Vex\nPriest, joins Inquisitor Vex", "Vex 2", 0),
        ("Tactical Squad\n- 9 Marines\n- Sergeant w/ power fist\n- Rhino", "Tactical Squad 10, Rhino 1", 0),
        ("Palatine\nEviscerator, cloak\n\n10 Sisters\nVSS\nFlamer", "Palatine 1, Battle Sisters 10", 2),
        ("HQ: Canoness (1#, 90 pts)\n   1 Canoness @ 90 pts (Eviscerator; Cloak)", "Canoness 1", 2),
        ("| Unit | Size | Pts |\n|---|---|---|\n| Seraphim | 8 | 176 |", "Seraphim 8", 1),
        ("Name\tModels\tPoints\nBattle Sisters\t12\t132", "Battle Sisters 12", 0),
        ("Ten Guardsmen; 3-man Crisis Team; Exorcist x1 135", "Guardsmen 10, Crisis Team 3, Exorcist 1", 0),
        ("Squad Agna: 10 Battle Sisters, VSS", "Squad Agna 10", 1),
        ("Agna (10 Sisters w/ flamer, Vet Sup)", "Agna 10", 1),
        ("10 Battle Sisters + veteran, flamer x2", "Battle Sisters 10", 1),
        ("5 Wardens. 1 flamer", "Wardens 5", 0),
        ("Captain in a suit of Terminator armour", "Captain 1", 0),
        ("General: character, faith 2\nRhino", "General 1, Rhino 1", 0),
        ("2 Exorcist tanks", "Exorcist 1, Exorcist 1", 0),
        ("2 units of 12x Corsairs in a Skiff", "Corsairs 12, Skiff 1, Corsairs 12, Skiff 1", 0),
        (
            "Seer Ilm- staff\nCapt. Vale\nRaiders: 11 raiders. Boss with claw.",
            "Seer Ilm 1, Capt. Vale 1, Raiders 12",
            0,
        ),
        ("HQ   Warboss\nT    20 Boyz\nHeavy = 3 Big gunz", "Warboss 1, Boyz 20, Big gunz 3", 0),
        ("Canoness\n+Jump pack\n+Eviscerator", "Canoness 1", 2),
        (
            "Army Name: Dawn\n- Mortal Realm: Ash\nUnits\n5 x Wardens\n- Artefact: Lamp\n- Spears\nAllies: 0 / 400",
            "Wardens 5",
            0,
        ),
        ("145 - Warboss, choppa\n220 - 30 Boyz", "Warboss 1, Boyz 30", 0),
        ("Terminators (200 points)\n• 1x Sergeant\n• 4x Terminator\n• 5x Storm bolter", "Terminators 5", 0),
    ],
)
def test_shorthand(text, units, faith_points):
    read = read_army(text)
    assert (sizes(read), pool(read)) == (units, faith_points)


BATTLESCRIBE = """\
++ Standard (Witch Hunters) [524pts] ++

+ Configuration +

Battle Size: Patrol (500 Point limit)

+ HQ +

Canoness [200pts]: Blessed Weapon, Cloak of St. Aspira
. Categories: HQ, Character
. Celestian Squad: Imagifer, 2x Meltagun
. . 4x Celestian
. . Celestian Superior
. . Immolator: Twin-linked Multi-melta

+ Troops +

Battle Sisters Squad [169pts]
. 11x Battle Sister: 11x Boltgun
. Sister Superior: Veteran Superior, Bolt Pistol

Dominion Squad [155pts]: 4x Battle Sister, 4x Flamer, Sister Superior
. Priest: Eviscerator

++ Total: [524pts] ++

Created with BattleScribe
"""
NEW_RECRUIT = """\
Xenos - Raiders - Tuesday - [195 pts]

# ++ Army Roster ++ [195 pts, 2 Detachment Points]
## Configuration
Detachment [2 Detachment Points]: Long Raid

## Character [45 pts]
Tinker [45 pts]: Wrench, Lucky Charm [10 pts]
  • Supporting: Raiders[1]

## Troops [150 pts]
Raiders [150 pts]:
• 1x Raider Boss: Claw
• 14x Raider: Pistol, Blade
"""
TOURNAMENT = """\
++++++++++
+ TOTAL ARMY POINTS: 190pts
+ NUMBER OF UNITS: 2
++++++++++

Char1: 1x Marshal (100 pts): Sabre
Old Medal (+10 pts)
Leading Militia

10x Militia (90 pts)
• 9x Militiaman
    9 with Rifle
• 1x Sergeant: Pistol
"""
PHONE_APP = """\
Tuesday (1,405 Points)

Free Companies
Strike Force (2,000 Points)

CHARACTERS

Old Aldous (105 Points)
  • Warlord
  • 2x Trained hawk
    1x Sabre

OTHER DATASHEETS

Hounds (200 Points)
• 1x Alpha Beast
◦ 1x Teeth
• 4x Hound
◦ 4x Teeth

Walking Castle (1,100 Points)

Exported with App Version: v1.0.0
"""


@pytest.mark.parametrize(
    ("text", "units"),
    [
        (BATTLESCRIBE, "Celestians 6, Immolator 1, Battle Sisters 12, Dominions 6"),
        (NEW_RECRUIT, "Tinker 1, Raiders 15"),
        (TOURNAMENT, "Marshal 1, Militia 10"),
        (PHONE_APP, "Old Aldous 1, Hounds 5, Walking Castle 1"),
    ],
    ids=["BattleScribe", "New Recruit", "tournament", "phone app"],
)
def test_an_apps_export(text, units):
    assert sizes(read_army(text)) == units


def test_an_exports_gear_goes_to_whoever_it_is_under():
    read = read_army(BATTLESCRIBE)
    carried = {name: arms(profile) for name, profile in profiles(read).items()}
    assert carried["Celestians"] == ["Boltgun", "2 Meltagun"]
    assert carried["Immolator"] == ["1 Twin-linked multi-melta"]
    assert carried["Battle Sisters Veteran"] == ["Bolt pistol"]
    assert carried["Dominions Priest"] == ["Laspistol", "Eviscerator"]
    assert pool(read) == 4


LATER_SISTERS = """\
Canoness (60 points)
• Warlord
• 1x Litanies of Faith

Battle Sisters Squad (105 points)
• Attached as: Bodyguard
  • 1x Sister Superior
  • 6x Battle Sister
    • 1x Simulacrum Imperialis
"""


def test_a_later_editions_export_has_no_faith_points_and_says_why():
    read = read_army(LATER_SISTERS)
    assert (sizes(read), pool(read)) == ("Canoness 1, Battle Sisters Squad 7", 0)
    assert read.notes == ("A later edition's list, so no Faith Points, and no figures",)


def test_gear_with_a_traits_word_in_it_is_only_gear():
    assert read_army("Lord, daemonic strength, spiky bits").unused == (("Lord", ("daemonic strength", "spiky bits")),)
