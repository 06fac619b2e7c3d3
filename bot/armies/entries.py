"""Reading one entry of army text: its head, then its traits."""

import re
from dataclasses import dataclass, field, replace

from bot.armies.heads import Head, check_plain, read_head
from bot.armies.known import Known, known_as
from bot.armies.lists import Entry, skipped
from bot.armies.phrases import Phrase, RunTogether, is_quoted, unquoted
from bot.armies.traits import apply_traits, states_contribution
from bot.armies.vocabulary import Trait, check_gear, read_traits, trait_phrases
from bot.armies.words import checked_name, quote
from bot.refusal import Refusal
from bot.rules.core.profiles import Kind, Profile

_MAX_COPIES = 9  # of a character on one line; a larger number beside her is her cost
_LARGE_SQUAD = 30
_COUNT = re.compile(r"[x×] ?\d+|\d+ ?[x×]|\d+[ -](?:models?|strong|man)|(?:size|count):? \d+", re.I)
_ARRANGEMENTS = ("veteran", "priest", "character", "joins")
_SMALL_WORDS = {"of", "the", "st", "st.", "a", "an"}


@dataclass(slots=True)
class _Said:
    """What a line says after its head."""

    name: str | None
    counts: list[int]
    number: Phrase | None = None  # a bare one, which may be a count or a cost
    traits: list[Trait] = field(default_factory=list)
    gear: list[str] = field(default_factory=list)

    def value(self, field: str) -> object:
        return next((trait.value for trait in self.traits if trait.field == field), None)


def read_entry(line: str, source: str, *, flattened: bool) -> tuple[list[Entry], list[str]]:
    """The entry on a line (several, for "2 Priests") and the notes on it."""
    head = read_head(line)
    said = _read_rest(head, flattened=flattened)
    profile = _profile(head, said)
    count = _count(profile, head.known, said)
    squad = profile.kind is Kind.SQUAD
    if squad and count is not None:
        profile = replace(profile, models=count)
    copies = 1 if squad or count is None else count
    if not 1 <= copies <= _MAX_COPIES:
        raise Refusal(f"A line holds 1 to {_MAX_COPIES} characters. Correct the count, or put “pts” after a cost.")

    own = [trait for trait in said.traits if not trait.whose and trait.field not in _ARRANGEMENTS]
    profile = apply_traits(profile, own)
    priests, joins = said.value("priest"), said.value("joins")
    entry = Entry(
        profile,
        source,
        veteran=bool(said.value("veteran")),
        priests=priests if isinstance(priests, int) else 0,
        states_contribution=states_contribution(profile, own),
        joins=joins if isinstance(joins, str) else None,
        followers_traits=tuple(trait for trait in said.traits if trait.whose),
    )
    assumed = [f"{profile.name}: {note}" for note in _assumptions(entry, head, count)]
    return [entry] * copies, assumed + skipped(profile.name, said.gear)


def _read_rest(head: Head, *, flattened: bool) -> _Said:
    said = _Said(head.name, list(head.counts))
    for phrase in trait_phrases(head.rest):
        # Further on, "(2)" or "(x2)" is about the gear before it.
        about_piece = phrase.mark == "," or not (said.traits or said.gear)
        if about_piece and _COUNT.fullmatch(phrase.text):
            said.counts.append(int(re.sub(r"\D", "", phrase.text)))
        elif about_piece and phrase.text.isdecimal() and not said.number:
            said.number = phrase
        elif is_quoted(phrase.text) and said.name is None:
            said.name = unquoted(phrase.text)
        elif traits := read_traits(phrase.text):
            for trait in traits:
                _add_trait(said, trait)
        elif re.search(r"\w", phrase.text):
            check_gear(phrase.text)
            if (phrase.mark in ")]" and not phrase.text.isdecimal()) or (flattened and _hides_entry(phrase.text)):
                raise RunTogether
            said.gear.append(phrase.text)
    return said


def _add_trait(said: _Said, trait: Trait) -> None:
    if trait.field == "gear":
        said.gear.append(str(trait.value))
        return
    if trait.field == "models":
        raise Refusal("The count goes first and includes the Veteran, as in “10 Battle Sisters”.")
    earlier = (other for other in said.traits if (other.field, other.whose) == (trait.field, trait.whose))
    if trait.field not in ("powers", "actions") and any(other != trait or trait.field == "priest" for other in earlier):
        raise RunTogether(
            f"“{trait.field.replace('_', ' ')}” is given twice. Give it once, and each piece its own line."
        )
    said.traits.append(trait)


def _hides_entry(gear: str) -> bool:
    """Whether flattened gear might end in the next entry: "eviscerator Rhino". A false alarm only opens the box."""
    words = [word for word in gear.split() if word.lower() not in _SMALL_WORDS and not word[0].isdecimal()]
    return len(words) > 2 or (len(words) == 2 and words[0].islower() and not words[1].islower())


def _profile(head: Head, said: _Said) -> Profile:
    character = said.value("character")
    if head.known:
        profile = head.known.profile
        if character and profile.kind is Kind.SQUAD:
            raise Refusal(f"{profile.name} are a squad. Take “character” off this line.")
    else:
        check_plain(head.entry, character=bool(character))
        profile = Profile(head.entry)
    if character is not None:
        profile = replace(profile, kind=Kind.CHARACTER if character else Kind.SQUAD)
    return replace(profile, name=checked_name(profile.name if said.name is None else said.name))


def _count(profile: Profile, known: Known | None, said: _Said) -> int | None:
    if len(set(said.counts)) > 1:
        raise RunTogether("There are two counts here. Give one, and each piece its own line.")
    count = said.counts[0] if said.counts else None
    if said.number is None:
        return count
    number = int(said.number.text)
    too_many = number > _MAX_COPIES if profile.kind is not Kind.SQUAD else known and number > 2 * known.largest
    if count is not None or too_many:
        if number != count:
            said.gear.insert(0, f"{said.number.text} as a points cost")
        return count
    if said.number.mark in "([" or (known and known.usually_has(number)):
        return number
    raise Refusal(
        f"Is {quote(said.number.text, 10)} a count or a cost? Write “x10” for a count, or “10 pts” for a cost."
    )


def _assumptions(entry: Entry, head: Head, count: int | None) -> list[str]:
    """What the player may not have expected."""
    piece, known, notes = entry.profile, head.known, []
    squad = piece.kind is Kind.SQUAD
    if known and squad and count is None:
        notes.append(f"no count, so {piece.models}")
    elif known and squad and not known.usually_has(piece.models):
        notes.append(f"{piece.models} models, where {known.profile.models} to {known.largest} is usual")
    elif not known and squad and piece.models > _LARGE_SQUAD:
        notes.append(f"read as {piece.models} models; a points cost needs “pts”")
    elif not known and squad and count is None and head.name is None and re.search(r" (?:[5-9]|\d\d+)$", piece.name):
        notes.append("one model, with the number as part of its name")
    if not head.entry and known_as(piece.name):
        notes.append("a plain piece, because its whole name is in quotes")
    if piece.sororitas and squad and not piece.faithful and not entry.veteran:
        notes.append("no Veteran, so not Faithful and no Faith Point")
    elif not known and not entry.states_contribution and (piece.faithful or (piece.sororitas and entry.veteran)):
        notes.append("contributes no Faith Points unless you add “faith points 1”")
    return notes
