import pickle
import subprocess
import sys

import pytest

from bot.dice.chain import Chain, Stage
from bot.dice.notation import Misread, read, read_chain, with_count
from bot.refusal import Refusal


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("2d6 x 10", "2d6*10"),
        ("2×d6", "2*1d6"),
        ("d6÷2", "1d6/2"),
        ("2d6 ≥ 5", "2d6>=5"),
        ("d6-(d6-1)", "1d6-(1d6-1)"),
        ("((d6))+(2*3)", "1d6+2*3"),
        ("2d20kh", "2d20kh1"),
        ("4d6kh3r1", "4d6r1kh3"),
        ("3d6e6", "3d6!"),
        ("3d6e5e6", "3d6e>4"),
        ("10d6 re-roll ones", "10d6r1"),
        ("10 4+ reroll 1s and 2s", "10d6 4+ reroll 1s and 2s"),
        ("10 4+ +1", "10d6+1 4+"),
        ("10d6r1+1 4+", "10d6+1 4+ reroll 1s"),
        ("20 hit 3+ to wound 4+ save 4++", "20d6 3+ 4+ save 4+"),
        ("20 3+4+5+", "20d6 3+ 4+ save 5+"),
        ("6x4d6k3", "6x 4d6kh3"),
        ("6× 4d6k3", "6x 4d6kh3"),
        ("2d6; 2d6; 3 scatter", "2x 2d6; 3x scatter"),
    ],
)
def test_other_spellings(text, dice):
    assert read(text).dice == dice


@pytest.mark.parametrize(
    ("text", "dice", "label"),
    [
        ("2d6 # Charge 2", "2d6", "Charge 2"),
        ("2d6 ! charge", "2d6", "charge"),
        ("2d6! charge", "2d6!", "charge"),
        ("10wh4+ ! bolters", "10d6 4+", "bolters"),
        ("1D20+4 Perception", "1d20+4", "Perception"),
        ("2d6 charge  roll", "2d6", "charge roll"),
        ("10 3+ armour save", "10d6 3+", "armour save"),
        ("2d6 Klärung", "2d6", "Klärung"),
        ("2d6 xenos – İstanbul", "2d6", "xenos – İstanbul"),
        ("2d6 # @everyone <@&1> **x** [a](http://b)", "2d6", "@everyone <@&1> **x** [a](http://b)"),
    ],
)
def test_labels_are_kept_as_typed(text, dice, label):
    assert (read(text).dice, read(text).label) == (dice, label)


@pytest.mark.parametrize(
    ("text", "place", "hint"),
    [
        ("10d6>=4", ">=", "never fail. To count the dice that reach 4, write 10d6 4+"),
        ("2d6>12", ">", "never pass"),
        ("10d64+", "10d64+", "Did you mean 10d6 4+?"),
        ("2d6 1d3", "1d3", "Put + before 1d3 to add it, or ;"),
        ("4d6 d3", "d3", "Put + before d3"),
        ("10d6 rerol 1s", "rerol", "unknown word. Did you mean reroll?"),
        ("20 3+ bolters reroll misses", "reroll", "after the dice"),
        ("20 3+ 4+ save", "save", "save 5+"),
        ("1d20 adv", "adv", "2d20kh1"),
        ("2d6 squad 2", "2", "put # before it"),
        ("2d6 charge; scatter", "scatter", "with ; between"),
        ("2d6 charge; run", "charge;", "A label goes last"),
        ("4d6 k", "k", "touching its number"),
        ("3d6 !", "!", "leave out the space"),
        ("1d6+", "+", "ends in +"),
        ("(1d6+2", "(", "never closed"),
        ("1d6)", ")", "closes nothing"),
        ("2d 6", "d", "no space"),
        ("10d6 4", "4", "4+"),
        ("d6*1.5", ".", "whole numbers"),
        ("1d0", "1d0", "from 1 to 1,000 sides"),
        ("1d1001", "1d1001", "from 1 to 1,000 sides"),
        ("0d6", "0d6", "at least one die"),
        ("1d6/0", "/", "divide by zero"),
        ("6/(d6-1)", "/", "divide by zero"),
        ("2d6kh3", "kh3", "keeps more dice than it rolls"),
        ("2d6dl2", "dl2", "drops every die"),
        ("4d6kh3kl1", "kl1", "only once"),
        ("3d1!", "!", "always explode"),
        ("3d6e>0", "e>0", "always explode"),
        ("3d6r7", "r7", "no face 7"),
        ("d66r17", "r17", "no face 17"),
        ("10d6 reroll misses", "reroll misses", "after the need"),
        ("20 7+", "7+", "No D6 can make 7+"),
        ("2d6+3d6 4+", "4+", "one pool"),
        ("20d8 3+ 4+", "4+", "plain D6"),
        ("20 4+ save 5+", "save 5+", "in order"),
        ("20 3+ 4+ 5+ 6+", "6+", "three needs at most"),
        ("20 500d100", "20 500d100", "over 2,000 dice"),
        ("1001d66", "1001d66", "over 2,000 dice"),
        ("9999999d999999999", "9999999d999999999", "over 2,000 dice"),
        ("21x d6", "21x", "1 to 20 rolls"),
        ("20x d6; d8", "20x d6; d8", "1 to 20 rolls"),
        ("d6+1000001", "1000001", "up to 1,000,000"),
        ("d6*1000000*1000", "*", "over 1,000,000,000"),
        ("2d6 # " + "a" * 195, "a", "over 200 characters"),
        ("bolters", "bolters", "not dice notation"),
        ("14 bolters", "14 bolters", "no dice"),
        ("", "", "nothing to roll"),
    ],
)
def test_a_mistake_is_pointed_at_with_a_way_forward(text, place, hint):
    with pytest.raises(Misread) as refused:
        read(text)
    window, carets = refused.value.pointer.split("\n")
    assert hint in str(refused.value)
    assert window[carets.index("^") : len(carets)] == place


def test_the_pointer_is_a_window_that_cannot_close_its_code_block():
    with pytest.raises(Misread) as refused:
        read("1d6+" * 20 + "```" + "+1" * 20)
    assert refused.value.pointer == "…d6+1d6+1d6+1d6+'''+1+1+1+1+1+1…\n                ^"


def test_readings_and_mistakes_cross_between_processes():
    reading = read("2x 20 3+ 4+; (4d6kh3+1)*2>20 # label")
    assert pickle.loads(pickle.dumps(reading)) == reading
    misread = pickle.loads(pickle.dumps(Misread("No.", "x\n^")))
    assert (str(misread), misread.pointer) == ("No.", "x\n^")


def test_only_one_roll_with_a_number_is_comparable():
    assert all(read(text).comparable for text in ["d6", "2d6+1", "10 4+", "10 3+ 4+"])
    assert not any(read(text).comparable for text in ["2x d6", "d6; d8", "ld 7", "scatter", "artillery"])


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
    assert with_count(read(text), 14) == read(changed)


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
    with pytest.raises(Refusal, match=why):
        with_count(read(text), count)


def test_reading_a_chain():
    chain = Chain(20, Stage(3, (1, 2)), Stage(4, modifier=1), Stage(5))
    assert read_chain("20 3+ reroll misses 4+ +1 5+ bolters") == (chain, "bolters")


@pytest.mark.parametrize(("text", "hint"), [("12 3+", r"12 3\+ 4\+"), ("2d6", "hit, wound"), ("2x 5 3+ 4+", "one")])
def test_anything_else_is_not_a_chain(text, hint):
    with pytest.raises(Misread, match=hint):
        read_chain(text)


def test_rolling_does_not_load_icepool():
    imports = "import sys, bot.dice.notation, bot.dice.rolling, bot.dice.chance; sys.exit('icepool' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", imports], check=False).returncode == 0
