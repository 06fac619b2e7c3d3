import hashlib
import hmac
from collections import Counter

import pytest

from bot.dice.cup import Cup, Roll, hash_of_seed

SEED = "the Emperor protects"


def by_hand(seed, interaction, handfuls):
    """The derivation as the docs describe it, sharing no code with the cup."""
    stream = b"".join(
        hmac.new(seed.encode(), f"{interaction}:{block}".encode(), hashlib.sha256).digest() for block in range(200)
    )
    numbers = [stream[place] * 256 + stream[place + 1] for place in range(0, len(stream), 2)]
    for count, sides in handfuls:
        faces = []
        while len(faces) < count:
            number = numbers.pop(0)
            if number < 65536 // sides * sides:
                faces.append(number % sides + 1)
        yield tuple(faces)


def test_the_derivation_never_changes():
    cup = Cup.seeded(SEED, 1234567890123456789)
    assert cup.roll(20, 6).faces == (2, 2, 5, 2, 2, 1, 6, 4, 3, 5, 4, 4, 3, 4, 2, 1, 6, 3, 4, 4)
    assert cup.roll(3, 20).faces == (20, 16, 13)
    assert cup.roll(4, 1000).faces == (370, 266, 590, 137)


def test_the_derivation_matches_its_description():
    # One number in 122 is rejected for a D1000, so these cross both rejections and blocks.
    handfuls = [(5, 6), (1500, 1000), (0, 6), (17, 12), (1, 1), (40, 6)]
    cup = Cup.seeded(SEED, 42)
    assert [cup.roll(*handful).faces for handful in handfuls] == list(by_hand(SEED, 42, handfuls))


def test_numbers_that_would_favour_low_faces_are_passed_over():
    block = b"".join(number.to_bytes(2) for number in [65532, 65535, 65531, 0, *range(12)])
    assert Cup(iter([block])).roll(2, 6).faces == (6, 1)


def test_the_seal_is_the_sha256_of_the_seed():
    assert hash_of_seed("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


@pytest.mark.parametrize(("sides", "chi_squared_one_in_a_thousand"), [(6, 20.5), (20, 43.8), (1000, 1142.8)])
def test_faces_are_uniform_across_interactions(sides, chi_squared_one_in_a_thousand):
    seen = Counter(face for press in range(3000) for face in Cup.seeded(SEED, press).roll(20, sides).faces)
    expected = seen.total() / sides
    assert set(seen) == set(range(1, sides + 1))
    assert sum((count - expected) ** 2 / expected for count in seen.values()) < chi_squared_one_in_a_thousand


def test_a_cup_remembers_its_handfuls_in_order():
    cup = Cup.loose()
    first, second = cup.roll(40), cup.roll(2, 20)
    assert cup.rolls == [Roll(6, first.faces), Roll(20, second.faces)]
