"""From a roster's selections to an army: Witch Hunters by our own table, and any other list by its stat lines."""

from functools import partial

from bot.armies import nouns
from bot.armies.doubts import USUAL_SIZES, Answers, Remarks
from bot.armies.figures import KNOWN, Known, known_as
from bot.armies.lists import ArmyList, Entry, check_pieces, enlist
from bot.armies.rosters.counting import Contents, contents_of, is_unit, one_of_several, sizes_of
from bot.armies.rosters.equipment import Equipment, commonest_stat_line, priest_traits, with_basic_gun
from bot.armies.rosters.stat_lines import is_character, model_traits
from bot.armies.rosters.tree import Force, Selection
from bot.armies.traits.applying import value_of, with_leader_placed
from bot.armies.words import quote, shorten
from bot.names import name_key
from bot.phrasing import clip
from bot.refusal import Refusal
from bot.rules.core.profiles import MAX_NAME, Kind, Profile
from bot.values import Value, copy_with

# Other editions reuse the names Canoness and Seraphim, so only these catalogues are read by name.
WITCH_HUNTERS = ("542b-105b-a073-a6c1", "4101-1aa1-07eb-3eab")


def read_roster(roster: Force, answers: Answers | None = None) -> ArmyList:
    remarks = Remarks(answers or {})
    entries: list[Entry] = []
    for force in roster.with_inner_forces():
        reader = _Reader(remarks, entries, is_witch_hunters=force.catalogue_id in WITCH_HUNTERS)
        first = len(entries)
        for selection in force.selections:
            if is_unit(selection):
                reader.add(selection)
            elif selection.name:
                remarks.passed_over.append(shorten(selection.name))
        if len(entries) > first and not reader.is_witch_hunters:
            catalogue = f" ({clip(force.catalogue_name, MAX_NAME)})" if force.catalogue_name else ""
            figures = "" if any(entry.traits for entry in entries[first:]) else ", and no figures"
            remarks.notes.append(f"Another edition's or army's roster{catalogue}, so no Faith Points{figures}")
    if not entries:
        raise Refusal("That roster has no units. Add some, save it, and upload it again.")
    return enlist(entries, remarks)


class _Reader(Value):
    remarks: Remarks
    entries: list[Entry]
    is_witch_hunters: bool

    def add(self, unit: Selection) -> None:
        """Adds the unit's entry, then its retinue and its transports."""
        place = len(self.entries)
        if each := one_of_several(unit):
            self.add(each)
            for entry in self.entries[place:] * (unit.number - 1):
                self._append(entry)
            return
        contents = contents_of(unit)
        known = self._known(unit, contents)
        name = self._name(unit.custom_name, known.profile.name if known else unit.name)
        source = f"Unit {place + 1}, {quote(name)}"
        if known and known.profile.kind is not Kind.SQUAD:
            self._add_character(unit, contents, Entry(copy_with(known.profile, name=name), source, known=known))
        else:
            usual = (known.profile.models, known.largest) if known else USUAL_SIZES
            if size := self.remarks.ask_size(source, sizes_of(unit, contents, usual)):
                profile = copy_with(known.profile if known else self._unknown(contents), name=name, models=size)
                self._append(self._equipped(Entry(profile, source, known=known), unit, contents))
        inner = [one for one in contents.units if not self._is_priest(one)]
        for one in sorted(inner, key=lambda one: nouns.is_transport(one.name)):
            self.add(one)
        self._join_retinue(place, unit.number)

    def _add_character(self, unit: Selection, contents: Contents, bare: Entry) -> None:
        henchmen = {id(model): model for model in contents.models if known_as(model.name) is not bare.known}
        own_gear = [gear for gear in contents.gear if id(gear.bearer) not in henchmen]
        entry = self._equipped(bare, unit, Contents(gear=own_gear, units=contents.units))
        for _ in range(unit.number):
            self._append(entry)
        if henchmen:
            size = sum(model.number for model in henchmen.values())
            profile = copy_with(KNOWN["Henchmen"].profile, name=self._name(f"{bare.profile.name} Retinue"), models=size)
            their_gear = [gear for gear in contents.gear if id(gear.bearer) in henchmen]
            retinue = Entry(profile, bare.source, known=KNOWN["Henchmen"])
            self._append(self._equipped(retinue, unit, Contents(gear=their_gear)))

    def _is_priest(self, selection: Selection) -> bool:
        return self.is_witch_hunters and known_as(selection.name) is KNOWN["Priest"]

    def _known(self, unit: Selection, contents: Contents) -> Known | None:
        if not self.is_witch_hunters:
            return None
        # An assassin's temple is chosen inside the entry.
        chosen = (known_as(one.name) for one in contents.models + [gear.selection for gear in contents.gear])
        temple = next((one for one in chosen if one and one.profile.name.endswith(" Assassin")), None)
        return temple or known_as(unit.name)

    def _unknown(self, contents: Contents) -> Profile:
        """An entry that our table lacks. Only Sisters are led by a Superior."""
        has_superior = any(model.name.lower().endswith(" superior") for model in contents.models)
        return Profile("", sororitas=self.is_witch_hunters and has_superior)

    def _equipped(self, entry: Entry, unit: Selection, contents: Contents) -> Entry:
        """The entry with its figures, weapons, upgrades and Priests."""
        profile, equipment = entry.profile, Equipment(unit, contents, entry.profile, self.is_witch_hunters)
        line = None if entry.known else commonest_stat_line(unit, contents)
        traits = model_traits(line) if line else []
        if entry.known:
            traits += equipment.weapons(by_stat_line=False)
        elif line and traits:
            if profile.models == 1 and is_character(line, unit) and not value_of(traits, "vehicle"):
                profile = copy_with(profile, kind=Kind.CHARACTER)
            weapons = equipment.weapons(by_stat_line=True)
            traits += with_basic_gun(weapons, profile.models, partial(self.remarks.ask, entry.source))
            # With none found, it has none, unless some of the gear looks like a weapon that could not be read.
            if value_of(traits, "weapons") or not any(map(nouns.is_gear, equipment.unused)):
                profile = copy_with(profile, weapons=())
        if self.is_witch_hunters:
            traits += equipment.upgrades()
            traits += priest_traits([one for one in contents.units if self._is_priest(one)])
        self.remarks.has_no_effect(profile.name, equipment.unused)
        return copy_with(entry, profile=profile, traits=with_leader_placed(traits))

    def _join_retinue(self, place: int, copies: int) -> None:
        """A character joins the squad that was added after her, unless it is her transport."""
        if place + copies >= len(self.entries):
            return
        character, squad = self.entries[place], self.entries[place + copies]
        is_vehicle = (
            squad.profile.vehicle or value_of(squad.traits, "vehicle") or nouns.is_transport(squad.profile.name)
        )
        if character.profile.kind is Kind.CHARACTER and squad.profile.kind is Kind.SQUAD and not is_vehicle:
            self.entries[place] = copy_with(character, retinue=copies)

    def _append(self, entry: Entry) -> None:
        self.entries.append(entry)
        check_pieces(len(self.entries))

    def _name(self, *choices: str | None) -> str:
        return self.remarks.shortened(next((choice for choice in choices if choice and name_key(choice)), "Unit"))
