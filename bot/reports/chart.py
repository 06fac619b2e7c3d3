"""The recap's picture: the charts of the report's page, as a PNG, since Discord shows no SVG."""

import unicodedata
from functools import cache

from font_source_sans_pro import SourceSansPro, SourceSansProBold
from fontTools.ttLib import TTFont
from resvg_py import svg_to_bytes

from bot.phrasing import clip
from bot.reports.html_report import TEMPLATES
from bot.reports.recap import tallies
from bot.reports.story.story import Story
from bot.reports.trends import dice_shares, trends

_COLOUR_NAMES = ("Yellow", "Blue")
_MOST_CHARTS = 4  # as many as a phone can show
_PIXELS_ACROSS = 900
_FONTS = [SourceSansPro, SourceSansProBold]  # and none of the host's, so that the picture is the same everywhere


def picture(story: Story) -> bytes | None:
    svg = draw(story)
    return svg_to_bytes(svg, width=_PIXELS_ACROSS, font_files=_FONTS, skip_system_fonts=True) if svg else None


def draw(story: Story) -> str | None:
    """None where there is nothing to chart."""
    lines, shares = trends(story)[:_MOST_CHARTS], dice_shares(tallies(story))
    count = min(len(lines) + bool(shares), _MOST_CHARTS)
    if not count:
        return None
    return TEMPLATES.get_template("picture.svg").render(
        names=[drawable_name(name, side) for side, name in enumerate(story.sides)],
        score=story.score or "v",
        result=story.log.game.result,
        lines=lines,
        shares=shares,
        count=count,
        size_to_fit=_size_to_fit,
    )


def drawable_name(name: str, side: int) -> str:
    """A name that the font can spell, less any emoji, or else the side's colour.

    No font has every script. The message beside the picture pairs each name with its colour, in Discord's own fonts.
    """
    name = unicodedata.normalize("NFKC", name)  # which turns fancy letters into plain ones

    def can_draw(character: str) -> bool:
        return character.isprintable() and character in _letter_widths()

    letters = [character for character in name if character.isalnum()]
    if not (letters and all(map(can_draw, letters))):
        return _COLOUR_NAMES[side]
    kept = "".join(filter(can_draw, name))
    return clip(" ".join(kept.split()), 16)


def _size_to_fit(words: str, width: int, largest: int) -> int:
    """A size of bold letters at which the words are no wider than that."""
    return min(largest, int(width / sum(_letter_widths()[letter] for letter in words)))


@cache
def _letter_widths() -> dict[str, float]:
    """Every letter of the bold font, with its width as a share of the font's size."""
    with TTFont(SourceSansProBold) as font:
        glyphs, size = font.getGlyphSet(), font["head"].unitsPerEm
        return {chr(code): glyphs[name].width / size for code, name in font.getBestCmap().items()}
