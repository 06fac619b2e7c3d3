"""Cutting text into phrases, each with the phrases that belong to it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.armies.nouns import is_gear
from bot.armies.traits.applying import COMBAT_FIELDS, Trait
from bot.armies.traits.grammar import gear_traits, traits_at
from bot.armies.traits.marks import SEPARATOR, outside_quotes, split_count
from bot.rules.core.weapons import Weapon
from bot.values import copy_with

MAX_NESTING = 8
FOLLOWERS = ("veteran", "priest")
_OF_A_PIECE = {"character", "faith", "own_faith", "affinity", "destiny", "powers", "actions", "like", "toughness"}
_PRICED = re.compile(r"(.*\D) \d{2,3}")  # "meltagun 10"


@dataclass(slots=True)
class Phrase:
    """In "veteran with eviscerator", the eviscerator is under the veteran, and its mark is "with"."""

    text: str
    mark: str  # what stood before it: a group of SEPARATOR, "cost", or "line" for a line of its own
    traits: list[Trait] = field(default_factory=list)  # empty unless all of it is understood
    under: list["Phrase"] = field(default_factory=list)

    @property
    def count(self) -> int | None:
        return split_count(self.text)[0]

    @property
    def name(self) -> str:
        """Its text without the count."""
        return split_count(self.text)[1]

    @property
    def is_added(self) -> bool:
        """Whether it is like the "+ 1 Veteran" of "14 Sisters + 1 Veteran"."""
        return self.mark == "plus" and self.count is not None

    @property
    def follower(self) -> str:
        """Whether it names the "veteran" or a "priest"."""
        first = self.traits[0] if self.traits else None
        return first.field if first and first.field in FOLLOWERS and first.value else ""


def read_phrases(text: str) -> list[Phrase]:
    """The phrases of "veteran with bolt pistol and eviscerator, 2 flamers (12 pts)"."""
    phrases: list[Phrase] = []
    levels = [(phrases, "")]  # each list that is open, and the mark that opened it
    place, mark = 0, "comma"
    while place < len(text):
        if text[place] == " ":
            place += 1
            continue
        traits, end = traits_at(text, place)
        if not (traits and _ends_phrase(text, end)):
            if separator := SEPARATOR.match(text, place):
                place, mark = separator.end(), _mark_of(separator)
                _open_or_close(levels, mark)
                continue
            if traits and traits[0].field in FOLLOWERS and is_gear(text[end : _next_separator(text, end)].strip()):
                levels[-1][0].append(Phrase(text[place:end], mark, traits))  # "VSS eviscerator"
                place, mark = end, "with"
                _open_or_close(levels, mark)
                continue
            end = _next_separator(text, place)
            traits = _gear_or_priced(text[place:end].strip())
        if re.search(r"\w", text[place:end]):
            levels[-1][0].append(Phrase(text[place:end].strip(), mark, traits))
        place = end
    return phrases


def _gear_or_priced(text: str) -> list[Trait]:
    priced = _PRICED.fullmatch(text)
    if not priced:
        return gear_traits(text)
    traits, end = traits_at(priced[1])
    return traits if end == len(priced[1]) else gear_traits(priced[1])


def has_traits_of_a_piece(phrases: Sequence[Phrase]) -> bool:
    """Whether they say what only a piece's own line would, and not a line of its gear."""
    return any(trait.field in _OF_A_PIECE for phrase in phrases for trait in phrase.traits)


def _ends_phrase(text: str, place: int) -> bool:
    return not text[place : _next_separator(text, place)].strip(" *_")


def _next_separator(text: str, place: int) -> int:
    separator = outside_quotes(SEPARATOR.pattern, text, place)
    return separator.start() if separator else len(text)


def _mark_of(separator: re.Match[str]) -> str:
    marks = ("comma", "with", "plus", "in", "open", "and", "close")
    return next((mark for mark in marks if separator[mark]), "cost")


def _open_or_close(levels: list[tuple[list[Phrase], str]], mark: str) -> None:
    if mark in ("with", "open") and len(levels) < MAX_NESTING:
        current = levels[-1][0]
        levels.append((current[-1].under if current else current, mark))
    elif mark in ("comma", "in", "close"):
        while levels[-1][1] == "with":
            levels.pop()
        if mark == "close" and len(levels) > 1:
            levels.pop()


def owned(traits: Sequence[Trait], whose: str) -> list[Trait]:
    """The traits, with the figures and weapons among them given to the Veteran or a Priest."""
    return [copy_with(trait, whose=whose) if _is_personal(trait) else trait for trait in traits]


def _is_personal(trait: Trait) -> bool:
    weapon = trait.value
    # In "veteran with power weapon and 2 flamers", the flamers are the squad's.
    is_several_guns = isinstance(weapon, Weapon) and not weapon.is_melee and (weapon.carried or 0) > 1
    return trait.field in (*COMBAT_FIELDS, "like") and not is_several_guns
