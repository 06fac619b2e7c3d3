"""What the bot took a player's text to mean. Rolling and odds both start from it."""

import itertools
import textwrap
from collections.abc import Callable

from bot.dice.chain import Chain
from bot.dice.limits import MAX_HEADLINE
from bot.dice.meaning import meaning_of
from bot.dice.parts import Count, Guided, Part
from bot.dice.terms import Term
from bot.values import Value


class Reading(Value):
    """`parts` has one entry for each roll, repeats included.

    `label` is the player's own words. Where rolls have labels of their own, it numbers them: `1: charge, 2: run`.
    `dice` is the parts' notation in its usual form, without the label. It reads back to the same parts.
    """

    parts: tuple[Part, ...]
    dice: str
    label: str = ""

    @property
    def meaning(self) -> str:
        return shortened(_write(self.parts, meaning_of, "{} rolls of {}"))

    @property
    def comparable(self) -> bool:
        """Whether this is one roll whose answer is a number, so that players can roll off with it."""
        return len(self.parts) == 1 and isinstance(self.parts[0], Term | Count | Chain | Guided)


def notation_of(parts: tuple[Part, ...]) -> str:
    return _write(parts, str, "{}x {}")


def size_of(parts: tuple[Part, ...]) -> int:
    """The dice picked up at the start, before any reroll, explosion or later stage."""
    size = 0
    for part in parts:
        for pool in part.pools:
            size += pool.count * pool.dice_each
    return size


def shortened(text: str) -> str:
    return text if len(text) <= MAX_HEADLINE else textwrap.shorten(text, MAX_HEADLINE, placeholder=" …")


def _write(parts: tuple[Part, ...], write: Callable[[Part], str], repeated: str) -> str:
    if len(parts) == 1:
        return write(parts[0])
    runs = ((len(list(run)), write(part)) for part, run in itertools.groupby(parts))
    return "; ".join(text if times == 1 else repeated.format(times, text) for times, text in runs)
