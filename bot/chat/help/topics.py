"""The topics of rules.md, and finding them by the words that players use."""

import re
from collections import Counter
from functools import cache
from importlib.resources import files

from Stemmer import Stemmer

_SECTIONS = files("bot.rules").joinpath("rules.md").read_text("utf-8").split("\n## ")[1:]
TOPICS = {title: text.strip() for title, _, text in (section.partition("\n") for section in _SECTIONS)}

_FILLERS = {"a", "an", "and", "can", "do", "does", "how", "i", "in", "is", "my", "of", "the", "to", "what", "when"}
# Any word finds what the others in its group do.
_SYNONYMS = (
    "slain kill killed die dead death casualty destroyed",
    "flee fled retreat run rout falling",
    "assault melee combat fight charge",
    "shooting shoot fire shot gun",
    "vehicle tank walker",
    "armour armor",
    "morale break leadership ld",
    "martyrdom refund",
    "resist deny dispel negate",
    "power spell psychic cast",
    "tie draw",
    "undo mistake",
    "invulnerable invuln inv",
    "pool point",
)
_TITLE_WEIGHT = 100
_ENGLISH = Stemmer("english", 0)  # with no cache, since the words are the users'


def _stems(text: str) -> list[str]:
    words = re.findall(r"[^\W_]+", text.casefold().replace("re-roll", "reroll"))
    return [_ENGLISH.stemWord(word) for word in words if word not in _FILLERS]


@cache
def _index() -> dict[str, Counter[str]]:
    return {title: Counter(_stems(text) + _stems(title) * _TITLE_WEIGHT) for title, text in TOPICS.items()}


def named(typed: str) -> str | None:
    """The topic whose title is those words, or else the only one whose title has them all."""
    words = set(_stems(typed))
    titles = {title: set(_stems(title)) for title in TOPICS}
    exact = [title for title, own in titles.items() if own == words]
    found = exact or [title for title, own in titles.items() if words and words <= own]
    return found[0] if len(found) == 1 else None


def mentioning(typed: str) -> list[str]:
    """The topics that have the most of the words, those that use them most coming first."""
    groups = [set(_stems(group)) for group in _SYNONYMS]
    meanings = [{stem}.union(*(group for group in groups if stem in group)) for stem in _stems(typed)]
    uses = {
        title: [sum(counts[stem] for stem in meaning) for meaning in meanings] for title, counts in _index().items()
    }
    words_found = {title: sum(count > 0 for count in counts) for title, counts in uses.items()}
    best = [title for title, found in words_found.items() if found and found == max(words_found.values())]
    return sorted(best, key=lambda title: -sum(uses[title]))
