"""Where dice come from. The derivation is a stored format: old exports are verified against it."""

import hashlib
import hmac
import itertools
import os
import secrets
import struct
from collections.abc import Iterator
from typing import Self

from bot.values import Value

_SPAN = 1 << 16
_numbers_in = struct.Struct(">16H").unpack


class Roll(Value):
    """One handful of like dice. `table` marks faces that a player read off real dice."""

    sides: int
    faces: tuple[int, ...]
    table: bool = False


class Cup:
    """The dice for one interaction. It remembers every handful, in order."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._numbers: Iterator[int] = itertools.chain.from_iterable(map(_numbers_in, blocks))
        self.rolls: list[Roll] = []

    @classmethod
    def seeded(cls, seed: str, interaction: int) -> Self:
        """A game's dice, which anyone can work out again once the seed is revealed."""
        key = seed.encode()
        return cls(hmac.new(key, b"%d:%d" % (interaction, block), "sha256").digest() for block in itertools.count())

    @classmethod
    def loose(cls) -> Self:
        """Dice from the operating system, for rolls outside a game."""
        return cls(map(os.urandom, itertools.repeat(32)))

    def roll(self, count: int, sides: int = 6) -> Roll:
        # Numbers past the last whole multiple of `sides` would favour the low faces.
        limit = _SPAN - _SPAN % sides
        faces: list[int] = []
        while missing := count - len(faces):
            faces += [number % sides + 1 for number in itertools.islice(self._numbers, missing) if number < limit]
        roll = Roll(sides, tuple(faces))
        self.rolls.append(roll)
        return roll


def new_seed() -> str:
    return secrets.token_hex(32)


def hash_of_seed(seed: str) -> str:
    """The hash shown when a game opens, which binds the bot to its seed."""
    return hashlib.sha256(seed.encode()).hexdigest()
