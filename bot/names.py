"""Finding a thing by its name, as people type names."""

import difflib
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

from bot.phrasing import listed
from bot.refusal import Refusal

T = TypeVar("T")

_IGNORED = dict.fromkeys(map(ord, "'\"`´‘’‚“”„«»ʼ"))


class UnknownName(Refusal):
    """No name is the one typed, or contains it."""


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """A name without its case, spacing, accents or quotes."""
    letters = unicodedata.normalize("NFKD", name.translate(_IGNORED)).casefold()
    return "".join(c for c in letters if not c.isspace() and unicodedata.category(c) not in ("Mn", "Cf"))


def find(typed: str, named: Iterable[tuple[str, T]], what: str) -> T:
    """The thing with exactly that name, else the only one whose name contains it. It never guesses."""
    key, everything = name_key(typed), list(named)
    partial = [(name, thing) for name, thing in everything if key and key in name_key(name)]
    matches = [(name, thing) for name, thing in partial if name_key(name) == key] or partial
    if len(matches) == 1:
        return matches[0][1]
    if matches:
        raise Refusal(f"“{typed}” could be {listed([name for name, _ in matches], 'or')}. Give more of the name.")
    names = {name_key(name): name for name, _ in everything}
    if near := difflib.get_close_matches(key, names, n=3):
        hint = f" Did you mean {listed([names[miss] for miss in near], 'or')}?"
    else:
        hint = f" Choose from {listed(list(names.values()), 'or')}." if names else ""
    raise UnknownName(f"There is no {what} called “{typed}”.{hint}")
