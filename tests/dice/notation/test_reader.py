import pickle
import subprocess
import sys

import pytest

from bot.dice.chain import Chain, Shots, Stage
from bot.dice.notation import Misread, read, read_chain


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
        ("6#4d6k3", "6x 4d6kh3"),
        ("ld 10 -2 +1", "2d6<=9"),
        ("2d6<=9-1", "2d6<=8"),
        ("20 shots 3+ 4+", "20d6 3+ 4+"),
        ("d3+1 attacks hitting on 3+ wounding on 4+ sv 5+", "1d3+1 shots 3+ 4+ save 5+"),
        ("1d6 3+ 2+", "1d6 3+ 2+"),
        ("20 3+/4+/5+", "20d6 3+ 4+ save 5+"),
        ("20 3+, 4+, 5+ save", "20d6 3+ 4+ save 5+"),
        ("20 3+ reroll failed4+", "20d6 3+ reroll misses 4+"),
        ("12 3+ TL 4+", "12d6 3+ reroll misses 4+"),
        ("12 4+ twin linked", "12d6 4+ reroll misses"),
        ("5 3+ divine guidance 4+ 3+", "5d6 3+ 4+ save 3+ guidance"),
        ("5 4++", "5d6 4+"),
        ("10 2 or less", "10d6 2-"),
        ("10 4 or more", "10d6 4+"),
        ("10 2- reroll misses", "10d6r>2 2-"),
        ("d20+5 versus 15", "1d20+5 vs 15"),
        ("3d6!>12", "3d6! >12"),
        ("3d6! >4", "3d6! >4"),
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
        ("1d20 // spot check", "1d20", "spot check"),
        ("2d6 # charge; 1d6 # run", "2d6; 1d6", "1: charge, 2: run"),
        ("d8; 3x 2d6 charge; d4", "1d8; 3x 2d6; 1d4", "2–4: charge"),
        ("2d6; 3d8 # charge", "2d6; 3d8", "charge"),
        ("12 3+ 4+ twin-linked bolters", "12d6 3+ reroll misses 4+", "bolters"),
        ("12 3+ 4+ # rending", "12d6 3+ 4+", "rending"),
        ("d20 vs orcs", "1d20", "vs orcs"),
        ("d20+5 attack", "1d20+5", "attack"),
        ("d20+5 to hit", "1d20+5", "to hit"),
        ("d6 poison", "1d6", "poison"),
        ("d6+8 penetration", "1d6+8", "penetration"),
        ("2d6 high elves", "2d6", "high elves"),
        ("2d6 squad b", "2d6", "squad b"),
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
        ("20 3+ 4+ save", "4+ save", "save 5+"),
        ("d6 3+ 2+", "d6", "Write d6 shots 3+ 2+ to roll the number of shots, or 1 3+ 2+"),
        ("2d6; 3x d6+1 3+ 2+", "d6", "d6 shots 3+ 2+"),
        ("d3 hits 2+", "d3", "d3 shots 2+"),
        ("2d3 3+ 4+", "4+", "2d3 shots 3+ 4+"),
        ("2d6kh1 shots 3+ 4+", "shots", "plain dice"),
        ("500d6 shots 3+ 4+", "shots", "over 2,000 dice"),
        ("12 3+ 4+ rending", "rending", "cannot apply"),
        ("12 3+ 4+ with feel no pain", "feel no pain", "cannot apply"),
        ("12 3+ 4+ bolters twin-linked", "twin-linked", "straight after the needs"),
        ("20 3+ 4+ -1 to hit", "hit", "straight after its need"),
        ("20 3+ 4+ guidance", "guidance", "needs a save"),
        ("20 3+ 4+ 5+ no save", "no save", "in place of the save"),
        ("20 3+ 5++", "5++", "in order"),
        ("20 3+ t4", "t4", "Toughness"),
        ("10 3+ rr1", "rr1", "reroll 1s to reroll once"),
        ("10d6rr1 3+ 4+", "3+", "only once"),
        ("d6rr<7", "rr<7", "at least 1 face"),
        ("d6r1rr2", "rr2", "one of the two"),
        ("d6rr<6!", "!", "always explode"),
        ("5d10!!k3", "!!", "compounds"),
        ("3d6!>4", "!>4", "Write e>4"),
        ("4d6 ie", "ie", "other dice bots"),
        ("10d6<=2", "<=", "write 10d6 2-"),
        ("2d6 7-", "7-", "write 2d6<=7"),
        ("ld 10+2", "ld 10", "never fail"),
        ("2d6; ; d8", " ", "nothing to roll"),
        ("1d20 adv", "adv", "2d20kh1"),
        ("2d6 squad 2", "2", "put # before it"),
        ("2d6 charge scatter", "scatter", "with ; between"),
        ("2d6 charge; run", "run", "starts another roll, even in a label"),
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
        ("21x d6", "21x d6", "1 to 20 rolls"),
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


@pytest.mark.parametrize(
    "text",
    [
        *("12 3+ 4+ Rending!", "12 3+ 4+ in cover", "12 3+ 4+ master-crafted", "10 4+ poisoned", "ld 9 stubborn"),
        *("20 3+ 4+ reroll failed hits", "20 3+ 4+ 3+ with guidance", "12 3+ 4+ twinlnked", "10 4+ sustained hits"),
        *("3d6 !!", "3d6 !p", "10d6 ! 4+", "4d6 !kh3", "4d6 s", "4d6 stats unsort", "4d6 mi", "2d6+1 kh"),
        *("d20+5 stealth adv", "d20+3 guidance", "2d6 crit", "2d20 high", "4d6 drop one", "d20 bless + str"),
        *("2d6 plus one", "2d6 twice", "10d6 4+ or better", "2d6 and d%", "d6 vs"),
    ],
)
def test_a_word_that_looks_like_a_rule_is_never_a_label(text):
    with pytest.raises(Misread, match="label"):
        read(text)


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


def test_reading_a_chain():
    chain = Chain(20, Stage(3, (1, 2)), Stage(4, modifier=1), Stage(5))
    assert read_chain("20 3+ reroll misses 4+ +1 5+ bolters") == (chain, "bolters")
    assert read_chain("2d3+1 shots 3+ 4+ no save")[0] == Chain(7, Stage(3), Stage(4), None, Shots(2, 3, 1), True)


@pytest.mark.parametrize(
    ("text", "hint"),
    [("12 3+", r"12 3\+ 4\+"), ("2d6", "hit, wound"), ("2x 5 3+ 4+", "one"), ("5 3+ 4+ 3+ guidance", "Act")],
)
def test_anything_else_is_not_a_chain(text, hint):
    with pytest.raises(Misread, match=hint):
        read_chain(text)


def test_rolling_does_not_load_icepool():
    imports = "import sys, bot.dice.notation, bot.dice.rolling, bot.dice.chance; sys.exit('icepool' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", imports], check=False).returncode == 0
