"""Keeping users' text as text, and any text within a size."""

import re
from collections.abc import Sequence
from functools import lru_cache

from bot.phrasing import clip

# Discord and CommonMark both read a backslash before punctuation as that punctuation.
_MARKUP = re.compile(
    r"""[\\*_~`|<>\[\]@&$]
    | ^[#+=-] | (?<=\d)[.)](?!\S)  # headings and lists
    | (?<![^\s(])/(?=[a-z])        # commands
    | :(?=\S) | \.(?=[^\W\d])      # links and emoji""",
    re.VERBOSE,
)


@lru_cache(maxsize=1024)  # kept small, since the text can be a whole note
def plain(text: str) -> str:
    """Markdown that shows the text as typed, on one line, with nothing that pings, formats or links."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def as_typed(escaped: str) -> str:
    """The reverse of `plain`."""
    return re.sub(r"\\(.)", r"\1", escaped)


def bold(text: str) -> str:
    return f"**{plain(text)}**"


def count_fitting(lines: Sequence[str], limit: int) -> int:
    """How many of the lines fit within the limit; at least one, if there are any."""
    for count, line in enumerate(lines):
        limit -= len(line) + 1
        if limit < 0:
            return max(count, 1)
    return len(lines)


def fit(lines: Sequence[str], limit: int, joint: str = "\n") -> str:
    """Whole lines up to the limit, saying how many were left out."""
    text = joint.join(lines)
    if len(text) <= limit:
        return text
    count = count_fitting([line + joint[1:] for line in lines], limit - 24)
    rest = f"{joint}…and {len(lines) - count} more" if count < len(lines) else ""
    return clip(joint.join(lines[:count]), limit - 24) + rest
