import pytest


async def test_a_roll_needs_no_game_and_says_how_it_was_read(club):
    rolled = await club.carol.slash("roll", dice="20D6 4+", label="bolters")
    assert not rolled.private
    assert all(words in rolled for words in ("20d6 4+ # bolters", "Carol", "20 dice, counting 4+", "success"))


async def test_anyone_presses_again_and_is_named(club):
    await club.carol.slash("r", dice="3d6! ! a # b")
    await club.restart()
    again = await club.bob.tap("Again")
    assert ("# a # b\n" in again, "Bob ·" in again) == (True, True)


async def test_only_the_players_public_rolls_enter_the_log(sisters):
    await sisters.alice.slash("roll", dice="2d6", label="seen")
    await sisters.carol.slash("roll", dice="2d6", label="spectator")
    secret = await sisters.alice.slash("roll", dice="2d6", label="secret", private=True)
    assert secret.private and (await sisters.alice.tap("Again", on=secret)).private
    assert [entry["text"] for entry in (await sisters.alice.export())["entries"][3:]] == ["seen"]


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ("20 3+ 4+ 5+", "Average 4.44"),
        ("Hand of the Emperor 12", "35 in 36"),
        ("passion size 6", "26 in 36"),
        ("spirit", "13+   0%"),
        ("resist 2", "21 in 36"),
    ],
)
async def test_odds(club, dice, words):
    assert words in await club.alice.slash("odds", dice=dice)


async def test_a_macro_is_ones_own_and_takes_a_count(sisters):
    alice = sisters.alice
    await alice.slash("macro save", name="Bolters", dice="20 3+ 4+")
    assert await alice.suggestions("roll", "dice", "14 bol") == ["14 Bolters"]
    assert "14d6 3+ 4+ # Bolters" in await alice.slash("roll", dice="14 bolters")
    assert "20 to hit on 3+" in await alice.slash("attack", unit="Agna", dice="bolters")
    assert (await sisters.bob.slash("roll", dice="bolters")).private
    await alice.slash("macro delete", name="bolt")
    assert "None yet" in await alice.slash("macro list")


@pytest.mark.parametrize("name", ["d6", "scatter", "3+"])
async def test_a_macro_cannot_take_a_name_that_reads_as_dice(club, name):
    assert "reads as dice" in await club.alice.slash("macro save", name=name, dice="d6")


async def test_an_attack_pauses_for_guidance_even_when_the_phase_is_behind(sisters):
    alice = sisters.alice
    await alice.slash("act", unit="Agna", act="light")
    hits = await alice.slash("attack", unit="Agna", dice="300 2+ 2+ 3+", target="Mutants")
    assert "Divine Guidance · 97% (in Shooting)" in hits.labels
    await alice.tap("Move on, and keep it waiting", on=await alice.slash("phase"))
    await alice.slash("act", unit="Agna", act="guidance", dice="1 1")
    await sisters.restart()
    assert "wounding 6s" in await alice.tap("to wound")
    assert "The defender" in await alice.tap("In 5+ cover")
    assert "to save on 3+ armour" in await sisters.bob.tap("In 5+ cover")


async def test_spirit_of_the_martyr_presets_the_save(sisters):
    await sisters.bob.slash("phase", to="shooting", side="mine")
    await sisters.alice.slash("act", unit="Celestians", act="spirit", dice="6 6")
    await sisters.bob.slash("attack", unit="Cultists", dice="200 2+ 2+ no save", target="Celestians")
    assert "to save on 3+ invulnerable, by Spirit" in await sisters.alice.tap("Roll saves")


@pytest.mark.parametrize("in_a_game", [False, True])
async def test_a_roll_off(club, in_a_game):
    if in_a_game:
        await club.alice.slash("game start")
    await club.alice.slash("rolloff", dice="2d6")
    assert "takes two" in await club.alice.tap("Roll")
    await club.bob.tap("Join")
    await club.restart()
    assert "already" in await club.bob.tap("Join")
    invitation = await club.carol.tap("Join")
    assert "Alice called" in await club.bob.tap("Roll")
    result = await club.alice.tap("Roll")
    assert all(words in result for words in ("wins on 2d6", "Alice:", "Bob:", "Carol:"))
    assert not {"Join", "Roll"} & set(club.now(invitation).labels)
    if in_a_game:
        assert "roll-off" in await club.alice.slash("log show")
