"""Editing a piece with traits."""

import pytest

from bot.armies.text import read_army
from bot.armies.traits import read_edit
from bot.refusal import Refusal
from bot.rules.core.profiles import NO_SAVE, Kind, Phase, Power
from bot.values import copy_with
from tests.armies.reading import piece

CANONESS = piece("Canoness, litanies, cloak")
SQUAD = piece("10 Battle Sisters")
SEER = piece("Seer, faith 1, power Blast 2 shooting, power Dread 1, action Rally 1")
BLAST, DREAD = SEER.powers


@pytest.mark.parametrize(
    ("before", "traits", "changes"),
    [
        (CANONESS, "no cloak, No Litanies", {"cloak": False, "litanies": False}),
        (CANONESS, "ld 9, s 4, i 5, save 4+", {"leadership": 9, "strength": 4, "initiative": 5, "save": 4}),
        (CANONESS, "no save", {"save": NO_SAVE}),
        (CANONESS, "faith 1, own faith 2", {"faith_points": 1, "faith": 2}),
        (CANONESS, "not faithful", {"faithful": False, "faith_points": 0}),
        (SQUAD, "models 9, simulacrum", {"models": 9, "simulacrum": True}),
        (SQUAD, "faith points 1, faithful", {"faithful": True, "faith_points": 1}),
        (SEER, "faith 3 affinity 4 destiny 1", {"faith": 3, "affinity": 4, "destiny": 1}),
        (SEER, "no faith, pools faith", {"faith": 0, "pools_faith": True}),
        (SEER, "no power blast, no action Rally", {"powers": (DREAD,), "actions": ()}),
        (SEER, "power BLAST 3 assault", {"powers": (Power("BLAST", 3, Phase.ASSAULT), DREAD)}),
        (SEER, "character", {"kind": Kind.CHARACTER}),
        (SQUAD, "size 7", {"models": 7}),
        (SQUAD, "ws 4, t 4, fearless", {"weapon_skill": 4, "toughness": 4, "fearless": True}),
        (SQUAD, "2 meltaguns", {"weapons": piece("10 Battle Sisters, 2 meltaguns").weapons}),
        (piece("10 Battle Sisters, flamer"), "no flamer", {"weapons": SQUAD.weapons}),
        (piece("10 Battle Sisters, flamer"), "2 flamers", {"weapons": piece("10 Sisters, 2 flamers").weapons}),
        (SEER, "power Bolt 1", {"powers": (BLAST, DREAD, Power("Bolt", 1))}),
    ],
)
def test_an_edit_changes_only_what_it_names(before, traits, changes):
    assert read_edit(before, traits).profile == copy_with(before, **changes)


@pytest.mark.parametrize(
    ("before", "traits", "way_forward"),
    [
        (CANONESS, "veteran", "Only a squad"),
        (SQUAD, "no veteran", "/unit remove"),
        (SQUAD, "no priest", "/unit remove"),
        (CANONESS, "joins Agna", "/unit join"),
        (SQUAD, "character", "/army add"),
        (SQUAD, "2 banners", "Traits look like"),
        (SQUAD, "m 6", "Traits look like"),
        (SQUAD, "no flamer", "no weapon called “Flamer”"),
        (CANONESS, "no claok", "Did you mean “no cloak”"),
        (SQUAD, "litanies", "its Veteran"),
        (SQUAD, "faith 1", "Add “faithful”"),
        (CANONESS, "models 2", "Only a squad"),
        (SQUAD, "models 0", "1 to 200"),
        (SEER, "no power Blest", "Did you mean Blast"),
        (SEER, " , ", "no trait to change"),
    ],
)
def test_a_refused_edit_gives_the_way_forward(before, traits, way_forward):
    with pytest.raises(Refusal, match=way_forward):
        read_edit(before, traits)


@pytest.mark.parametrize("squad", ['10 Battle Sisters "Agna"', '8 Seraphim "Wings", 2 twin hand flamers', "9 Boyz"])
def test_an_added_veteran_is_the_one_that_army_text_gives(squad):
    edit = read_edit(piece(squad), "veteran with eviscerator")
    written = read_army(f"{squad}, veteran with eviscerator").army
    assert [edit.profile, edit.veteran] == [recruit.profile for recruit in written]


def test_a_size_includes_the_veteran_that_the_squad_has():
    squad, veteran = (recruit.profile for recruit in read_army("10 Battle Sisters, veteran").army)
    edit = read_edit(squad, "size 7, veteran ld 10", veteran)
    assert (edit.profile, edit.veteran) == (copy_with(squad, models=6), copy_with(veteran, leadership=10))
