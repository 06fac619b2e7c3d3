"""What one entry of army text becomes."""

import pickle

import pytest

from bot.armies.samples import SAMPLES
from bot.armies.text import read_army
from bot.refusal import Refusal
from bot.rules.core.profiles import NO_SAVE, Kind, Phase, Power, Profile
from tests.armies.reading import layout, piece, pool, profiles


@pytest.mark.parametrize(
    ("entry", "kind", "sororitas", "faithful", "points", "models", "figures"),
    [
        ("Canoness", Kind.CHARACTER, True, True, 2, 1, (10, 3, None, 4, 3)),
        ("Palatine", Kind.CHARACTER, True, True, 1, 1, (9, 3, None, 4, 3)),
        ("Saint Celestine", Kind.CHARACTER, True, True, 3, 1, (10, 3, 5, 5, 2)),
        ("Celestians", Kind.SQUAD, True, True, 1, 5, (9, 3, None, 4, 3)),
        ("Seraphim", Kind.SQUAD, True, True, 1, 5, (9, 3, None, 4, 3)),
        ("Battle Sisters", Kind.SQUAD, True, False, 0, 10, (8, 3, None, 3, 3)),
        ("Dominions", Kind.SQUAD, True, False, 0, 5, (8, 3, None, 3, 3)),
        ("Retributors", Kind.SQUAD, True, False, 0, 5, (8, 3, None, 3, 3)),
        ("Repentia", Kind.SQUAD, False, False, 0, 5, (6, 3, 6, 3, 4)),
        ("Priest", Kind.PRIEST, False, False, 0, 1, (8, 3, None, 4, NO_SAVE)),
        ("Inquisitor Lord", Kind.CHARACTER, False, False, 0, 1, (10, 3, None, 4, 3)),
        ("Inquisitor", Kind.CHARACTER, False, False, 0, 1, (8, 3, None, 4, 4)),
    ],
)
def test_a_known_entry_brings_its_figures(entry, kind, sororitas, faithful, points, models, figures):
    one = piece(entry)
    assert (one.name, one.kind, one.sororitas, one.faithful) == (entry, kind, sororitas, faithful)
    assert (one.faith_points, one.models, one.celestine) == (points, models, entry == "Saint Celestine")
    assert (one.leadership, one.strength, one.weapon_strength, one.initiative, one.save) == figures


@pytest.mark.parametrize(
    ("typed", "entry"),
    [
        ("sisters of battle", "Battle Sisters"),
        ("BATTLE SISTER SQUAD", "Battle Sisters"),
        ("St. Celestine", "Saint Celestine"),
        ("Celestian Squad", "Celestians"),
        ("Sisters Repentia", "Repentia"),
        ("Ordo Hereticus Inquisitor Lord", "Inquisitor Lord"),
        ("**Canoness**", "Canoness"),
    ],
)
def test_usual_spellings(typed, entry):
    assert piece(typed) == piece(entry)


@pytest.mark.parametrize(
    "name",
    ["Paladins", "Minions", "Rune Priest", "Sisters of Silence", "Veterans", "Trukk 2", "Vulture (IA)", "'Ard Boyz"],
)
def test_any_other_name_is_a_plain_piece(name):
    assert piece(name) == Profile(name)


def test_names_stay_as_typed_but_for_what_cannot_be_seen():
    markup = "@everyone <@&1> **x** [a](http://b)"
    assert piece(markup).name == piece(f'Canoness "{markup}"').name == markup
    assert piece('Canoness "Fire, with; 45 pts"').name == "Fire, with; 45 pts"
    assert piece("Ag\u200bna\x07\u202e").name == "Agna"


def test_a_name_quoted_alone_insists_on_a_plain_piece():
    assert piece('3 "Cannoness"') == Profile("Cannoness", models=3)
    assert read_army('"Canoness"').notes == ("Canoness: a plain piece, because its whole name is in quotes",)


def test_the_count_includes_the_veteran_and_excludes_the_priest():
    read = read_army('Rhino; 10 Battle Sisters "Agna", veteran, simulacrum, priest, litanies, cloak')
    assert layout(read)[1:] == [("Agna", 9, None), ("Agna Veteran", 1, 1), ("Agna Priest", 1, 1)]
    _, squad, veteran, priest = profiles(read).values()
    assert (squad.faithful, squad.simulacrum, squad.litanies, squad.cloak) == (False, True, False, False)
    assert (veteran.kind, veteran.faithful, veteran.sororitas, veteran.leadership) == (Kind.VETERAN, True, True, 9)
    assert (veteran.litanies, veteran.armour_save, veteran.simulacrum) == (True, 2, False)
    assert priest.kind is Kind.PRIEST


@pytest.mark.parametrize(
    ("text", "squad", "veteran"),
    [
        ("10 Battle Sisters, veteran", 0, 1),
        ("10 Battle Sisters, veteran, faith 2", 0, 2),
        ("10 Battle Sisters, veteran, faithful", 1, 0),
        ("5 Seraphim, veteran", 1, 0),
        ("5 Seraphim, veteran, 2 faith", 2, 0),
        ("6 Militants, faith 1, veteran, sororitas", 0, 1),
        ("10 Guardsmen, veteran", 0, 0),
    ],
)
def test_who_carries_a_squads_contribution(text, squad, veteran):
    assert [recruit.profile.faith_points for recruit in read_army(text).army] == [squad, veteran]


def test_only_a_sisters_veteran_is_faithful():
    assert not profiles(read_army("5 Repentia, veteran"))["Repentia Veteran"].faithful


@pytest.mark.parametrize(
    ("text", "contributes", "own"),
    [("Canoness, faith 3", 3, 0), ("Canoness, own faith 3", 2, 3), ("Barge, 3 faith", 0, 3)],
)
def test_what_faith_means(text, contributes, own):
    assert (piece(text).faith_points, piece(text).faith) == (contributes, own)


@pytest.mark.parametrize(
    "figures",
    [
        "ld 7, s 4, weapon strength 6, i 2, save 5+",
        "Leadership: 7, Strength 4 (6), Initiative = 2, 5+ armour save",
        "WS4 S4 T3 I2 Ld7 Sv5+, weapon s 6",
    ],
)
def test_figures_can_be_overridden(figures):
    one = piece(f"Canoness, {figures}")
    assert (one.leadership, one.strength, one.weapon_strength, one.initiative, one.save) == (7, 4, 6, 2, 5)


def test_a_followers_figures_can_be_overridden():
    pieces = profiles(read_army("5 Dominions, veteran ld 10, priest save 5+")).values()
    assert [(one.leadership, one.save) for one in pieces] == [(8, 3), (10, 3), (8, 5)]


def test_powers_and_actions():
    seer = piece('Seer, power Fire and Fury (2, shooting), power: Dread 1, action "Plan 9" 3 in the Assault phase')
    assert seer.powers == (Power("Fire and Fury", 2, Phase.SHOOTING), Power("Dread", 1))
    assert seer.actions == (Power("Plan 9", 3, Phase.ASSAULT),)


def test_gear_with_no_effect_is_listed():
    read = read_army('5 Seraphim "Agna", 2 melta bombs, force stave, Seraphim Superior')
    assert read.unused == (("Agna", ("2 melta bombs", "force stave", "Seraphim Superior")),)
    assert read.army == read_army('5 Seraphim "Agna"').army


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Seraphim", "no count, so 5"),
        ("12 Seraphim", "5 to 10 is usual"),
        ("5 Dominions", "no Veteran"),
        ("Boyz", "no count, so 1"),
        ("6 Militants, sororitas, faithful", "contributes no Faith Points"),
    ],
)
def test_assumptions_are_noted(text, note):
    assert note in "".join(read_army(text).notes)


def test_counted_characters_are_separate_and_unnumbered():
    assert layout(read_army("2 Priests")) == [("Priest", 1, None)] * 2


@pytest.mark.parametrize(
    ("text", "joins"),
    [
        ("Canoness, joins sisters of battle; 10 Battle Sisters, veteran", [1, None, 1]),
        ("5 Dominions, veteran; Rhino; Priest, joins domin", [None, 0, None, 0]),
        ("5 Dominions, veteran; Priest, joins Dominions Veteran", [None, 0, 0]),
        ("Palatine, joins Canoness; Canoness, priest, joins Seraphim; Seraphim", [3, 3, 3, None]),
        ("Canoness, priest", [None, 0]),
        ("Canoness, priest, joins Fire and Steel", ["Fire and Steel", "Fire and Steel"]),
    ],
)
def test_joining_points_at_the_units_head(text, joins):
    assert [recruit.joins for recruit in read_army(text).army] == joins


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Horror afinity 4", "comma before “afinity 4”"),
        ("Horror, power Blast 0", "cost runs from 1"),
        ("Horror, destiny 100", "0 to 99"),
        ("Horror, faith 1, faith 2", "given twice"),
        ("Horror" + "".join(f", power P{n} 1" for n in range(11)), "up to 10 powers"),
        ("10 Battle Sisters, faith 2", "who contributes"),
        ("Inquisitor, faith points 1", "who contributes"),
        ("10 Battle Sisters, litanies", "need a Veteran"),
        ("Canoness, veteran", "Only a squad has a Veteran"),
        ("Canoness, simulacrum", "Only a squad carries"),
        ("Seraphim, character", "are a squad"),
        ("Seraphim, models 9", "count goes first"),
        ("Boyz, veteran", "2 or more"),
        ("0 Boyz", "1 to 200 models"),
        ("201 Boyz", "1 to 200 models"),
        ("45 Canoness", "1 to 9 characters"),
        ("10 Boyz x12", "two counts"),
        ('Canoness "Agna', "quote is left open"),
        ('Canoness "\u200b"', "name is missing"),
        ("A" * 41, "up to 40 characters"),
        ("Boyz, joins Rhino", "Only a character or a Priest"),
        ("Canoness, joins Canoness", "cannot join itself"),
        ("Canoness, joins Palatine; Palatine, joins Canoness", "in a circle"),
        ("Canoness, joins Priest; Priest", "Priest on his own"),
        ("Canoness, joins Seraphim; Seraphim; Seraphim", "Several pieces"),
    ],
)
def test_a_faulty_entry_refuses_the_list_and_names_its_line(text, cause):
    with pytest.raises(Refusal, match=f"^Line 3, “.*{cause}"):
        read_army(f"Rhino\nExorcist\n{text}")


def test_the_samples_read_with_nothing_skipped_or_assumed():
    armies = {name: read_army(text) for name, text in SAMPLES.items()}
    assert [pool(read) for read in armies.values()] == [6, 0, 0, 0]
    assert not any(read.notes or read.unused or read.doubts for read in armies.values())
    assert layout(armies["Empire Fleet"]) == [("Empire Barge", 1, None), ("Captain Vale", 1, 0), ("Escort", 1, None)]
    assert pickle.loads(pickle.dumps(armies)) == armies
