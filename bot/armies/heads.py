"""The start of an entry: how many, of what, and called what."""

import re
from dataclasses import dataclass

from bot.armies.known import Known, known_as, mentioned_in, mistaken_for
from bot.armies.phrases import BREAK, QUOTED, QUOTES, RunTogether, outside_quotes, unquoted, without_costs
from bot.armies.vocabulary import has_inner_count, meant, read_traits, stray_trait
from bot.armies.words import quote, tidy
from bot.refusal import Refusal
from bot.rules.core.profiles import MAX_NAME, Kind

_LEADING_COST = re.compile(r"^ ?\(\)[-–—:,() ]*")
_COUNT_BEFORE = re.compile(
    r"(?:[x×] ?(\d+) |(\d+) ?[x×] |(\d+)(?:×|x(?!-))|[(\[]x?(\d+)x?[)\]] ?|(\d+)(?:[ -](?:models?|man|strong))? )(?=.)",
    re.I,
)
_COUNT_AFTER = re.compile(r"(?: x| ?×| \*) ?(\d+)$| (\d+) ?[x×]$| (\d+) models?$", re.I)
_NUMBER_AFTER = re.compile(r" (\d+)$")
_HEAD_BREAK = rf"{BREAK}|[(\[](?P<inside>[^()\[\]]*)"
_INSIST = "If it is some other piece, put its whole name in quotes."


@dataclass(frozen=True, slots=True)
class Head:
    entry: str  # as typed, and empty where a quoted name stands alone
    known: Known | None
    name: str | None
    counts: tuple[int, ...]
    rest: str  # the traits


def read_head(line: str) -> Head:
    text = _LEADING_COST.sub("", tidy(without_costs(line)))
    counts = []
    if before := _COUNT_BEFORE.match(text):
        counts.append(_number(before))
        text = text[before.end() :]
    end = _end_of_head(text)
    entry, name = _without_name(text[:end].strip())
    rest = text[end:]
    if not counts and name is not None and (before := _COUNT_BEFORE.match(entry)):
        counts.append(_number(before))
        entry = entry[before.end() :]
    if after := _COUNT_AFTER.search(f" {entry}"):
        counts.append(_number(after))
        entry = f" {entry}"[: after.start()].strip()
    # A number can end a plain name, as in "Rhino 2", but not a known one.
    if (after := _NUMBER_AFTER.search(entry)) and known_as(entry[: after.start()]):
        entry, rest = entry[: after.start()], f", {after[1]} {rest}"
    return Head(entry, known_as(entry), name, tuple(counts), rest)


def _number(match: re.Match[str]) -> int:
    return int(match[match.lastindex or 0])


def _end_of_head(text: str) -> int:
    for match in outside_quotes(_HEAD_BREAK, text):
        inside, before = match["inside"], text[: match.start()]
        # Brackets belong to a plain name, as in "Repressor (IA)", unless they might hold traits or a count.
        if not inside or re.search(rf"[\d,{QUOTES}]", inside) or meant(inside) or read_traits(inside):
            return match.start()
        if len(before) > MAX_NAME or re.search(rf"[{QUOTES}]", before) or mentioned_in(f"{before} {inside}"):
            return match.start()
    return len(text)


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


def check_plain(entry: str, *, character: bool) -> None:
    """Refuses a name that would make a plain piece where the player may well have meant something else."""
    if re.fullmatch(r"[\dx× ]*\d[x×]?", entry, re.I):
        raise Refusal(
            "A number stands where the piece should. Write “10 Boyz” for a count, or “1. Boyz” to number lines."
        )
    if _is_trait(entry):
        raise Refusal(f"That is a trait, so put it on its piece's line, after a comma. {_INSIST}")
    if near := mistaken_for(entry):
        raise Refusal(f"Did you mean {near.profile.name}? Correct the spelling. {_INSIST}")
    mentions = mentioned_in(entry)
    if len(mentions) > 1:
        raise RunTogether
    if trait := stray_trait(entry):
        raise RunTogether(f"Put a comma before {quote(trait, 30)}, and each piece on its own line. {_INSIST}")
    if has_inner_count(entry) or _COUNT_BEFORE.match(entry):
        raise RunTogether
    for place, known in mentions:
        # A Rune Priest is no Priest of ours, and an Inquisitor loses nothing by being a plain character.
        if known.profile.faith_points or not (character or (place and known.profile.kind is Kind.PRIEST)):
            name = known.profile.name
            raise RunTogether(
                f'Is this the entry {name}? Then write {name} "Her Name", with a comma before each trait '
                f"and each piece on its own line. {_INSIST}"
            )


def _is_trait(entry: str) -> bool:
    """One letter and a number, as in "T 34", is likelier a name."""
    try:
        return bool(read_traits(entry)) and not re.fullmatch(r"\w ?\d+", entry) and not re.match(r"(?i)leads ", entry)
    except Refusal:  # a figure out of range, so a name such as "S 300"
        return False
