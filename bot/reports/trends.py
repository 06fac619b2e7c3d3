"""What the charts show. Each has one measure, so that a colour only ever means a side."""

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

from bot.reports.fairness import ENOUGH
from bot.reports.recap import Tally
from bot.reports.story.story import Story
from bot.rules.core.stores import SIDE_STORES, Store
from bot.rules.core.table import SIDES

_MOST_TICKS = 7
_LABEL = 0.2  # of a chart's height


class Trend(NamedTuple):
    title: str
    lines: dict[int, list[int]]  # for each side that has one: at the start, and after each player turn

    @property
    def highest(self) -> int:
        return max(max(line) for line in self.lines.values())

    @property
    def player_turns(self) -> int:
        return max(len(line) for line in self.lines.values()) - 1

    def turn_ticks(self) -> list[tuple[float, int]]:
        """The turns to label, each with how far along the chart its middle is, from 0 to 1."""
        last = self.player_turns
        turns = math.ceil(last / 2)
        step = 1 if turns <= _MOST_TICKS else math.ceil(turns / 3)  # wider numbers need more room
        return [((2 * turn - 2 + min(2 * turn, last)) / 2 / last, turn) for turn in range(1, turns + 1, step)]

    def label_heights(self) -> dict[int, float]:
        """Where to write each line's last value, from 0 to 1: beside its end, and clear of the other's."""
        heights = {side: line[-1] / self.highest for side, line in self.lines.items()}
        if len(heights) > 1:
            lower, upper = sorted(heights, key=lambda side: heights[side])
            heights[upper] = max(heights[upper], _LABEL)
            heights[lower] = min(heights[lower], heights[upper] - _LABEL)
        return heights


def trends(story: Story) -> list[Trend]:
    """Those in which something changed, the most telling first."""
    measures = {
        "Victory points": [_levels(story, Store.VICTORY_POINTS, side) for side in SIDES],
        "Enemy models slain": [[0, *itertools.accumulate(h.slain[side] for h in story.turn_records)] for side in SIDES],
        **{
            store.label: [_levels(story, store, side) for side in SIDES]
            for store in (Store.FAITH_POINTS, Store.AFFINITY, Store.FAITH)
        },
    }
    return [
        Trend(title, {side: line for side, line in enumerate(lines) if any(line)})
        for title, lines in measures.items()
        if any(min(line) != max(line) for line in lines)
    ]


def _levels(story: Story, store: Store, side: int) -> list[int]:
    return list(_levels_backwards(story, store, side))[::-1]


def _levels_backwards(story: Story, store: Store, side: int) -> Iterator[int]:
    """From the final table, so that what the muster brought is there from the start."""
    table = story.table
    level = getattr(table, store)[side] if store in SIDE_STORES else sum(getattr(p, store) for p in table.army(side))
    yield level
    for turn in reversed(story.turn_records):
        level -= turn.changes[store, side]
        yield max(level, 0)


def dice_shares(sides: list[Tally]) -> dict[int, list[float]]:
    """How often each face came up, as a percentage, for each side that rolled enough for that to mean something."""
    return {
        side: [100 * tally.d6[face] / total for face in range(1, 7)]
        for side, tally in enumerate(sides)
        if (total := tally.d6.total()) >= ENOUGH
    }
