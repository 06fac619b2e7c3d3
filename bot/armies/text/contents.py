"""Sorting what is written after and under a unit's name into traits, models, other units and mere gear."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.armies import nouns
from bot.armies.doubts import Remarks, blaming
from bot.armies.figures import KNOWN, Known, known_as
from bot.armies.text.heads import read_head
from bot.armies.text.lines import Line
from bot.armies.text.naming import has_inner_count, leading_entry, mentioned_in
from bot.armies.traits.applying import Trait
from bot.armies.traits.grammar import traits_at
from bot.armies.traits.marks import RunTogether, is_quoted, split_count, unquoted
from bot.armies.traits.phrases import Phrase, owned, read_phrases
from bot.armies.traits.slips import corrected, example_for
from bot.armies.words import is_plural, quote
from bot.refusal import Refusal
from bot.rules.core.profiles import Kind
from bot.rules.core.weapons import Weapon, WeaponRule

_NUMBER = re.compile(r"(?P<times>[x×] ?)?(?P<digits>\d{1,6})(?P<times_after> ?[x×])?", re.I)  # "10", "x10", "10x"
_MOST_IN_BRACKETS = 4  # "meltagun (2)" is a count, and "meltagun (10)" a price
_LISTED = ("powers", "actions", "weapons", "unused", "size")  # a line may give these more than once
_SMALL_WORDS = {"of", "the", "st", "st.", "a", "an"}
_ONLY_GEAR = "Only gear"


@dataclass(frozen=True, slots=True)
class Models:
    count: int
    name: str
    is_sure: bool = True  # that these are models, and not gear or a promotion
    is_added: bool = False  # to the count before the unit's name: "14 Sisters + 1 Veteran"


@dataclass(frozen=True, slots=True)
class _Owner:
    """Whose the phrases at some level are."""

    whose: str = ""
    count: int | None = None  # how many models carry each weapon there
    is_model: bool = False


_UNIT = _Owner()


@dataclass(slots=True)
class Contents:
    entry: str
    known: Known | None
    counts: list[int]
    remarks: Remarks
    line: Line
    is_export: bool
    flattened: bool

    name: str | None = None
    number: Phrase | None = None  # a bare one, which may be a count or a cost
    traits: list[Trait] = field(default_factory=list)
    models: list[Models] = field(default_factory=list)
    units: list[Line] = field(default_factory=list)  # pieces of their own: a transport, a retinue
    gear: list[str] = field(default_factory=list)  # with no effect
    gear_counts: list[int] = field(default_factory=list)  # which hint at the size
    leader_follows: bool = False  # after something other than a comma, so perhaps on top of the count

    @property
    def is_character(self) -> bool:
        return self.known is not None and self.known.profile.kind is not Kind.SQUAD

    @property
    def is_many(self) -> bool:
        return self.known.largest > 1 if self.known else nouns.is_many(self.entry)

    def add_phrases(self, phrases: Sequence[Phrase], owner: _Owner = _UNIT) -> None:
        for phrase in phrases:
            inner = self._add(phrase, owner, holds_gear=bool(phrase.under))
            self.add_phrases(phrase.under, inner)
            if self.is_export and inner.count and phrase.text.isdecimal():
                owner = inner  # "5 with Pistol, Sword": the five have both

    def add_lines(self, lines: Sequence[Line], owner: _Owner = _UNIT) -> None:
        for line in lines:
            with blaming(line.source):
                phrases = read_phrases(line.text)
                if phrases and self._is_unit(line, phrases, owner):
                    self.units.append(line)
                    continue
                inner = owner
                if phrases:
                    first, *rest = phrases
                    inner = self._add(replace(first, mark="line"), owner, holds_gear=bool(first.under or line.under))
                    self.add_phrases(first.under + rest, inner)
            self.add_lines(line.under, inner)

    def _is_unit(self, line: Line, phrases: Sequence[Phrase], owner: _Owner) -> bool:
        """Whether a line under this unit is another unit."""
        first = phrases[0]
        count, name = split_count(first.text)
        if first.traits or nouns.is_leader(name):
            return False
        known = known_as(name) or (None if self.is_export else known_as(read_head(line.text).entry))
        if known and not self._has_models_of(known, name, count):
            return True
        if nouns.is_kind_of(name, self.entry) and not nouns.is_group(name):
            return False
        if nouns.is_transport(name) or (nouns.is_group(name) and bool(line.points or count) and not self.known):
            return True
        if self.is_export or owner.is_model or known or nouns.is_gear(name):
            return False
        leading, _ = leading_entry(name)
        fields = {trait.field for phrase in phrases for trait in phrase.traits}
        if (leading and leading.profile.kind is Kind.CHARACTER) or fields & {"character", "faith", "affinity", "like"}:
            return True
        takes_soldiers = self._takes_henchmen or (self.is_many and not self.counts)
        if not count or (nouns.is_soldier(name) and takes_soldiers):
            return False
        answer = self.remarks.ask(line.source, "What is this?", "A unit of its own", "More models", _ONLY_GEAR)
        if answer == "More models":
            self.models.append(Models(count, name, is_added=True))
        if answer != "A unit of its own":
            first.traits = [Trait("unused", first.text)] if answer == _ONLY_GEAR else [Trait("unused", "")]
        return answer == "A unit of its own"

    def _has_models_of(self, known: Known, name: str, count: int | None) -> bool:
        """Whether "9 Battle Sisters" are this unit's models. Dominions are Battle Sisters too."""
        are_sisters = self.known is not None and self.known.profile.sororitas and known is KNOWN["Battle Sisters"]
        is_ours = known is self.known or (are_sisters and self.is_many) or (not self.known and self.is_export)
        fits = self.is_export or not self.counts or (count or 1) < self.counts[0]
        is_other_vehicle = known.profile.vehicle is not None and not nouns.is_kind_of(name, self.entry)
        return is_ours and fits and not nouns.is_group(name) and not is_other_vehicle

    @property
    def _takes_henchmen(self) -> bool:
        return self.known in (KNOWN["Inquisitor"], KNOWN["Inquisitor Lord"])

    def _add(self, phrase: Phrase, owner: _Owner, *, holds_gear: bool) -> _Owner:
        """Takes in one phrase, and returns the owner of whatever is under it."""
        count, name = split_count(phrase.text)
        if number := _NUMBER.fullmatch(phrase.text):
            return self._add_number(phrase, number, owner)
        if is_quoted(phrase.text) and self.name is None:
            self.name = unquoted(phrase.text)
            return owner
        if self._add_inline_unit(phrase, name, count):
            return owner
        if not phrase.traits and not self.is_export:
            phrase.traits = self._slip(phrase)
        if models := self._as_models(phrase, count, name, owner, holds_gear=holds_gear):
            self.models.append(models)
            if self.counts and not (models.is_sure or models.is_added or phrase.traits):
                self.gear.append(phrase.text)
            if not phrase.follower:
                self._add_traits([trait for trait in phrase.traits if trait.field != "weapons"])
                whose = "retinue" if self.is_character else "leader" if nouns.is_leader(name) else ""
                return _Owner(whose, models.count, is_model=True)
        if not phrase.traits:
            phrase.traits = self._unread(phrase, count, name, holds_gear=holds_gear)
        self._add_traits(owned(self._counted(phrase, count, owner), phrase.follower or owner.whose))
        return _Owner(phrase.follower, 1, is_model=True) if phrase.follower else owner

    def _add_number(self, phrase: Phrase, number: re.Match[str], owner: _Owner) -> _Owner:
        value = int(number["digits"])
        if phrase.under and phrase.under[0].mark == "with" and (self.is_export or phrase.mark in ("with", "line")):
            self.gear_counts.append(value)
            return replace(owner, count=value)  # "9 with Rifle"
        # Further on, "(20)" is the price of the gear before it.
        if not owner.is_model and (phrase.mark == "comma" or not (self.traits or self.gear)):
            if number["times"] or number["times_after"]:
                self.counts.append(value)
            elif not self.number:
                self.number = phrase
        return owner

    def _add_inline_unit(self, phrase: Phrase, name: str, count: int | None) -> bool:
        """A transport, as in "in a Rhino", or a retinue, as in "Canoness with 5 Celestians"."""
        known = known_as(name)
        is_transport = nouns.is_transport(name) and (phrase.mark == "in" or known or len(name.split()) == 1)
        is_retinue = self.is_character and known and known.largest > 1 and phrase.mark in ("with", "plus", "and")
        if phrase.mark == "line" or nouns.is_kind_of(name, self.entry) or not (is_transport or is_retinue):
            return False
        self.units.append(Line(self.line.number, f"{count} {name}" if count else name, phrases=phrase.under))
        phrase.under = []
        return True

    def _as_models(
        self, phrase: Phrase, count: int | None, name: str, owner: _Owner, *, holds_gear: bool
    ) -> Models | None:
        """The models that a phrase names, if it may name any."""
        on_own_line = phrase.mark == "line"
        is_added = phrase.mark == "plus" and count is not None
        fields = {trait.field for trait in phrase.traits}
        is_vehicle = self.known is not None and self.known.profile.vehicle is not None and not self.is_many
        if (owner.is_model and not is_added) or is_vehicle or phrase.follower == "priest":
            return None
        is_leader = phrase.follower == "veteran" or nouns.is_leader(name)
        self.leader_follows |= is_leader and phrase.mark != "comma" and not is_added

        if phrase.follower == "veteran" or "simulacrum" in fields:  # a model only where it is counted among them
            if is_added or (on_own_line and self.is_export and (holds_gear or count or "mistress" in name.lower())):
                return Models(1, name, is_added=is_added)
            return Models(1, name, is_sure=False) if on_own_line and is_leader and not self.is_export else None
        is_kind = nouns.is_kind_of(name, self.entry)
        if is_kind and count and on_own_line and self.is_export and (holds_gear or not nouns.is_gear(name)):
            return Models(count, name)
        if fields or (nouns.is_gear(name) and not (count and holds_gear and on_own_line and self.is_many)):
            return None
        if not self.is_export and not is_leader and not is_kind and known_as(name) and "sister" not in name.lower():
            return None
        if self.is_character and not (self._takes_henchmen or self.is_export):
            return None

        is_person = is_leader or is_kind or nouns.is_soldier(name)
        if count is None:
            if is_person and not is_plural(name):
                is_sure = self.is_character or (self.is_export and (on_own_line or " " in name)) or holds_gear
                return Models(1, name, is_sure) if self.is_many or self.is_character or on_own_line else None
            could_be = self.is_export and on_own_line and holds_gear and self.is_many and not is_plural(name)
            return Models(1, name, is_sure=False) if could_be and not nouns.is_group(name) else None
        if phrase.mark == "comma" and not (self.is_export or self.is_character or (self.is_many and not self.counts)):
            return None
        if is_person or (on_own_line and holds_gear):
            return Models(count, name, is_added=is_added)
        could_be = is_added or self.is_character or (self.is_many and (count > 1 or not self.is_export))
        return Models(count, name, is_sure=False, is_added=is_added) if could_be else None

    def _counted(self, phrase: Phrase, count: int | None, owner: _Owner) -> list[Trait]:
        """The phrase's traits. A weapon with no count of its own takes one from its brackets or its bearers."""
        if count:
            self.gear_counts.append(count)
        carried = None if count else owner.count
        bracketed = _NUMBER.fullmatch(phrase.under[0].text) if phrase.under else None
        if bracketed and int(bracketed["digits"]) <= _MOST_IN_BRACKETS:
            carried = int(bracketed["digits"])
        return [
            replace(trait, value=replace(trait.value, carried=carried))
            if carried and isinstance(trait.value, Weapon)
            else trait
            for trait in phrase.traits
        ]

    def _add_traits(self, traits: Sequence[Trait]) -> None:
        for trait in traits:
            earlier = [other for other in self.traits if (other.field, other.whose) == (trait.field, trait.whose)]
            if trait.field == "unused":
                self.gear += filter(None, [trait.value])
            elif trait.field == "size":
                self.counts.append(trait.value)
            elif trait.field == "models":
                raise Refusal("The count goes first and includes the Veteran, as in “10 Battle Sisters”.")
            elif self._is_for_transport(trait):
                self.units[-1].phrases.append(Phrase(trait.value.name, "comma", [trait]))
            elif trait.field == "priest" and earlier and self.is_export:
                self.traits.append(replace(trait, value=earlier[-1].value + trait.value))
            elif trait.field == "priest" and earlier:
                raise RunTogether("“priest” is given twice. Write “2 priests”, or give each piece its own line.")
            else:
                self.traits.append(trait)

    def _is_for_transport(self, trait: Trait) -> bool:
        """As in "6 Celestians in an Immolator, twin-linked multi-melta"."""
        is_twin = isinstance(trait.value, Weapon) and WeaponRule.TWIN_LINKED in trait.value.rules
        return is_twin and bool(self.units) and self.units[-1].number == self.line.number

    def _slip(self, phrase: Phrase) -> list[Trait]:
        """What a misspelled phrase means, by the player's answer. It is nothing if the phrase is no slip."""
        if slip := corrected(phrase.text):
            choice = slip.text[:1].upper() + slip.text[1:]
            is_meant = self._ask(f"Did you mean {quote(choice, 40)}, for {quote(phrase.text, 40)}?", choice)
            return slip.traits if is_meant else [Trait("unused", phrase.text)]
        count, name = split_count(phrase.text)
        is_one_leader = nouns.is_leader(name) and not is_plural(name)
        is_ours = nouns.is_gear(name) or is_one_leader or (count and nouns.is_kind_of(name, self.entry))
        if phrase.mark in ("close", "cost") and not is_ours:
            raise RunTogether  # "Boyz (10) Nobz (5)"
        return []

    def _unread(self, phrase: Phrase, count: int | None, name: str, *, holds_gear: bool) -> list[Trait]:
        """What to make of a phrase that is not understood. Only what cannot be a trait is silently gear."""
        text, gear = phrase.text, [Trait("unused", phrase.text)]
        if holds_gear and not count and (nouns.is_many(name) or name.lower() in ("wargear", "upgrades", "transport")):
            return [] if phrase.mark == "line" else gear
        if self.is_export:
            return gear
        begun, end = traits_at(text)
        is_gear = nouns.is_gear(name) and not has_inner_count(text)
        hides_entry = (
            known_as(name) or mentioned_in(text[end:]) or has_inner_count(text) or re.search(r"\d", text[:end])
        )
        if hides_entry and not is_gear:
            raise RunTogether
        if self.flattened and (_may_end_in_entry(text) or (begun and not is_gear)):
            raise RunTogether
        if begun and not is_gear:
            return begun if self._ask(f"Is {quote(text, 40)} the trait “{text[:end]}”?", text[:end].title()) else gear
        if example := example_for(text) or ("ld 9" if re.search(r"[^\W\dx] -?\d+\+?$", text) else None):
            self._ask(f"{quote(text, 40)} is not a trait, as “{example}” is. Fix the list, or keep it as gear.")
        return gear

    def _ask(self, question: str, *meant: str) -> bool:
        return self.remarks.ask(self.line.source, question, *meant, _ONLY_GEAR) != _ONLY_GEAR


def _may_end_in_entry(gear: str) -> bool:
    """Whether flattened gear might end in the next entry: "eviscerator Barge". A false alarm only opens the box."""
    words = [word for word in gear.split() if word.lower() not in _SMALL_WORDS and not word[0].isdecimal()]
    if nouns.is_gear(gear) and not any(word[0].isupper() for word in words[1:]):
        return False
    return len(words) > 2 or (len(words) == 2 and words[0].islower() and not words[1].islower())
