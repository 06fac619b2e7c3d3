"""From a roster's selections to an army: Witch Hunters by our own table, and any other list as plain pieces."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from bot.armies.bodies import Contents, contents_of, has_body, is_unit
from bot.armies.known import PRIEST, known_as
from bot.armies.lists import ArmyList, Entry, check_pieces, enlist, skipped
from bot.armies.selections import Force, Selection
from bot.armies.words import quote
from bot.names import name_key
from bot.phrasing import clip
from bot.refusal import Refusal
from bot.rules.core.profiles import MAX_NAME, Kind, Profile

# Other editions reuse the names Canoness and Seraphim, so only these catalogues are read by name.
WITCH_HUNTERS = ("542b-105b-a073-a6c1", "4101-1aa1-07eb-3eab")

_BEARING = {
    "veteran": re.compile(r"veteran(?: \w+)? superior", re.I),
    "litanies": re.compile(r"litanies of faith", re.I),
    "cloak": re.compile(r"cloak of st\.? aspira", re.I),
    "simulacrum": re.compile(r"imagifi?er|simulacrum imperialis", re.I),
}


def read_roster(roster: Force) -> ArmyList:
    reading = _Reading()
    settings = []
    for force in _forces(roster):
        witch_hunters = force.catalogue_id in WITCH_HUNTERS
        for selection in force.selections:
            if not is_unit(selection):
                settings.append(selection.name)
            elif witch_hunters:
                reading.add_witch_hunters(selection)
            else:
                reading.note_plain(force)
                reading.add_plain(selection)
    if not reading.entries:
        raise Refusal("That roster has no units. Add some, save it, and upload it again.")
    return enlist(reading.entries, reading.notes + skipped("Settings", filter(None, settings)))


def _forces(force: Force) -> Iterator[Force]:
    yield force
    for inner in force.forces:
        yield from _forces(inner)


@dataclass(slots=True)
class _Reading:
    entries: list[Entry] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def note_plain(self, force: Force) -> None:
        catalogue = f" ({clip(force.catalogue_name, MAX_NAME)})" if force.catalogue_name else ""
        self.notes.append(
            f"Another edition's or army's roster{catalogue}, so plain pieces: no gear, and no Faith Points"
        )

    def add_plain(self, unit: Selection) -> None:
        contents = contents_of(unit)
        if models := _size(unit, contents):
            name = self._name(unit.custom_name, unit.name)
            self._add(Entry(Profile(name, models=models), quote(name)))
        for inner in contents.units:
            self.add_plain(inner)

    def add_witch_hunters(self, unit: Selection) -> None:
        known, contents = known_as(unit.name), contents_of(unit)
        priests = sum(one.number for one in contents.models + contents.units if _is_priest(one))
        contents = Contents(
            [model for model in contents.models if not _is_priest(model)],
            contents.gear,
            [inner for inner in contents.units if not _is_priest(inner)],
        )
        if known and known.profile.kind is not Kind.SQUAD:
            self._add_character(unit, known.profile, contents, priests)
            return
        if models := _size(unit, contents):
            self._add_squad(
                unit, replace(known.profile if known else _unknown(unit, contents), models=models), contents, priests
            )
        for inner in contents.units:
            self.add_witch_hunters(inner)

    def _add_squad(self, unit: Selection, profile: Profile, contents: Contents, priests: int) -> None:
        name = self._name(unit.custom_name, profile.name)
        found = _found(contents)
        veteran = "veteran" in found and profile.models > 1
        used = found if veteran else found & {"simulacrum"}
        profile = replace(
            profile, name=name, simulacrum="simulacrum" in used, litanies="litanies" in used, cloak="cloak" in used
        )
        self._add(Entry(profile, quote(name), veteran=veteran, priests=priests))
        if profile.sororitas and not known_as(unit.name):
            self.notes.append(f"{name}: not a known entry, so no figures or Faith Points; give them with /unit edit")
        self._note_gear(name, contents, used)

    def _add_character(self, unit: Selection, profile: Profile, contents: Contents, priests: int) -> None:
        name = self._name(unit.custom_name, profile.name)
        used = _found(contents) & {"litanies", "cloak"}
        profile = replace(profile, name=name, litanies="litanies" in used, cloak="cloak" in used)
        place = len(self.entries)
        for _ in range(unit.number):
            self._add(Entry(profile, quote(name), priests=priests))
        self._note_gear(name, contents, used)

        retinue = len(self.entries)
        if henchmen := sum(model.number for model in contents.models if known_as(model.name) != known_as(unit.name)):
            self._add(Entry(Profile(self._name(f"{name} Retinue"), models=henchmen), quote(name)))
        squads = [inner for inner in contents.units if contents_of(inner).models]
        transports = [inner for inner in contents.units if not contents_of(inner).models]
        for inner in squads + transports:
            self.add_witch_hunters(inner)
        if henchmen or squads:
            self.entries[place] = replace(self.entries[place], joins=retinue)

    def _add(self, entry: Entry) -> None:
        self.entries.append(entry)
        check_pieces(len(self.entries))

    def _name(self, *choices: str | None) -> str:
        name = next((choice for choice in choices if choice and name_key(choice)), "Unit")
        short = clip(name, MAX_NAME)
        if short != name:
            self.notes.append(f"{short}: shortened to {MAX_NAME} characters")
        return short

    def _note_gear(self, name: str, contents: Contents, used: set[str]) -> None:
        unused = (one.name for one in contents.gear if one.name and _bearing(one) not in used)
        self.notes += skipped(name, unused)


def _size(unit: Selection, contents: Contents) -> int:
    """Its models, or 0 for a mere holder of other units, such as a platoon."""
    models = sum(model.number for model in contents.models)
    if unit.type == "model":
        return models + unit.number
    return models or (unit.number if has_body(unit) or not contents.units else 0)


def _unknown(unit: Selection, contents: Contents) -> Profile:
    """An entry that our table lacks. Only Sisters are led by a Superior."""
    return Profile(unit.name, sororitas=any(model.name.lower().endswith(" superior") for model in contents.models))


def _is_priest(selection: Selection) -> bool:
    known = known_as(selection.name)
    return known is not None and known.profile is PRIEST


def _bearing(selection: Selection) -> str | None:
    return next((trait for trait, pattern in _BEARING.items() if pattern.fullmatch(selection.name)), None)


def _found(contents: Contents) -> set[str]:
    return {trait for selection in contents.models + contents.gear if (trait := _bearing(selection))}
