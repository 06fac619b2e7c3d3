"""Patterns for what stands between and around the phrases of army text."""

import re
from functools import lru_cache

from bot.armies.nouns import TRANSPORTS
from bot.refusal import Refusal

MAX_LINE = 2_000  # room for ten powers and ten actions, and a bound on the work that any pattern does

QUOTES = '"“”„«»'
# "Agna" or ‘Agna’. Neither the inch mark of 12" nor the apostrophe of Emperor's opens a name.
QUOTED = rf"(?<!\d)[{QUOTES}][^{QUOTES}]*[{QUOTES}]|(?<!\S)['‘‚][^,;‘]{{1,60}}?['’‘](?![^\s,;:)])"

# "45 pts", "= 1,045 points.", "3 PL", "-1CP", "pts: 45"
COST = (
    r"(?:[-@=~+] ?)?(?<![\w.])(?P<cost>\d{1,3}[,.']\d{3}|[1-4] [05]00|\d{1,6}(?:\.\d)?)[ -]?"
    r"(?:(?P<points>pts?|points?|p)|pl|cp|(?:cabal|detachment) points?)\b\.?(?: each)?"
    r"|(?<![\w'])(?<!faith )(?:pts|points|cost):? \d+"
)

# What follows one of these belongs to the phrase before it: "veteran with eviscerator", "Sergeant: Pistol".
_WITH = r"(?<!\S)(?:(?:armed |equipped )?with |led by |w/|w\.? (?=\S))|: |:$| ?(?<!\S)[-–—=]+(?: |$)|[–—]|- "
# A full stop is as good as a comma, but not after a short word such as "St." or "Capt."
_COMMA = r"[,;|]|\.{2,}|…|(?-i:(?<=[a-z]{4})\. |(?<=\d)\. (?=[A-Z]))|\b(?:incl?\.?|including) "
_PLUS = r"(?<![\d+])\+|\+(?= ?[^\W\d])"
_AND = r"(?<!\S)(?:and|&|plus|/) "
_IN = rf"(?<!\S)(?:(?:mounted|riding) )?in (?:an? |(?=(?:\w+ )?(?:{TRANSPORTS})s?\b))"

# A name may hold "and", so that ends a phrase only after the name.
ENDS_NAME = (
    rf"{COST}|(?P<comma>{_COMMA})|(?P<with>{_WITH})|(?P<plus>{_PLUS}|(?<!\S)(?:and|&|plus) (?=\d))"
    rf"|(?P<in>{_IN})|(?P<open>[(\[])"
)
SEPARATOR = re.compile(rf"{ENDS_NAME}|(?P<and>{_AND})|(?P<close>[)\]])", re.I)

_NUMBER_WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
NUMBER = rf"(?a:\d{{1,6}}|{'|'.join(_NUMBER_WORDS)})"
# "2 meltaguns", "2x meltagun", "two meltaguns", "a meltagun", "meltagun x2"
_COUNTED = re.compile(
    rf"(?:[x×]?(?P<before>{NUMBER})(?: ?[x×] |[x×]| )|an? |the )?(?P<name>.+?)"
    r"(?: [x×] ?(?P<after>\d{1,6})| each)?\.?",
    re.I,
)


class RunTogether(Refusal):
    """Several entries seem to stand on one line, as they do when Discord flattens a pasted list."""

    def __init__(self, message: str = "") -> None:
        super().__init__(
            message
            or "Entries or traits seem to have run together. Give each piece its own line, or put ; between pieces, "
            "and put a comma before each trait. If it is all one name, put it in quotes."
        )


def number_in(text: str) -> int:
    return int(text) if text.isdecimal() else _NUMBER_WORDS.index(text.lower()) + 1


@lru_cache(maxsize=256)
def split_count(text: str) -> tuple[int | None, str]:
    """The count and the name in "2x meltagun"."""
    match = _COUNTED.fullmatch(text)
    if not match:
        return None, text
    count = match["before"] or match["after"]
    return number_in(count) if count else None, match["name"]


@lru_cache(maxsize=1024)  # a line is read several times, as a title, as gear and as an entry
def outside_quotes(pattern: str, text: str, start: int = 0) -> re.Match[str] | None:
    """The first match of a pattern, passing over quoted names."""
    matches = re.compile(rf"(?P<quoted>{QUOTED})|{pattern}", re.I).finditer(text, start)
    return next((match for match in matches if not match["quoted"]), None)


def is_quoted(text: str) -> bool:
    return bool(re.fullmatch(QUOTED, text))


def unquoted(text: str) -> str:
    return text[1:-1].strip() if is_quoted(text) else text
