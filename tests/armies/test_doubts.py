"""Where a list could mean two things, nothing is mustered until the player has said which."""

import pytest

from bot.armies.text import read_army
from bot.refusal import Refusal
from tests.armies.reading import sizes


@pytest.mark.parametrize(
    ("text", "outcomes"),
    [
        ("5 Celestines", {"Celestians": "Celestians 5", "Saint Celestine": "Saint Celestine 1"}),
        ("Conaness, jump pack", {"Canoness": "Canoness 1", "Keep as typed": "Conaness 1"}),
        ("Cannoness Ysolde", {"Canoness": "Ysolde 1", "Keep as typed": "Cannoness Ysolde 1"}),
        ("8 Serafim", {"Seraphim": "Seraphim 8", "Keep as typed": "Serafim 8"}),
        ("6 Retribution Squad", {"Retributors": "Retributors 6", "Keep as typed": "Retribution Squad 6"}),
        ("Dominion Cruiser", {"Dominions": "Dominions 5", "Keep as typed": "Dominion Cruiser 1"}),
        ("10 Battle Sisters + preist", {"Priest": "Battle Sisters 11", "Only gear": "Battle Sisters 10"}),
        ("Boyz Mob: 20 boyz, nob", {"20 models": "Boyz Mob 20", "21 models": "Boyz Mob 21"}),
        ("9 Battle Sisters + VSS", {"9 models": "Battle Sisters 9", "10 models": "Battle Sisters 10"}),
        ("11 Sisters\n  1 Veteran", {"11 models": "Battle Sisters 11", "12 models": "Battle Sisters 12"}),
        ("6 Repentia + Mistress", {"6 models": "Repentia 6", "7 models": "Repentia 7"}),
        ("5 Nobz & Doctor", {"5 models": "Nobz 5", "6 models": "Nobz 6"}),
        ("19 Boyz, Boss Nob", {"19 models": "Boyz 19", "20 models": "Boyz 20"}),
        ("Agna: 10 Marines", {"11 models": "Agna 11", "10 models": "Agna 10"}),
        ("Warboss\n\n10 Boyz", {"A title or a note": "Boyz 10", "A piece": "Warboss 1, Boyz 10"}),
        ("Rhino\nIs it legal?", {"A title or a note": "Rhino 1", "A piece": "Rhino 1, Is it legal? 1"}),
        (
            "10 Boyz, Trukk x2",
            {"The whole line": "Boyz 10, Trukk 1, Boyz 10, Trukk 1", "Only “Trukk”": "Boyz 10, Trukk 2"},
        ),
        ("Boyz - 20", {"20 models": "Boyz 20", "20 points": None}),
        ("Boyz 20", {"20 models": "Boyz 20", "Part of the name": "Boyz 20 1"}),
        ("Predator (135)", {"135 points": "Predator 1", "135 models": "Predator 135"}),
        ("Seraphim Squad x2", {"2 squads": "Seraphim 5, Seraphim 5", "2 models": "Seraphim 2"}),
        ("Barge\nLascannon", {"Part of it": "Barge 1", "A piece of its own": "Barge 1, Lascannon 1"}),
        (
            "10 Boyz\n  - 5 Grots",
            {"A unit of its own": "Boyz 10, Grots 5", "More models": "Boyz 15", "Only gear": "Boyz 10"},
        ),
        (
            "Horde\n- Warboss",
            {
                "Pieces, under a heading": "Warboss 1",
                "More pieces": "Horde 1, Warboss 1",
                "Its gear or models": "Horde 1",
            },
        ),
    ],
)
def test_each_choice_gives_its_army(text, outcomes):
    (doubt,) = read_army(text).doubts
    assert doubt.choices == tuple(outcomes)
    for choice, outcome in outcomes.items():
        answered = read_army(text, {doubt.key: choice})
        assert sizes(answered) == outcome if outcome else answered.open_doubts


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("10 Battle Sisters, Vetran Superior", "Did you mean “Veteran Superior”"),
        ("10 Battle Sisters, 2 meltagnus", "Did you mean “2 Meltagun”"),
        ("10 Battle Sisters, Superior upgraded to Veteran", "Did you mean “Veteran”"),
        ("Bikers - 3 w/ pistols, 2 w/ flamers", "How many models"),
        ("The Reds: Second Detachment", "What is this"),
        ("Militia: 17 farmhands", "How many models"),
        ("Commander, 2 drones with carbines", "How many models"),
        ("Horror, afinity 4", "Did you mean “Affinity 4”"),
        ("Horror (afinity)", "“affinity 4”"),
        ("Horror, power Blast", "power Blast 2"),
        ("Horror, power Blast 2 and Bolt 1", "“Bolt 1” is not a trait"),
        ("Horror, power Blast 2 shoting", "2 shooting"),
        ("Horror, faith -1", "not a trait"),
        ("Tactical Squad (170 pts)", "How many models"),
        ("Lychguard (85 points)\n• 5x Thing", "How many models"),
    ],
)
def test_there_is_no_army_while_a_doubt_is_open(text, question):
    with pytest.raises(Refusal, match=f"^Line 3, “.*{question}"):
        _ = read_army(f"Rhino (50 pts)\nExorcist (135 pts)\n{text}").army


def test_every_doubt_is_found_at_once_and_keeps_its_answer():
    text = "Cannoness\n8 Seraphin\n5 Domnions"
    first, second, third = read_army(text).doubts
    partly = read_army(text, {second.key: "Seraphim", third.key: "not a choice"})
    assert [doubt.answer for doubt in partly.doubts] == [None, "Seraphim", None]
    assert partly.open_doubts == [first, third]
