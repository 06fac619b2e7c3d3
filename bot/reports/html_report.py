"""A battle report or a chronicle as one web page, a piece at a time. It has no script, and fetches nothing."""

from collections.abc import Iterator, Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from bot.dice.cup import hash_of_seed
from bot.phrasing import counted
from bot.reports.chronicle import Chronicle
from bot.reports.recap import tallies
from bot.reports.story.story import Story
from bot.reports.story.transcript import transcript
from bot.reports.trends import dice_shares, trends
from bot.rules.core.log import Log, PlayerNames

# Sentences mark their bold with control characters, so that a whole sentence can be escaped before any tag goes in.
_BOLD, _END_BOLD = "\x02", "\x03"


class PageWriter:
    def __init__(self, names: PlayerNames) -> None:
        self.player, self.side = names.player, names.side

    def plain(self, text: str) -> str:
        return text.replace(_BOLD, "").replace(_END_BOLD, "")

    def bold(self, text: str | int) -> str:
        return f"{_BOLD}{self.plain(str(text))}{_END_BOLD}"

    def dice(self, faces: Sequence[int], lowest_success: int) -> str:
        highest_first = sorted(faces, reverse=True)
        return " ".join(self.bold(face) if face >= lowest_success else str(face) for face in highest_first)


def _with_bold(sentence: str) -> Markup:
    return Markup(str(escape(sentence)).replace(_BOLD, "<b>").replace(_END_BOLD, "</b>"))


def _points(values: Sequence[int], highest: int) -> str:
    """A line for an SVG box that is 120 wide and 100 high."""
    across, up = 120 / (len(values) - 1), 100 / highest
    return " ".join([f"{step * across:.0f},{100 - value * up:.0f}" for step, value in enumerate(values)])


TEMPLATES = Environment(
    loader=PackageLoader("bot.reports"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.filters.update(with_bold=_with_bold, counted=counted, points=_points)
TEMPLATES.globals.update(
    writer=PageWriter,
    tallies=tallies,
    trends=trends,
    dice_shares=dice_shares,
    transcript=transcript,
    hash_of_seed=hash_of_seed,
)


def report(log: Log) -> Iterator[str]:
    return _render("report.html", story=Story(log))


def chronicle(chronicle: Chronicle) -> Iterator[str]:
    return _render("chronicle.html", chronicle=chronicle)


def _render(template: str, **values: object) -> Iterator[str]:
    stream = TEMPLATES.get_template(template).stream(values)
    stream.enable_buffering(200)  # a template yields a few characters at a time
    return stream
