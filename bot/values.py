"""The base of pieces, tables, events, buttons and most other immutable values."""

from typing import TYPE_CHECKING, dataclass_transform

from msgspec import Struct, field

if TYPE_CHECKING:  # mypy checks the names and types of the fields only for the dataclasses' version
    from dataclasses import replace as copy_with
else:
    from msgspec.structs import replace as copy_with

__all__ = ["Value", "copy_with"]


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Value(Struct, frozen=True, gc=False):
    """Like a frozen dataclass, but several times as quick to make and copy, and msgspec reads and writes it as JSON.

    `copy_with(piece, models=9)` is a copy with those fields changed.
    It cannot be unpacked, so what is unpacked is a NamedTuple.
    The garbage collector does not look inside one, so nothing that it holds may lead back to it.
    """
