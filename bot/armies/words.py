"""Cleaning, quoting and comparing the words that players type."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.names import name_key
from bot.phrasing import clip
from bot.refusal import Refusal
from bot.rules.core.profiles import MAX_NAME

_UNSEEN = ("Cc", "Cf", "Cs")  # control and zero-width characters, and surrogates, which cannot be stored
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and symbols to Unicode, but nothing on the screen
_WORD = re.compile(r"[^\W_]+")
_QUOTED_LENGTH = 80
_FILLERS = {"squad", "unit", "tank", "of", "the"}
_PLURAL = re.compile(r"(?:[^suio'’]s|[^t]z|men)\W*$", re.I)  # Cultists, Boyz, Spearmen; not Canoness, Magnus or Talos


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


@lru_cache(maxsize=1024)
def stems(text: str) -> tuple[str, ...]:
    """The words of a text, without case, accents, punctuation or plurals: "Ork Boyz!" gives ork and boy."""
    words = (word for part in text.split() for word in _WORD.findall(name_key(part)))
    return tuple(re.sub("men$", "man", word).rstrip("sz") or word for word in words)


@lru_cache(maxsize=256)
def spelling_key(name: str) -> str:
    """What the usual spellings of a name share: "Battle Sisters Squad" and "battle-sister" give battlesister."""
    return "".join(word for word in stems(name) if word not in _FILLERS)


def is_plural(name: str) -> bool:
    return bool(_PLURAL.search(name))


def nearest(word: str, candidates: Iterable[str], slips: int) -> str | None:
    """The closest candidate within so many slips. Slips seldom touch the first letter, so Minions are not Dominions."""
    alike = [candidate for candidate in candidates if candidate[:1] == word[:1]]
    found = process.extractOne(word, alike, scorer=OSA.distance, score_cutoff=slips)
    return found[0] if found else None
