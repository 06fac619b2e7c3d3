"""Cleaning, quoting and comparing the words that players type."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

from bot.names import name_key
from bot.phrasing import clip
from bot.refusal import Refusal
from bot.rules.core.profiles import MAX_NAME

_UNSEEN = ("Cc", "Cf", "Cs")  # control and zero-width characters, and surrogates, which cannot be stored
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and symbols to Unicode, but nothing on the screen
_WORD = re.compile(r"[^\W_]+")
_QUOTED_LENGTH = 80


def visible(text: str) -> str:
    """The text without what cannot be seen, and with a plain space for each blank."""
    if text.isascii() and text.isprintable():
        return text
    spaced = (" " if c.isspace() or c in _BLANKS else c for c in text)
    return "".join(c for c in spaced if unicodedata.category(c) not in _UNSEEN)


def tidy(text: str) -> str:
    return " ".join(visible(text).split())


def shorten(text: str) -> str:
    return clip(text, _QUOTED_LENGTH)


def quote(text: str, length: int = _QUOTED_LENGTH) -> str:
    """A player's words, fit to stand in a message."""
    return f"“{clip(text, length)}”"


def checked_name(typed: str) -> str:
    """The name of a piece, a power or an action."""
    name = unicodedata.normalize("NFC", tidy(typed))
    if not name_key(name):
        raise Refusal("A name is missing. Give one with a letter or a digit in it.")
    if len(name) > MAX_NAME:
        raise Refusal(f"A name has up to {MAX_NAME} characters, and this one has {len(name)}. Shorten it.")
    return name


def stems(text: str) -> list[str]:
    """The words of a text, without case, accents, punctuation or plurals."""
    return [word.rstrip("s") or word for part in text.split() for word in _WORD.findall(name_key(part))]


def nearest(word: str, candidates: Iterable[str], likeness: float = 0.8) -> str | None:
    """What the word is a slip for. Slips seldom touch the first letter, so Minions are not Dominions."""
    alike = [candidate for candidate in candidates if candidate[:1] == word[:1]]
    return next(iter(get_close_matches(word, alike, n=1, cutoff=likeness)), None) if alike else None
