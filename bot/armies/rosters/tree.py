"""The tree in a roster file. BattleScribe's XML and New Recruit's JSON have the same shape."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated

from msgspec import Meta

from bot.values import Value


class _Node(Value, omit_defaults=True):
    name: str = ""


class Category(_Node):
    primary: bool = False


class StatLine(_Node):
    """What the file calls a profile: a model's, a weapon's, or just the text of a rule."""

    type_name: str = ""
    figures: Mapping[str, str] = {}  # by the characteristic's name, in lower case


class Selection(_Node):
    """A unit, a model, a piece of gear or a setting. `type` claims which, and is often wrong."""

    custom_name: str | None = None
    type: str = ""
    number: Annotated[int, Meta(ge=0, le=1_000_000)] = 1  # already the total, whatever its parent's number
    entry_group_id: str | None = None
    categories: Sequence[Category] = ()
    profiles: Sequence[StatLine] = ()
    selections: Sequence["Selection"] = ()

    @property
    def children(self) -> list["Selection"]:
        return [child for child in self.selections if child.number]

    @property
    def primary_categories(self) -> list[str]:
        return [category.name for category in self.categories if category.primary]


class Force(_Node):
    """A detachment, or the roster that holds them all."""

    catalogue_id: str = ""
    catalogue_name: str = ""
    selections: Sequence[Selection] = ()
    forces: Sequence["Force"] = ()

    def with_inner_forces(self) -> Iterator["Force"]:
        yield self
        for inner in self.forces:
            yield from inner.with_inner_forces()
