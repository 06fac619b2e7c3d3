"""The recap's picture. Importing this loads matplotlib, so only a worker process does."""

import io
import itertools
from collections.abc import Callable
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from bot.rules import events as ev
from bot.rules.entries import Entry
from bot.rules.fold import apply
from bot.rules.state import SIDES, Table
from bot.rules.turns import GAME_TURN
from bot.story.log import Log
from bot.story.recap import tallies
from bot.story.text import clip

_PAPER, _INK, _FAINT = "#2b2d31", "#f2f3f5", "#4e5058"
_COLOURS = ("#f0b232", "#5aa9ff")  # told apart with any colour vision
_STYLE: dict[Any, Any] = {
    "font.size": 13,
    "text.parse_math": False,
    **dict.fromkeys(("figure.facecolor", "axes.facecolor"), _PAPER),
    **dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), _INK),
    **dict.fromkeys(("axes.edgecolor", "grid.color"), _FAINT),
    **dict.fromkeys(("axes.spines.top", "axes.spines.right", "legend.frameon"), False),
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.axisbelow": True,
    "figure.constrained_layout.h_pad": 0.12,
    "figure.constrained_layout.w_pad": 0.14,
    "legend.fontsize": 12,
}
_MARKS = {"Act passed": "o", "Act failed": "X", "Martyr": "P", "Power": "D"}

Moment = tuple[float, Entry, Table]


def picture(log: Log) -> bytes:
    """The pools over the game, above the dice against fair ones: upright, as a phone is."""
    with matplotlib.rc_context(_STYLE):
        figure = Figure(figsize=(5.2, 7), dpi=160, layout="constrained")
        pools, dice = figure.subplots(2, height_ratios=(5, 4))
        _draw_pools(pools, log)
        _draw_dice(dice, log)
        png = io.BytesIO()
        figure.savefig(png, format="png")
    return png.getvalue()


def _moments(log: Log) -> list[Moment]:
    """Each entry, spread across its phase on a scale of game turns, with the table that it left."""
    moments, table = [], Table()
    for step, group in itertools.groupby(log.standing, lambda entry: entry.step):
        entries = list(group)
        for index, entry in enumerate(entries):
            for event in entry.events:
                table = apply(table, event)
            moments.append((1 + (step + index / len(entries)) / GAME_TURN, entry, table))
    return moments


def _mark(entry: Entry) -> tuple[str, int] | None:
    if tested := entry.find(ev.Tested):
        return "Act passed" if tested.passed else "Act failed", tested.side
    if martyred := entry.find(ev.Martyred):
        return "Martyr", martyred.side
    cast = entry.find(ev.PowerCast)
    return ("Power", cast.side) if cast else None


def _draw_pools(axes: Axes, log: Log) -> None:
    moments = _moments(log)
    # A list's worth of zeros before the muster says nothing.
    moments = moments[next((i for i, (_, entry, _) in enumerate(moments) if entry.find(ev.Mustered)), 0) :]
    measures: dict[str, tuple[str, Callable[[Table, int], int]]] = {
        "Faith Points": ("-", lambda table, side: table.faith_points[side]),
        "Affinity": ("--", lambda table, side: sum(piece.affinity for piece in table.army(side))),
        "Faith": (":", lambda table, side: sum(piece.faith for piece in table.army(side))),
    }
    times = [time for time, _, _ in moments]
    for (name, (dashes, measure)), side in itertools.product(measures.items(), SIDES):
        if any(levels := [measure(table, side) for _, _, table in moments]):
            label = f"{name}, {clip(log.company.side(side), 10)}"
            axes.step(times, levels, dashes, where="post", color=_COLOURS[side], linewidth=2.5, label=label)
    marks = [(time, table, *mark) for time, entry, table in moments if (mark := _mark(entry))]
    for name, marker in _MARKS.items():
        _, measure = measures["Affinity" if name == "Power" else "Faith Points"]
        if points := [(time, measure(table, side)) for time, table, kind, side in marks if kind == name]:
            x, y = zip(*points, strict=True)
            axes.scatter(x, y, s=90, marker=marker, color=_INK, edgecolors=_PAPER, zorder=3, label=name, clip_on=False)
    axes.set(title="The pools, turn by turn", xlim=(0.95, log.game.table.turn + 1))
    axes.set_ylim(0, max(axes.get_ylim()[1], 1) + 0.3)
    _finish(axes)


def _draw_dice(axes: Axes, log: Log) -> None:
    for side, tally in zip(SIDES, tallies(log), strict=True):
        if dice := tally.d6.total():
            faces = range(1, 7)
            places = [face + (0.2 if side else -0.2) for face in faces]
            label = f"{dice:,} by {clip(log.company.side(side), 12)}"
            axes.bar(places, [100 * tally.d6[face] / dice for face in faces], 0.38, color=_COLOURS[side], label=label)
    axes.axhline(100 / 6, color=_INK, linestyle="--", label="Fair dice")
    axes.set(title="D6 rolled, % of each face", xlim=(0.4, 6.6), ylim=(0, max(axes.get_ylim()[1], 25)))
    _finish(axes)


def _finish(axes: Axes) -> None:
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=True))
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes.grid(axis="y")
    if axes.get_legend_handles_labels()[0]:
        axes.legend(loc="upper center", bbox_to_anchor=(0.47, -0.12), ncols=2, columnspacing=1, handlelength=1.4)
