"""What has been read of one unit so far."""

from dataclasses import dataclass, field

from bot.armies import nouns
from bot.armies.doubts import Remarks
from bot.armies.figures import KNOWN, Known
from bot.armies.text.lines import Line
from bot.armies.traits.applying import Trait
from bot.armies.traits.phrases import Phrase
from bot.rules.core.profiles import Kind
from bot.values import Value


class Models(Value):
    """Models named after or under a unit's name: "9x Terminator"."""

    count: int
    name: str
    is_sure: bool = True  # that these are models, and not gear or a promotion
    is_added: bool = False  # to the count before the unit's name: "14 Sisters + 1 Veteran"


@dataclass(slots=True)
class Unit:
    line: Line
    entry: str  # as typed
    name: str | None  # from quotes
    known: Known | None
    counts: list[int]
    remarks: Remarks
    is_export: bool
    flattened: bool

    number: Phrase | None = None  # a bare one, which may be a count or a cost
    traits: list[Trait] = field(default_factory=list)
    models: list[Models] = field(default_factory=list)
    inner: list[Line] = field(default_factory=list)  # pieces of their own: a transport, a retinue
    gear: list[str] = field(default_factory=list)  # with no effect
    gear_counts: list[int] = field(default_factory=list)  # which hint at the size
    leader_follows: bool = False  # after something other than a comma, so perhaps on top of the count

    @property
    def is_character(self) -> bool:
        return self.known is not None and self.known.profile.kind is not Kind.SQUAD

    @property
    def is_many(self) -> bool:
        return self.known.largest > 1 if self.known else nouns.is_many(self.entry)

    @property
    def takes_henchmen(self) -> bool:
        return self.known in (KNOWN["Inquisitor"], KNOWN["Inquisitor Lord"])

    def ask(self, question: str, *choices: str) -> str:
        return self.remarks.ask(self.line.source, question, *choices)
