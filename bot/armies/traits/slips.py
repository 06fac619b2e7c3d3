"""Finding the trait that a misspelled phrase was meant to be."""

import re

from bot.armies.figures import WEAPON_SPELLINGS
from bot.armies.nouns import is_gear
from bot.armies.traits.marks import split_count
from bot.armies.traits.phrases import Phrase, read_phrases
from bot.armies.words import is_plural, nearest, spelling_key
from bot.refusal import Refusal

# Each word that starts a trait, with an example of the trait.
_EXAMPLES = {
    word: example
    for example, words in {
        "veteran": "veteran",
        "priest": "priest",
        "litanies": "litanies litany",
        "cloak": "cloak",
        "simulacrum": "simulacrum imagifier",
        "sororitas": "sororitas",
        "faithful": "faithful",
        "fearless": "fearless",
        "character": "character",
        "pools faith": "pools",
        "joins Agna": "joins joined attached",
        "faith 2": "faith",
        "affinity 4": "affinity",
        "destiny 1": "destiny",
        "ld 9": "ld leadership",
        "s 4": "strength",
        "t 4": "toughness",
        "w 2": "wounds",
        "i 4": "initiative",
        "a 2": "attacks",
        "save 3+": "save sv",
        "invulnerable 5+": "invulnerable",
        "stats 4 4 4 4 1 4 1 8 3+": "stats",
        "armour 13 11 10": "armour",
        "weapon Rotor s 5 ap 4 assault 3": "weapon",
        "power Blast 2 shooting": "power",
        "action Rally 1 movement": "action",
    }.items()
    for word in words.split()
}
_LATER_WORDS = [
    "superior",
    "sister",
    "aspira",
    "imperialis",
    "independent",
    "points",
    "movement",
    "shooting",
    "assault",
    "lasts",
    "dice",
    "heavy",
]
_SHORTEST = 4  # letters in a word that is worth correcting
_LONG = 8  # letters in a word that may have two slips


def _corrected_word(word: str, words: list[str]) -> str:
    if len(word) < _SHORTEST or word.lower() in words:
        return word
    return nearest(word.lower(), words, 2 if len(word) >= _LONG else 1) or word


def corrected(text: str) -> Phrase | None:
    """The trait or weapon that this is a slip for: "Vetran Superior", "afinity 4", "2 meltagnus"."""
    words = [*_EXAMPLES, *_LATER_WORDS]
    attempts = [re.sub(r"[^\W\d]+", lambda word: _corrected_word(word[0], words), text)]
    count, name = split_count(text)
    key = spelling_key(name)
    if len(key) > _SHORTEST and not is_gear(name) and (near := nearest(key, WEAPON_SPELLINGS, 1)):
        weapon = WEAPON_SPELLINGS[near] + ("s" if is_plural(name) else "")
        attempts.append(f"{count} {weapon}" if count else weapon)
    for attempt in attempts:
        try:
            phrases = read_phrases(attempt) if attempt != text else []
        except Refusal:
            continue
        if len(phrases) == 1 and phrases[0].traits:
            return phrases[0]
    return None


def example_for(text: str) -> str | None:
    """An example of the trait that an unread phrase starts like: "power Blast" lacks its cost."""
    first = re.match(r"(?:no |not )?([^\W\d]+)", text, re.I)
    if not first or is_gear(text):
        return None
    return _EXAMPLES.get(_corrected_word(first[1], list(_EXAMPLES)).lower())
