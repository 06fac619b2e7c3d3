"""Notation and macros, through each command that takes dice."""

import pytest

MACROS = {"heavy bolters": "9 3+ 3+", "bolters": "20 3+ 4+", "initiative": "d6+1", "2 flamers": "8 2+ 4+"}


@pytest.fixture
async def alice(sisters):
    await sisters.alice.slash("phase")
    for name, dice in MACROS.items():
        await sisters.alice.slash("macro save", name=name, dice=dice)
    return sisters.alice


def first_line(seen):
    return seen.text.partition("\n")[0]


async def test_rolls_and_odds_read_alike(alice):
    readings = {
        "ld 9-1": "2d6<=8",
        "d6 shots 3+ 2+": "1d6 shots 3+ 2+",
        "12 3+ 4+ 3+ twin-linked": "12d6 3+ reroll misses 4+ save 3+",
        "20 3+ 4+ 3+ guidance": "20d6 3+ 4+ save 3+ guidance",
        "10d6 2-": "10d6 2-",
        "1d6rr<3": "1d6rr<3",
        "1d20 // spot check": "1d20 # spot check",
        "2d6 # charge; 1d6 # run": "2d6; 1d6 # 1: charge, 2: run",
        "d6+4 vs d6+3": "1d6+4 vs 1d6+3",
        "scatter + 2d6": "scatter 2d6",
        "14 bolters 5+": "14d6 3+ 4+ save 5+ # bolters",
        "3x bolters": "3x 20d6 3+ 4+ # bolters",
    }
    for typed, reading in readings.items():
        assert first_line(await alice.slash("roll", dice=typed)) == reading
        assert first_line(await alice.slash("r", dice=typed)) == reading
        assert first_line(await alice.tap("Again")) == reading
        assert first_line(await alice.slash("odds", dice=typed)) == reading.partition(" # ")[0]


async def test_every_command_refuses_alike(alice):
    refusals = {
        "d6 3+ 2+": "d6 shots 3+ 2+",
        "12 3+ 4+ rending": "put # before it",
        "5d10!!k3": "compounds",
        "4d6 ie": "other dice bots",
        "14 boltres": "Did you mean bolters",
    }
    for typed, advice in refusals.items():
        answers = [await alice.slash(command, dice=typed) for command in ("roll", "r", "odds", "rolloff")]
        answers.append(await alice.slash("attack", unit="Agna", dice=typed))
        assert all(answer.private and advice in answer for answer in answers)


@pytest.mark.parametrize(
    ("dice", "average"),
    [("20 3+ 4+ 3+ guidance", "Average 3.70"), ("14 bolters 5+; 3 3+ 3+", "All together\nAverage 4.44")],
)
async def test_odds_apply_guidance_and_add_up_weapons(alice, dice, average):
    assert average in await alice.slash("odds", dice=dice)


@pytest.mark.parametrize(
    ("dice", "words"),
    [("14 bolters 5+ twin-linked", "14 to hit on 3+ reroll misses"), ("d6 shots 3+ 2+", "1d6 gives")],
)
async def test_an_attack_takes_the_same_notation(alice, dice, words):
    assert words in await alice.slash("attack", unit="Agna", dice=dice, target="Cultists")


async def test_a_roll_off_takes_a_macro_and_keeps_its_label(alice, sisters):
    await alice.slash("rolloff", dice="initiative")
    await sisters.bob.tap("Join")
    result = await alice.tap("Roll")
    assert first_line(result) == "initiative" and "wins on 1d6+1" in result
    assert "roll-off on 1d6+1 (initiative)" in await alice.slash("log show", start="latest")


async def test_the_dice_button_rolls_the_macro_that_it_names(alice):
    for name in MACROS:
        rolled = await alice.tap("Dice", name, on=await alice.slash("game board"))
        assert first_line(rolled).endswith(f" # {name}")


async def test_enter_never_changes_a_roll_that_was_typed_in_full(alice):
    for command in ("roll", "r", "odds", "rolloff", "attack"):
        for typed in ("bolters", "14 bolters", "3x 14 bolters", "14 bolters 5+", "2 flamers", "d6; bolters", "2d6"):
            assert (await alice.suggestions(command, "dice", typed))[0] == typed
    assert await alice.suggestions("roll", "dice", "bol") == ["bolters", "heavy bolters"]
    assert await alice.suggestions("roll", "dice", "3x 14 hea") == ["3x 14 heavy bolters"]
    assert (await alice.suggestions("roll", "dice", "2 fla"))[0] == "2 flamers"
