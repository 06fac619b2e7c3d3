"""Reading one unit of a list: its line, and the lines under it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.armies import nouns
from bot.armies.doubts import Remarks, blaming
from bot.armies.figures import KNOWN, known_as
from bot.armies.lists import Entry, check_pieces
from bot.armies.text.contents import add_lines, add_phrases
from bot.armies.text.heads import Head, read_head
from bot.armies.text.lines import Line
from bot.armies.text.naming import Named, identify, mentioned_in, resembles_entry
from bot.armies.text.sizes import MAX_COPIES, size_and_copies
from bot.armies.text.unit import Unit
from bot.armies.traits.applying import Trait, value_of, with_leader_placed
from bot.armies.traits.marks import RunTogether
from bot.armies.traits.phrases import read_phrases
from bot.armies.words import checked_name, quote
from bot.phrasing import clip
from bot.refusal import Refusal
from bot.rules.core.profiles import MAX_NAME, Kind, Profile
from bot.values import Value, copy_with

# Two of these that differ are two entries on one line. Figures may differ: wargear changes them.
_SAID_ONCE = ("faith", "faith_points", "own_faith", "affinity", "destiny", "joins", "leadership", "like")
_SISTERS_UPGRADES = ("veteran", "simulacrum", "litanies", "cloak")
_MULTIPLIER = re.compile(r" (?:[x×] ?([2-6])|\([x×] ?([2-6])\))$", re.I)  # "… Rhino x3", "… 2 flamers (x2)"


class EntryReader(Value):
    remarks: Remarks
    is_export: bool
    is_later_edition: bool  # which reuses the names Canoness and Seraphim, with other figures and no Faith Points
    flattened: bool

    def read_all(self, lines: Sequence[Line]) -> list[Entry]:
        entries: list[Entry] = []
        for line in lines:
            entries += self._read(line)
            check_pieces(len(entries))
        return entries

    def _read(self, line: Line) -> list[Entry]:
        """The unit's entry, then its retinue and its transport; all of them again for each copy."""
        with blaming(line.source):
            head = read_head(line.text)
            if not self.is_export:
                head = self._with_multiplier(_with_label_as_name(head), line)
            named = self._identify(head, line)
            unit = Unit(
                line, head.entry, head.name, named.known, [*head.counts], self.remarks, self.is_export, self.flattened
            )
            add_phrases(unit, read_phrases(f"{named.rest} {head.rest}") + line.phrases)
        if (pieces := self._as_list_of_pieces(unit, head)) is not None:
            return self.read_all(pieces)
        add_lines(unit, line.under)
        inner = self.read_all(unit.inner)
        has_size = unit.known or unit.counts or unit.models or unit.number
        if nouns.is_group(unit.entry) and not has_size and any(not nouns.is_transport(one.typed) for one in inner):
            return inner  # a platoon, which only holds its squads
        with blaming(line.source):
            own, copies = self._entries(unit, head, named)
        check_pieces(copies * (len(own) + len(inner)))
        return _with_retinue(own + inner) * copies

    def _with_multiplier(self, head: Head, line: Line) -> Head:
        """In "10 Boyz, Trukk x3" there may be three of everything. In "10 Boyz, flamer x2" there are two flamers."""
        multiplier = _MULTIPLIER.search(head.rest)
        before = head.rest[: multiplier.start()] if multiplier else ""
        phrases = read_phrases(before)
        if not multiplier or not phrases:
            return head
        last = phrases[-1]
        while last.under:
            last = last.under[-1]
        is_countable = value_of(last.traits, "weapons") or last.follower == "priest"
        if not last.count and (is_countable or (not last.traits and nouns.is_member(last.name, head.entry))):
            return head
        copies = int(multiplier[1] or multiplier[2])
        whole = "The whole line"
        answer = self.remarks.ask(line.source, f"What are there {copies} of?", whole, f"Only {quote(last.name, 40)}")
        return copy_with(head, copies=copies * (head.copies or 1), rest=before) if answer == whole else head

    def _identify(self, head: Head, line: Line) -> Named:
        if not self.is_export:
            ask = partial(self.remarks.ask, line.source)
            return identify(head.entry, max(head.counts, default=None), ask, flattened=self.flattened)
        known = known_as(head.entry)
        if known and self.is_later_edition:
            self.remarks.notes.append("A later edition's list, so no Faith Points, and no figures")
            known = None
        return Named(known, known.profile.name if known else head.entry)

    def _as_list_of_pieces(self, unit: Unit, head: Head) -> list[Line] | None:
        """The lines, if what is under a bare name is more pieces and not its gear: "My Orks", then "- Warboss"."""
        line = unit.line
        if self.is_export or unit.known or head.counts or nouns.is_group(unit.entry) or not line.under:
            return None
        for under in line.under:
            with blaming(under.source):
                first = next(iter(read_phrases(under.text)), None)
            name = first.name if first else ""
            if (first and first.traits) or nouns.is_gear(name) or nouns.is_kind_of(name, unit.entry):
                return None
        if head.rest:
            return None
        gear, pieces, heading = "Its gear or models", "More pieces", "Pieces, under a heading"
        answer = self.remarks.ask(line.source, "What are the lines under this?", heading, pieces, gear)
        return {gear: None, pieces: [replace(line, under=[]), *line.under], heading: line.under}[answer]

    def _entries(self, unit: Unit, head: Head, named: Named) -> tuple[list[Entry], int]:
        _check_said_once(unit.traits)
        profile = _profile(unit, named)
        is_single = profile.kind is not Kind.SQUAD or (unit.known is not None and unit.known.largest == 1)
        size, copies = size_and_copies(unit, head.copies, is_single=is_single)
        if profile.celestine:
            copies = 1
        if not 1 <= copies <= MAX_COPIES:
            what = "characters" if profile.kind is not Kind.SQUAD else "units"
            raise Refusal(f"A line holds 1 to {MAX_COPIES} {what}. Correct the count, or put “pts” after a cost.")

        name = named.name if unit.name is None else unit.name
        name = checked_name(self.remarks.shortened(name) if self.is_export else name)
        traits = with_leader_placed(unit.traits)
        if self.is_later_edition:
            traits = [trait for trait in traits if trait.field not in _SISTERS_UPGRADES]
        elif self.is_export and size == 1:  # other editions have wargear and units by the names of a squad's traits
            traits = [trait for trait in traits if trait.field not in ("veteran", "simulacrum")]
        entries = [
            Entry(copy_with(profile, name=name, models=size), unit.line.source, traits, unit.known, typed=head.entry)
        ]
        if is_single and (henchmen := _henchmen(unit)):
            entries.append(_retinue(unit, name, henchmen))
        self.remarks.has_no_effect(name, unit.gear)
        if not head.entry and known_as(name):
            self.remarks.notes.append(f"{name}: a plain piece, because its whole name is in quotes")
        return entries, copies


def _with_label_as_name(head: Head) -> Head:
    """Reads "Squad Agna: 10 Battle Sisters" as '10 Battle Sisters "Squad Agna"'."""
    labelled = re.fullmatch(r"(?::| [-–—]| ?\() ?(.+)", head.rest)
    if not labelled or head.counts or resembles_entry(head.entry) or mentioned_in(head.entry):
        return head
    inner = read_head(labelled[1])
    known = known_as(inner.entry)
    if not known or not known.profile.sororitas:
        return head
    return copy_with(inner, name=inner.name or head.name or head.entry)


def _check_said_once(traits: Sequence[Trait]) -> None:
    for field in _SAID_ONCE:
        if len({trait.value for trait in traits if trait.field == field and not trait.whose}) > 1:
            raise RunTogether(f"“{field.replace('_', ' ')}” is given twice. Give it once, and each piece its own line.")


def _profile(unit: Unit, named: Named) -> Profile:
    profile = named.known.profile if named.known else Profile(named.name)
    character = value_of(unit.traits, "character")
    if character and named.known and named.known.largest > 1:
        raise Refusal(f"{profile.name} are a squad. Take “character” off this line.")
    return profile if character is None else copy_with(profile, kind=Kind.CHARACTER if character else Kind.SQUAD)


def _henchmen(unit: Unit) -> int:
    others = [models for models in unit.models if not nouns.is_kind_of(models.name, unit.entry)]
    sure = sum(models.count for models in others if models.is_sure)
    unsure = sum(models.count for models in others if not models.is_sure and not unit.is_export)
    # The question is of the whole unit, with its character.
    return unit.remarks.ask_size(unit.line.source, [sure + unsure + 1, sure + 1]) - 1


def _retinue(unit: Unit, name: str, models: int) -> Entry:
    profile = KNOWN["Henchmen"].profile if unit.takes_henchmen else Profile("")
    traits = [copy_with(trait, whose="") for trait in unit.traits if trait.whose == "retinue"]
    return Entry(copy_with(profile, name=clip(f"{name} Retinue", MAX_NAME), models=models), unit.line.source, traits)


def _with_retinue(entries: list[Entry]) -> list[Entry]:
    """A character joins the one squad that is written under her, if it is a retinue."""
    first, *others = entries
    squads = [
        place for place, one in enumerate(others, 1) if one.profile.kind is Kind.SQUAD and not one.profile.vehicle
    ]
    if first.profile.kind is not Kind.CHARACTER or len(squads) != 1:
        return entries
    squad = entries[squads[0]]
    is_retinue = squad.known in (KNOWN["Celestians"], KNOWN["Henchmen"]) or squad.source == first.source
    return [copy_with(first, retinue=squads[0]), *others] if is_retinue else entries
