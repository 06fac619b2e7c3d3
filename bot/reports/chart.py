"""The recap's picture. Importing this loads matplotlib, so only a worker process does."""

import io
import itertools
from collections.abc import Callable
from typing import Any

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from bot.phrasing import clip
from bot.reports.recap import tallies
from bot.rules.affinity.powers import PowerCast
from bot.rules.core.game import Entry
from bot.rules.core.log import Log
from bot.rules.core.replay import table_after
from bot.rules.core.table import SIDES, Table
from bot.rules.core.turns import GAME_TURN
from bot.rules.faith.attempts import Tested
from bot.rules.faith.martyrdom import Martyred

_PAPER, _INK, _FAINT = "#2b2d31", "#f2f3f5", "#4e5058"
_COLOURS = ("#f0b232", "#5aa9ff")  # told apart with any colour vision
_STYLE: dict[Any, Any] = {
    "font.size": 15,
    "text.parse_math": False,
    **dict.fromkeys(("figure.facecolor", "axes.facecolor"), _PAPER),
    **dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), _INK),
    **dict.fromkeys(("axes.edgecolor", "grid.color"), _FAINT),
    **dict.fromkeys(("axes.spines.top", "axes.spines.right", "legend.frameon"), False),
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.axisbelow": True,
    "figure.constrained_layout.h_pad": 0.08,
    "figure.constrained_layout.w_pad": 0.14,
    "legend.fontsize": 14,
    "legend.handlelength": 1.3,
    "axes.titlesize": 16,
}
_MARKS = {"Act passed": "o", "Act failed": "X", "Martyr": "P", "Power": "D"}
_MEASURES: dict[str, tuple[Any, Callable[[Table, int], int]]] = {
    "Faith Points": ("-", lambda table, side: table.faith_points[side]),
    "Affinity": ("--", lambda table, side: sum(piece.affinity for piece in table.army(side))),
    "Faith": (":", lambda table, side: sum(piece.faith for piece in table.army(side))),
}

Levels = dict[tuple[str, int], int]  # by measure and side
Moment = tuple[float, Entry, Levels]
Key = dict[str, Artist]


def picture(log: Log) -> bytes:
    png = io.BytesIO()
    with matplotlib.rc_context(_STYLE):
        draw(log).savefig(png, format="png")
    return png.getvalue()


def draw(log: Log) -> Figure:
    """The pools over the game, above the dice against fair ones. Square, since Discord shrinks anything taller."""
    figure = Figure(figsize=(5.6, 5.6), dpi=160, layout="constrained")
    pools, dice = figure.subplots(2, height_ratios=(3, 2))
    key = _draw_pools(pools, log)
    _draw_dice(dice, log)
    for axes in (pools, dice):
        axes.xaxis.set_major_locator(MaxNLocator(8, integer=True, min_n_ticks=1))
        axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
        axes.grid(axis="y")
    handles = [*(Patch(color=colour) for colour in _COLOURS), *key.values()]
    labels = [*(clip(log.names.side(side), 12) for side in SIDES), *key]
    figure.legend(handles, labels, loc="outside lower center", ncols=3, columnspacing=1)
    return figure


def _moments(log: Log) -> list[Moment]:
    """Each entry, spread across its phase on a scale of game turns, with the pools that it left."""
    moments: list[Moment] = []
    table = Table()
    # A roll or a note may have been made in a phase that was then undone, so only moves say what the time is.
    moves = [entry for entry in log.standing if entry.number == 1 or entry.is_move]
    for step, group in itertools.groupby(moves, lambda entry: entry.step):
        entries = list(group)
        for index, entry in enumerate(entries):
            table = table_after(table, entry)
            if not table.begun:
                moments.clear()  # the climb from zero during the muster says nothing
            # Only the figures are kept: a table for each entry of a long game takes hundreds of megabytes.
            levels = {(name, side): measure(table, side) for name, (_, measure) in _MEASURES.items() for side in SIDES}
            moments.append((1 + (step + index / len(entries)) / GAME_TURN, entry, levels))
    return moments


def _mark(entry: Entry) -> tuple[str, int] | None:
    if tested := entry.find(Tested):
        return "Act passed" if tested.passed else "Act failed", tested.side
    if martyred := entry.find(Martyred):
        return "Martyr", martyred.side
    cast = entry.find(PowerCast)
    return ("Power", cast.side) if cast else None


def _draw_pools(axes: Axes, log: Log) -> Key:
    moments = _moments(log)
    end = 1 + (log.game.table.step + 1) / GAME_TURN
    times, key = [time for time, _, _ in moments], Key()
    for (name, (dashes, _)), side in itertools.product(_MEASURES.items(), SIDES):
        if any(levels := [pools[name, side] for _, _, pools in moments]):
            axes.step(
                [*times, end],
                [*levels, levels[-1]],
                linestyle=dashes,
                where="post",
                color=_COLOURS[side],
                linewidth=2.5,
            )
            key[name] = Line2D([], [], linestyle=dashes, color=_INK, linewidth=2)
    marks = [(time, pools, *mark) for time, entry, pools in moments if (mark := _mark(entry))]
    for name, marker in _MARKS.items():
        measure_name = "Affinity" if name == "Power" else "Faith Points"
        if points := [(time, pools[measure_name, side]) for time, pools, kind, side in marks if kind == name]:
            x, y = zip(*points, strict=True)
            key[name] = axes.scatter(x, y, 120, _INK, marker=marker, edgecolors=_PAPER, zorder=3, clip_on=False)
    axes.set(title="The pools, turn by turn", xlim=(0.95, end))
    axes.set_ylim(0, max(axes.get_ylim()[1], 1) + 0.3)
    return key


def _draw_dice(axes: Axes, log: Log) -> None:
    faces, rolled = range(1, 7), [tally.d6 for tally in tallies(log)]
    for side, counts in zip(SIDES, rolled, strict=True):
        shares = [100 * counts[face] / max(counts.total(), 1) for face in faces]
        axes.bar([face + (0.2 if side else -0.2) for face in faces], shares, 0.38, color=_COLOURS[side])
    axes.axhline(100 / 6, color=_INK, linestyle="--")
    axes.text(6.65, 100 / 6, "fair", va="center")
    title = f"{sum(counts.total() for counts in rolled):,} D6: % of each face"
    axes.set(title=title, xlim=(0.4, 6.6), ylim=(0, max(axes.get_ylim()[1], 25)))
