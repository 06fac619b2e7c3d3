"""Which known entry a typed name is, if any, and what the piece is called."""

import re
from collections.abc import Callable

from bot.armies import nouns
from bot.armies.doubts import KEEP
from bot.armies.figures import KNOWN, KNOWN_SPELLINGS, Known, known_as
from bot.armies.traits.grammar import gear_traits, traits_at
from bot.armies.traits.marks import RunTogether
from bot.armies.traits.slips import corrected
from bot.armies.words import nearest, quote, spelling_key, stems
from bot.refusal import Refusal
from bot.rules.core.profiles import Kind
from bot.values import Value

Ask = Callable[..., str]  # takes a question and its choices

_LONGEST_SPELLING = 6  # words
_SHORTEST_SLIP = 5  # letters in a name that is worth a question
# Other armies' own words, which are no slips for ours.
_LOOKALIKES = set(stems("cannon paladin priestess inquisition dominator sinister rhinox chimerae"))
_LABEL = re.compile(r"#?\d{1,2}|[A-Z]|[IVX]{1,4}")  # as in "Battle Sisters Squad A"
_INNER_COUNT = re.compile(r"\S (?:[x×] ?\d+|\d+ ?[x×]|\d+)[.)]? (?![x×] )\S")  # "Boyz 5 Nobz"
_INSIST = "If it is some other piece, put its whole name in quotes."


class Named(Value):
    known: Known | None
    name: str
    rest: str = ""  # words after a known entry that are no part of its name


def identify(entry: str, count: int | None, ask: Ask, *, flattened: bool) -> Named:
    """What "Canoness Ysolde", "Battle Sisters Squad A" or "Cannoness" is."""
    known, rest = leading_entry(entry)
    if known and not rest:
        return _exactly(known, entry, count, ask)
    if known and (named := _with_more_words(known, entry, rest, flattened=flattened)):
        return named
    _check_plain(entry)
    meant, rest = _nearly(entry)
    meant = meant or next((one for one in mentioned_in(entry) if one.profile.faith_points), None)
    if meant and ask(f"Did you mean {meant.profile.name}?", meant.profile.name, KEEP) != KEEP:
        return Named(meant, rest or meant.profile.name)
    return Named(None, entry)


def leading_entry(entry: str) -> tuple[Known | None, str]:
    """The known entry that a name starts with, and the words after it."""
    words = entry.split()
    for length in range(min(len(words), _LONGEST_SPELLING), 0, -1):
        if words[length - 1].lower() not in ("of", "the") and (known := known_as(" ".join(words[:length]))):
            return known, " ".join(words[length:])
    return None, ""


def _exactly(known: Known, entry: str, count: int | None, ask: Ask) -> Named:
    if known.profile.celestine and ((count or 1) > 1 or entry.lower().endswith(("celestines", "squad"))):
        known = KNOWN[ask("Did you mean Celestians? There is only one Saint.", "Celestians", known.profile.name)]
    return Named(known, known.profile.name)


def _with_more_words(known: Known, entry: str, rest: str, *, flattened: bool) -> Named | None:
    profile = known.profile
    if rest.isdecimal() and (known.usually_has(int(rest)) or int(rest) > 4) and rest != "1":
        return Named(known, profile.name, rest)
    if _LABEL.fullmatch(rest):
        return Named(known, f"{profile.name} {rest}")
    traits, end = traits_at(rest)
    if (end == len(rest) and traits[0].field != "priest") or gear_traits(rest):
        return Named(known, profile.name, rest)
    takes_a_name = profile.kind is not Kind.SQUAD or nouns.is_group(entry.removesuffix(rest))
    if not takes_a_name or rest.startswith("of ") or nouns.is_group(rest) or nouns.is_soldier(rest):
        return None
    _check_plain(entry)
    if flattened and " " in rest:
        raise RunTogether
    return Named(known, rest)


def _nearly(entry: str) -> tuple[Known | None, str]:
    """The entry that this is a slip for, and a character's own name after it."""
    first, _, rest = entry.partition(" ")
    if known := _mistaken_for(entry):
        return known, ""
    known = _mistaken_for(first)
    return (known, rest) if known and known.profile.faithful and known.profile.kind is Kind.CHARACTER else (None, "")


def _mistaken_for(name: str) -> Known | None:
    key = spelling_key(name)
    if key in _LOOKALIKES or len(key) < _SHORTEST_SLIP:
        return None
    # Missing a Faithful entry loses Faith Points, so those are asked about sooner.
    faithful = (
        spelling for spelling, known in KNOWN_SPELLINGS.items() if known.profile.faith_points and len(spelling) > 6
    )
    near = nearest(key, KNOWN_SPELLINGS, 1) or nearest(key, [*faithful, spelling_key("Canoness")], 2)
    return KNOWN_SPELLINGS[near] if near else None


def resembles_entry(entry: str) -> bool:
    known, rest = leading_entry(entry)
    return bool((known and (not rest or known.profile.kind is Kind.CHARACTER)) or _nearly(entry)[0])


def mentioned_in(text: str) -> list[Known]:
    """The entries named among other words. "Sister" alone says nothing: Sister Superior, Sisters of Silence."""
    found = []
    while text:
        known, rest = leading_entry(text)
        if known and spelling_key(text.removesuffix(rest)) != "sister":
            found.append(known)
            text = rest
        else:
            text = text.partition(" ")[2]
    return found


def _check_plain(entry: str) -> None:
    """Refuses a name that is a number, a trait or several entries."""
    if re.fullmatch(r"[\dx× ]*\d[x×]?", entry, re.I):
        raise Refusal(
            "A number stands where the piece should. Write “10 Boyz” for a count, or “1. Boyz” to number lines."
        )
    if not is_likelier_a_name(entry) and _is_traits(entry):
        raise Refusal(f"That is a trait, so put it on its piece's line, after a comma. {_INSIST}")
    if trait := stray_trait(entry):
        raise RunTogether(f"Put a comma before {quote(trait, 30)}, and each piece on its own line. {_INSIST}")
    if len(mentioned_in(entry)) > 1 or has_inner_count(entry) or re.match(r"\d+ ", entry):
        raise RunTogether


def is_likelier_a_name(text: str) -> bool:
    """Whether it could be read as a trait, but is more likely a name: "T 34", "Like Clockwork"."""
    return bool(re.fullmatch(r"\w ?\d+|(?:leads|like) .*", text, re.I))


def _is_traits(text: str) -> bool:
    try:
        traits, end = traits_at(text)
    except Refusal:  # a figure out of range, so a name such as "Attack 300"
        return False
    return bool(traits) and end == len(text)


def has_inner_count(text: str) -> bool:
    """Whether a number stands among the words, where the next entry's count would."""
    return bool(_INNER_COUNT.search(text))


def stray_trait(name: str) -> str | None:
    """A trait, or a slip for one, that follows a name with no comma between: "Horror afinity 4"."""
    for space in re.finditer(" ", name[:100]):
        rest = name[space.end() :]
        is_telling = re.search(r"\w\w \d|\d \w\w", rest) or re.match(r"joins|litanies|simulacrum|pools|character", rest)
        if is_telling and (_is_traits(rest) or corrected(rest)):
            return rest
    return None
