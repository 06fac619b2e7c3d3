"""What a log comes to, one player turn at a time."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from bot.reports.story.moments import Moment
from bot.rules.core.game import Entry
from bot.rules.core.pieces import Ref
from bot.rules.core.stores import Store

Readers = dict[type, Callable[[Any, Entry], None]]  # what adds each kind of event to a timeline


@dataclass
class TurnRecord:
    """What one player turn held."""

    moments: list[Moment] = field(default_factory=list)
    slain: list[int] = field(default_factory=lambda: [0, 0])  # by each side: all that the other one lost
    changes: Counter[tuple[Store, int]] = field(default_factory=Counter)  # in each side's points
    other_losses: Counter[Ref] = field(default_factory=Counter)  # that no attack caused


@dataclass
class Timeline:
    player_turns: list[TurnRecord] = field(default_factory=lambda: [TurnRecord()])
    ending: Entry | None = None
    afterword: list[Moment] = field(default_factory=list)  # notes made once the game had ended

    @property
    def now(self) -> TurnRecord:
        return self.player_turns[-1]

    def add(self, moment: Moment) -> None:
        (self.afterword if self.ending else self.now.moments).append(moment)
