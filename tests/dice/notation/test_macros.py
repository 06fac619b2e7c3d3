import pytest

from bot.dice.notation import Misread, read, read_with_macros

MACROS = {
    "bolters": "10 3+ 4+",
    "Heavy bolters": "6 3+ 3+ 4+",
    "heavy": "2d6",
    "flamer": "d6 shots 1+ 4+ # whoosh",
    "sword": "1d8+3",
    "morale": "ld 9",
    "2 handed": "2d6+1",
    "this; that": "d20; d8",
    "2d6": "d4",
}


@pytest.mark.parametrize(
    ("text", "dice", "label"),
    [
        ("BOLTERS", "10 3+ 4+", "bolters"),
        ("14 bolters", "14 3+ 4+", "bolters"),
        ("14 bolters 5+", "14 3+ 4+ 5+", "bolters"),
        ("3x bolters", "3x 10 3+ 4+", "bolters"),
        ("3x 14 bolters 5+ # orks", "3x 14 3+ 4+ 5+", "bolters: orks"),
        ("bolters overwatch", "10 3+ 4+", "bolters: overwatch"),
        ("bolters 3+ twin-linked guidance", "10 3+ reroll misses 4+ 3+ guidance", "bolters"),
        ("heavy bolters", "6 3+ 3+ 4+", "Heavy bolters"),
        ("heavy bolters 6+", "6 3+ 3+ 6+", "Heavy bolters"),
        ("heavy bolters no save", "6 3+ 3+ no save", "Heavy bolters"),
        ("flamer", "d6 shots 1+ 4+", "whoosh"),
        ("8 bolters; 2d6; 2x flamer", "8 3+ 4+; 2d6; 2x d6 shots 1+ 4+", "1: bolters, 3–4: whoosh"),
        ("2d6 # charge; sword", "2d6; d8+3", "1: charge, 2: sword"),
        ("sword+2", "d8+3+2", "sword"),
        ("sword*2", "(d8+3)*2", "sword"),
        ("morale -1", "ld 8", "morale"),
        ("2 handed", "2d6+1", "2 handed"),
        ("3 2 handed", "3d6+1", "2 handed"),
        ("2x this; that", "d20; d8; d20; d8", "this; that"),
        ("2d6", "2d6", ""),
        ("d6 bolters", "d6", "bolters"),
    ],
)
def test_a_macro_stands_for_its_dice(text, dice, label):
    reading = read_with_macros(text, MACROS)
    assert (reading.parts, reading.label) == (read(dice).parts, label)
    assert read(reading.dice).parts == reading.parts


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("boltres", "no macro of that name. Did you mean bolters"),
        ("2d6; 14 bolter 5+", "“bolter” is not dice notation, and you have no macro"),
        ("heavy bolter", "Did you mean Heavy bolters"),
        ("lasguns", "no macro of that name. Yours: bolters"),
        ("bolters flamer", "Put ; between bolters and flamer"),
        ("bolters reroll misses", "any of its needs"),
        ("bolters -1", "any of its needs"),
        ("bolters rending", "cannot apply"),
        ("3 flamer", "put 3x before it"),
        ("21x bolters", "1 to 20 rolls"),
        ("1500 bolters; 1500 bolters", "over 2,000 dice"),
        ("bolters # " + "a" * 200, "over 200 characters"),
        ("scater", "Did you mean scatter"),
        ("2d6+", "ends in"),
    ],
)
def test_what_is_neither_dice_nor_a_macro_is_explained(text, why):
    with pytest.raises(Misread, match=why) as refused:
        read_with_macros(text, MACROS)
    assert refused.value.pointer.endswith("^")


def test_only_a_label_can_follow_a_macro_of_different_rolls():
    macros = {"both": "d20; d8"}
    assert read_with_macros("both # orcs", macros).label == "both: orcs"
    with pytest.raises(Misread, match="only a label"):
        read_with_macros("both +1", macros)


@pytest.mark.parametrize(
    ("text", "changed"),
    [
        ("10 3+ reroll 1s 4+ # bolters", "14 3+ reroll 1s 4+ # bolters"),
        ("10d6+1 4+", "14d6+1 4+"),
        ("(2d8+1)*2", "(14d8+1)*2"),
        ("3x 4d6kh3", "3x 14d6kh3"),
        ("10d6>=30", "14d6>=30"),
    ],
)
def test_changing_the_count(text, changed):
    assert read_with_macros("14 guns", {"guns": text}).parts == read(changed).parts


@pytest.mark.parametrize(
    ("text", "count", "why"),
    [
        ("2d6+1d3", 3, "no single pool"),
        ("2d6; 3d8", 3, "no single pool"),
        ("artillery", 3, "no single pool"),
        ("4d6kh3", 2, "keeps more"),
        ("2d6", 0, "from 1 to 2,000"),
        ("3x 2d6", 1000, "over 2,000"),
    ],
)
def test_a_count_that_cannot_be_changed(text, count, why):
    with pytest.raises(Misread, match=why):
        read_with_macros(f"{count} guns", {"guns": text})
