"""The tree in a roster file. BattleScribe's XML and New Recruit's JSON have the same shape."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, FailFast, Field
from pydantic.alias_generators import to_camel

from bot.armies.words import tidy

_Text = Annotated[str, AfterValidator(tidy)]


class _Node(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True, frozen=True)

    name: _Text = ""


class Category(_Node):
    primary: bool = False


class StatLine(_Node):
    """What the file calls a profile: a model's, a weapon's, or just the text of a rule."""

    type_name: _Text = ""
    figures: dict[str, _Text] = {}  # by the characteristic's name, in lower case


class Selection(_Node):
    """A unit, a model, a piece of gear or a setting. `type` claims which, and is often wrong."""

    custom_name: _Text | None = None
    type: str = ""
    number: int = Field(default=1, ge=0, le=1_000_000)  # already the total, whatever its parent's number
    entry_group_id: str | None = None
    categories: Annotated[list[Category], FailFast()] = []
    profiles: Annotated[list[StatLine], FailFast()] = []
    selections: Annotated[list["Selection"], FailFast()] = []

    @property
    def children(self) -> list["Selection"]:
        return [child for child in self.selections if child.number]

    @property
    def primary_categories(self) -> list[str]:
        return [category.name for category in self.categories if category.primary]


class Force(_Node):
    """A detachment, or the roster that holds them all."""

    catalogue_id: str = ""
    catalogue_name: _Text = ""
    selections: Annotated[list[Selection], FailFast()] = []
    forces: Annotated[list["Force"], FailFast()] = []

    def with_inner_forces(self) -> Iterator["Force"]:
        yield self
        for inner in self.forces:
            yield from inner.with_inner_forces()
