"""The recap's picture. Importing this loads matplotlib, so only a worker process does."""

import io
import unicodedata
from typing import Any

import matplotlib
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure

from bot.phrasing import clip
from bot.reports.recap import tallies
from bot.reports.story.story import Story
from bot.reports.trends import Trend, dice_shares, trends
from bot.rules.core.table import SIDES

_PAPER, _INK, _FAINT, _RULE = "#2b2d31", "#f2f3f5", "#b5bac1", "#4e5058"
_COLOURS = ("#f0b232", "#5aa9ff")  # told apart with any colour vision
_COLOUR_NAMES = ("Yellow", "Blue")
_MARKERS = ("o", "s")
_FONT = "DejaVu Sans"  # matplotlib ships it, so the picture is the same on every host
_STYLE: dict[Any, Any] = {
    "font.family": _FONT,
    "font.size": 14,
    "text.parse_math": False,
    **dict.fromkeys(("figure.facecolor", "axes.facecolor"), _PAPER),
    "text.color": _INK,
    **dict.fromkeys(("xtick.color", "ytick.color"), _FAINT),
    **dict.fromkeys(("xtick.major.size", "ytick.major.size"), 0),
    **dict.fromkeys(("axes.edgecolor", "grid.color"), _RULE),
    **dict.fromkeys(("axes.spines.top", "axes.spines.right", "axes.spines.left"), False),
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.titlesize": 14,
    "axes.titlepad": 10,
    "axes.axisbelow": True,
    "figure.constrained_layout.h_pad": 0.1,
    "figure.constrained_layout.w_pad": 0.12,
}
_LAYOUTS = ("a", "a;b", "aa;bc", "ab;cd")  # for one to four charts, which is as many as a phone can show
_WIDTH = 5.6  # inches


def picture(story: Story) -> bytes | None:
    """None where there is nothing to chart."""
    with matplotlib.rc_context(_STYLE):
        figure = draw(story)
        if figure is None:
            return None
        png = io.BytesIO()
        figure.savefig(png, format="png")
    return png.getvalue()


def draw(story: Story) -> Figure | None:
    """The sides and the score, above the charts. No taller than it is wide, since Discord would shrink it."""
    lines, shares = trends(story)[: len(_LAYOUTS)], dice_shares(tallies(story))
    count = min(len(lines) + bool(shares), len(_LAYOUTS))
    if not count:
        return None
    height = _WIDTH if count > 1 else 3.6
    figure = Figure(figsize=(_WIDTH, height), dpi=160, layout="constrained")
    grid = figure.add_gridspec(2, height_ratios=(1, height - 1))
    top, rest = figure.add_subfigure(grid[0]), figure.add_subfigure(grid[1])
    _draw_heading(top, story)
    charts = list(rest.subplot_mosaic(_LAYOUTS[count - 1]).values())
    for axes, trend in zip(charts, lines, strict=False):
        _draw_trend(axes, trend)
    if len(lines) < count:
        _draw_dice(charts[-1], shares)
    return figure


def drawable_name(name: str, side: int) -> str:
    """A name that the font can spell, less any emoji, or else the side's colour.

    No font has every script. The message beside the picture pairs each name with its colour, in Discord's own fonts.
    """
    font = font_manager.get_font(font_manager.findfont(font_manager.FontProperties(family=_FONT, weight="bold")))
    name = unicodedata.normalize("NFKC", name)  # which turns fancy letters into plain ones

    def can_draw(character: str) -> bool:
        # Not every matplotlib joins and orders the letters of a script that runs from right to left.
        right_to_left = unicodedata.bidirectional(character) in ("R", "AL")
        return character.isprintable() and bool(font.get_char_index(ord(character))) and not right_to_left

    letters = [character for character in name if character.isalnum()]
    if not (letters and all(map(can_draw, letters))):
        return _COLOUR_NAMES[side]
    kept = "".join(filter(can_draw, name))
    return clip(" ".join(kept.split()), 16)


def _draw_heading(top: SubFigure, story: Story) -> None:
    result = story.log.game.result
    _write_within(top, 0.5, story.score or "v", 0.25, size=36, color=_INK)
    for side, x in zip(SIDES, (0.19, 0.81), strict=True):
        _write_within(top, x, drawable_name(story.sides[side], side), 0.33, size=22, color=_COLOURS[side])
        if result and result.counts and result.winner in (side, None):
            top.text(x, 0.2, "draw" if result.winner is None else "victory", ha="center", va="center", color=_FAINT)


def _write_within(top: SubFigure, x: float, words: str, width: float, *, size: int, color: str) -> None:
    """In smaller letters, if they would take more than that share of the picture's width."""
    text = top.text(x, 0.56, words, size=size, color=color, weight="bold", ha="center", va="center")
    text.set_fontsize(size * min(1, width * top.bbox.width / text.get_window_extent().width))


def _draw_trend(axes: Axes, trend: Trend) -> None:
    highest, heights, ticks = trend.highest, trend.label_heights(), trend.turn_ticks()
    for side, values in trend.lines.items():
        along, colour = [step / trend.player_turns for step in range(len(values))], _COLOURS[side]
        (line,) = axes.plot(along, values, color=colour, marker=_MARKERS[side], markevery=[-1], clip_on=False)
        # The second line is thinner and lies on top, so that both show where they run together.
        line.set(linewidth=2.5 if side else 4.5, markersize=8 if side else 11)
        axes.text(1.08, heights[side] * highest, f"{values[-1]:,}", color=colour, weight="bold", size=19, va="center")
    axes.set_xticks([along for along, _ in ticks], [str(turn) for _, turn in ticks])
    axes.annotate("turn", (1.04, 0), (0, -3.5), "axes fraction", "offset points", va="top", color=_FAINT)
    axes.set(title=trend.title, xlim=(0, 1), ylim=(-0.1 * highest, 1.08 * highest), yticks=[0, highest])
    axes.spines["bottom"].set_visible(False)
    axes.grid(axis="y")


def _draw_dice(axes: Axes, shares: dict[int, list[float]]) -> None:
    faces = range(1, 7)
    for side, percentages in shares.items():
        axes.bar([face + (0.2 if side else -0.2) for face in faces], percentages, 0.38, color=_COLOURS[side])
    axes.axhline(100 / 6, color=_INK, linestyle=":")
    axes.text(6.7, 100 / 6, "fair", va="center", color=_FAINT)
    axes.set(title="Each face of the D6", xlim=(0.4, 6.6), xticks=faces, yticks=[])
