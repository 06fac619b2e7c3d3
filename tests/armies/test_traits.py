"""Editing a piece with traits."""

from dataclasses import replace

import pytest

from bot.armies.traits import revise
from bot.refusal import Refusal
from bot.rules.core.profiles import Phase, Power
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
        (CANONESS, "no save", {"save": None}),
        (CANONESS, "faith 1, own faith 2", {"faith_points": 1, "faith": 2}),
        (CANONESS, "not faithful", {"faithful": False, "faith_points": 0}),
        (SQUAD, "models 9, simulacrum", {"models": 9, "simulacrum": True}),
        (SQUAD, "faith points 1, faithful", {"faithful": True, "faith_points": 1}),
        (SEER, "faith 3 affinity 4 destiny 1", {"faith": 3, "affinity": 4, "destiny": 1}),
        (SEER, "no faith, pools faith", {"faith": 0, "pools_faith": True}),
        (SEER, "no power blast, no action Rally", {"powers": (DREAD,), "actions": ()}),
        (SEER, "power BLAST 3 assault", {"powers": (Power("BLAST", 3, Phase.ASSAULT), DREAD)}),
        (SEER, "power Bolt 1", {"powers": (BLAST, DREAD, Power("Bolt", 1))}),
    ],
)
def test_an_edit_changes_only_what_it_names(before, traits, changes):
    assert revise(before, traits) == replace(before, **changes)


@pytest.mark.parametrize(
    ("before", "traits", "way_forward"),
    [
        (SQUAD, "veteran", "/army add"),
        (SQUAD, "no priest", "/unit remove"),
        (CANONESS, "joins Agna", "/unit join"),
        (SEER, "character", "/army add"),
        (SQUAD, "2 meltaguns", "Traits look like"),
        (SQUAD, "ws 4", "Traits look like"),
        (CANONESS, "no claok", "Did you mean “cloak”"),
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
        revise(before, traits)
