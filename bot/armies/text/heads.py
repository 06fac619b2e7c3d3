"""The start of an entry: how many, of what, and called what."""

import re

from bot.armies import nouns
from bot.armies.figures import known_as
from bot.armies.traits.grammar import flag_named, traits_at
from bot.armies.traits.marks import (
    COST,
    NUMBER,
    QUOTED,
    QUOTES,
    SEPARATOR,
    RunTogether,
    number_in,
    outside_quotes,
    unquoted,
)
from bot.armies.traits.slips import corrected, example_for
from bot.refusal import Refusal
from bot.rules.core.profiles import MAX_NAME
from bot.values import Value

# "45 pts Canoness", "[45 pts] Canoness", "145 - Canoness"
_LEADING_COST = re.compile(rf"^(?:[(\[]?(?:{COST})[)\]]?|(?:[4-9]\d|\d{{3}}) [-–—] )[-–—:, ]*", re.I)
# "2x 10 Boyz", "3 squads of 7 Seraphim", "Squad of 6 Celestians"
_COPIES = re.compile(
    rf"(?:({NUMBER}) ?[x×]? |an? )?(?:squad|unit|mob)s? of (?={NUMBER}x?\b)|({NUMBER}) ?[x×] ?(?=\d+x? \D)", re.I
)
# "10 Boyz", "10x Boyz", "x10 Boyz", "(10) Boyz", "10-man Tactical Squad"
_COUNT_BEFORE = re.compile(
    r"(?:[x×] ?(\d+) |(\d+) ?[x×] |(\d+)(?:×|x(?!-))|[(\[]x?(\d+)x?[)\]] ?|(\d+)(?:[ -](?:models?|man|strong))? )(?=.)",
    re.I,
)
# "Boyz x10", "Boyz x10 120" with its cost, "Boyz 10x", "Boyz 10 models", "Boyz Mob of 10"
_COUNT_AFTER = re.compile(
    r"(?: x| ?×| \*) ?(\d+)(?: \d{2,3})?$| (\d+) ?[x×]$| (\d+) (?:models?|men)$"
    r"|(?:(?<=squad)|(?<=team)|(?<=mob)) of (\d+)$",
    re.I,
)
_LEADER_FIRST = re.compile(r"(?:1x? )?(?P<leader>[\w ]{1,40}?) (?:\+|&|and) (?P<squad>\d+x? [\w ]*\w)(?P<rest>.*)")
_WORD_BEFORE = re.compile(rf"({NUMBER}) (?=.)", re.I)


class Head(Value):
    entry: str  # as typed, and empty where a quoted name stands alone
    name: str | None
    counts: tuple[int, ...]
    copies: int | None  # of the whole unit
    rest: str


def read_head(line: str) -> Head:
    """The parts of '2 squads of 10 Battle Sisters "Agna", veteran'."""
    text = _with_leader_second(_LEADING_COST.sub("", line))
    counts, copies = [], None
    if several := _COPIES.match(text):
        copies = number_in(several[1] or several[2] or "1")
        text = text[several.end() :]
    before = _COUNT_BEFORE.match(text)
    word = _WORD_BEFORE.match(text)
    # "Seven Sorrows" may be a name, but "five Seraphim" is not.
    counted = text[word.end() :].split(",")[0] if word else ""
    if not before and word and (several or known_as(counted) or nouns.is_soldier(counted)):
        before = word
    if before:
        counts.append(_number(before))
        text = text[before.end() :]

    end = _end_of_head(text, is_counted=bool(counts))
    entry, name = _without_name(text[:end].strip())
    if not counts and name is not None and (before := _COUNT_BEFORE.match(entry)):
        counts.append(_number(before))
        entry = entry[before.end() :]
    if after := _COUNT_AFTER.search(f" {entry}"):
        counts.append(_number(after))
        entry = f" {entry}"[: after.start()].strip()
    rest = re.sub(r"^\. ", ", ", text[end:])  # away from the word before it, a full stop would end no phrase
    return Head(entry, name, tuple(counts), copies, rest)


def _with_leader_second(text: str) -> str:
    """Turns "Veteran Superior + 9 Battle Sisters" into "9 Battle Sisters + 1 Veteran Superior"."""
    parts = _LEADER_FIRST.fullmatch(text)
    if parts and (nouns.is_leader(parts["leader"]) or flag_named(parts["leader"]) == "veteran"):
        return f"{parts['squad']} + 1 {parts['leader']}{parts['rest']}"
    return text


def _number(match: re.Match[str]) -> int:
    return number_in(match[match.lastindex or 0])


def _end_of_head(text: str, *, is_counted: bool) -> int:
    place = 0
    while separator := outside_quotes(SEPARATOR.pattern, text, place):
        before, place = text[: separator.start()], separator.end()
        if not (separator["and"] or separator["open"] or separator["close"]):
            return separator.start()
        if len(before) > MAX_NAME or known_as(before) or re.search(f"[{QUOTES}]", before):
            return separator.start()
        if separator["and"] and is_counted and nouns.is_many(before):  # "8 Nobz & Painboy"
            return separator.start()
        if separator["open"] and _holds_traits(re.split(r"[()\[\]]", text[place:], maxsplit=1)[0]):
            return separator.start()
    return len(text)


def _holds_traits(bracketed: str) -> bool:
    """Other brackets belong to a plain name, as in "Vulture (IA)"."""
    if not bracketed or re.search(rf"[\d,{QUOTES}]", bracketed):
        return True
    return bool(traits_at(bracketed)[0] or nouns.is_gear(bracketed) or corrected(bracketed) or example_for(bracketed))


def _without_name(head: str) -> tuple[str, str | None]:
    """The head without its quoted name, and that name."""
    quoted = re.search(QUOTED, head)
    if not quoted:
        if re.search(f"[{QUOTES}]", head):
            raise Refusal('A quote is left open. Close it after the name, as in Canoness "Agna".')
        return head, None
    before, after = head[: quoted.start()].strip(), head[quoted.end() :].strip(" .")
    if re.search(QUOTED, after) or (before and after and not _COUNT_AFTER.fullmatch(f" {after}")):
        raise RunTogether
    return f"{before} {after}".strip(), unquoted(quoted[0])
