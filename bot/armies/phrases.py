"""Cutting a line of army text into phrases, at whatever people put between them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.refusal import Refusal


class RunTogether(Refusal):
    """Several entries seem to stand on one line, as they do when Discord flattens a pasted list."""

    def __init__(self, message: str = "") -> None:
        super().__init__(
            message
            or "Entries or traits seem to have run together. Give each piece its own line, or put ; between pieces, "
            "and put a comma before each trait. If it is all one name, put it in quotes."
        )


class Phrase(NamedTuple):
    text: str
    mark: str  # the separator just before it


MAX_LINE = 2_000  # room for ten powers and ten actions, and a bound on the work that any pattern does

QUOTES = '"“”„«»'
# Neither the inch mark of 12" nor the apostrophe of Emperor's opens a name.
QUOTED = rf"(?<!\d)[{QUOTES}][^{QUOTES}]*[{QUOTES}]|(?<!\S)['‘‚][^,;‘]{{1,60}}?['’‘](?![^\s,;:)])"
COUNT = r"(?:[x×] ?\d+|\d+ ?[x×]|\d+)"
BREAK = r",|\||: |:$| [-–—=]+(?: |$)|[–—]|\.{2,}|…|(?<![\d+])\+|\+(?=[^\W\d])|(?<!\S)with |(?<!\S)w/"
COST = (
    r"(?:[(\[] ?)?(?:[-@=~+] ?)?(?<![\w.])(?P<cost>\d{1,3}[,.']\d{3}|[1-4] [05]00|\d{1,6}(?:\.\d)?)[ -]?"
    r"(?:pts?|points?|p|pl|cp)\b\.?(?: each)?(?: ?[)\]])?"
)

_TRAIT_BREAK = rf"{BREAK}|[()\[\];]|(?<!\S)(?:and|&|plus) | / "
_QUOTED = re.compile(QUOTED)
_COST = re.compile(rf"{QUOTED}|{COST}", re.I)


def outside_quotes(pattern: str, text: str) -> Iterator[re.Match[str]]:
    """The matches of a pattern, passing over quoted names."""
    return (match for match in re.finditer(rf"(?P<quoted>{QUOTED})|{pattern}", text, re.I) if not match["quoted"])


def cut(text: str, separator: str = _TRAIT_BREAK) -> list[Phrase]:
    phrases, start, mark = [], 0, ","
    for match in outside_quotes(separator, text):
        phrases.append(Phrase(text[start : match.start()].strip(), mark))
        start, mark = match.end(), match[0].strip()
    phrases.append(Phrase(text[start:].strip(), mark))
    return [phrase for phrase in phrases if phrase.text]


def without_costs(text: str) -> str:
    """Each points cost becomes a pair of empty brackets, which still parts what stood on either side of it."""
    return _COST.sub(lambda match: " () " if match["cost"] else match[0], text)


def is_quoted(text: str) -> bool:
    return bool(_QUOTED.fullmatch(text))


def unquoted(text: str) -> str:
    return text[1:-1].strip() if is_quoted(text) else text
