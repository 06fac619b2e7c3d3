"""How the rules put things into words, without knowing the format that will show them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

from bot.dice.cup import Roll
from bot.phrasing import listed
from bot.rules.core.pieces import Ref

Lines = Iterator[str]


class Writer(Protocol):
    """Anything that a player typed, a name included, goes through `plain` or `bold`."""

    def plain(self, text: str) -> str: ...

    def bold(self, text: str | int) -> str: ...

    def dice(self, faces: Sequence[int], lowest_success: int) -> str:
        """The faces, with the successes picked out."""

    def player(self, number: int) -> str:
        """A player's name, not yet escaped."""

    def side(self, side: int) -> str:
        """A side's name, not yet escaped."""


class Detail(str):
    """A line that helps at the table, and that the log can do without."""


class Progress(str):
    """A line that says how far an exchange has come, which its next entry outdates."""


def bold_names(pieces: Iterable[Ref], write: Writer) -> str:
    return listed([write.bold(piece.name) for piece in pieces])


def source_of(roll: Roll) -> str:
    return " (table dice)" if roll.table else ""
