"""From a roster's selections to an army: Witch Hunters by our own table, and any other list by its stat lines."""

from collections import Counter
from dataclasses import dataclass, field, replace

from bot.armies import nouns
from bot.armies.doubts import USUAL_SIZES, Answers, Remarks
from bot.armies.figures import KNOWN, Known, known_as, wargear_named, weapon_named
from bot.armies.lists import ArmyList, Entry, check_pieces, enlist
from bot.armies.rosters.counting import Contents, Gear, bodies, contents_of, count_of, is_unit, one_of_several, sizes_of
from bot.armies.rosters.stat_lines import is_character, model_traits, weapons_on
from bot.armies.rosters.tree import Force, Selection, StatLine
from bot.armies.traits.applying import Trait, value_of, with_leader_placed
from bot.armies.traits.grammar import flag_named
from bot.armies.words import quote, shorten
from bot.names import name_key
from bot.phrasing import clip
from bot.refusal import Refusal
from bot.rules.core.profiles import MAX_MODELS, MAX_NAME, Kind, Profile
from bot.rules.core.weapons import MAX_WEAPONS, Weapon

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


@dataclass(slots=True)
class _Reader:
    remarks: Remarks
    entries: list[Entry]
    is_witch_hunters: bool
    _unused: list[str] = field(default_factory=list)

    def add(self, unit: Selection) -> None:
        """Adds the unit's entry, then its retinue and its transports."""
        if each := one_of_several(unit):
            for _ in range(unit.number):
                self.add(each)
            return
        contents = contents_of(unit)
        known = self._known(unit, contents)
        name = self._name(unit.custom_name, known.profile.name if known else unit.name)
        source = f"Unit {len(self.entries) + 1}, {quote(name)}"
        priests = [one for one in contents.units if self.is_witch_hunters and known_as(one.name) is KNOWN["Priest"]]
        inner = [one for one in contents.units if not any(one is priest for priest in priests)]
        place = len(self.entries)

        if known and known.profile.kind is not Kind.SQUAD:
            henchmen = [model for model in contents.models if known_as(model.name) is not known]
            own = Contents(gear=[gear for gear in contents.gear if not any(gear.bearer is one for one in henchmen)])
            entry = self._entry(unit, own, replace(known.profile, name=name), source, known, priests)
            for _ in range(unit.number):
                self._append(entry)
            if henchmen:
                size = sum(model.number for model in henchmen)
                profile = replace(KNOWN["Henchmen"].profile, name=self._name(f"{name} Retinue"), models=size)
                self._append(Entry(profile, source))
        elif size := self.remarks.ask_size(source, sizes_of(unit, contents, _usual_sizes(known))):
            profile = replace(known.profile if known else self._unknown(contents), name=name, models=size)
            self._append(self._entry(unit, contents, profile, source, known, priests))

        for one in sorted(inner, key=lambda one: nouns.is_transport(one.name)):
            self.add(one)
        self._join_retinue(place, unit.number)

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

    def _entry(
        self,
        unit: Selection,
        contents: Contents,
        profile: Profile,
        source: str,
        known: Known | None,
        priests: list[Selection],
    ) -> Entry:
        self._unused = []
        line = None if known else _stat_line(unit, contents)
        traits = model_traits(line) if line else []
        if line and traits and profile.models == 1 and is_character(line, unit) and not value_of(traits, "vehicle"):
            profile = replace(profile, kind=Kind.CHARACTER)
        if known or traits:
            weapons = self._weapons(unit, contents, profile.models, by_name=known is not None)
            # With none found, it has none, unless some of the gear looks like a weapon that could not be read.
            if not known and (value_of(weapons, "weapons") or not any(map(nouns.is_gear, self._unused))):
                profile = replace(profile, weapons=())
            traits += weapons
        if self.is_witch_hunters:
            traits += self._flags(contents, profile)
        if priests:
            traits.append(Trait("priest", sum(priest.number for priest in priests)))
            traits += [replace(one, whose="priest") for gear in contents_of(priests[0]).gear for one in _gear(gear)]
        self.remarks.has_no_effect(profile.name, self._unused)
        return Entry(profile, source, with_leader_placed(traits), known)

    def _weapons(self, unit: Selection, contents: Contents, size: int, *, by_name: bool) -> list[Trait]:
        traits = []
        if not by_name:
            traits += [Trait("weapons", weapon) for weapon in weapons_on(unit)]
            for model in contents.models:
                traits += [_carried(weapon, count_of(model)[0]) for weapon in weapons_on(model)]
        for gear in contents.gear:
            own = [] if by_name else [_carried(one, count_of(gear.selection)[0]) for one in weapons_on(gear.selection)]
            found = own or _gear(gear)
            is_leaders = gear.bearer is not None and nouns.is_leader(gear.bearer.name) and size > 1
            traits += [replace(trait, whose="leader") if is_leaders else trait for trait in found]
            is_flag = self.is_witch_hunters and flag_named(gear.selection.name)
            if not (found or is_flag or gear.selection.children or bodies(gear.selection)):
                self._unused += filter(None, [gear.selection.name])
        return self._within_limit(traits)

    def _within_limit(self, traits: list[Trait]) -> list[Trait]:
        names = list(dict.fromkeys(trait.value.name for trait in traits if trait.field == "weapons"))
        extra = names[MAX_WEAPONS - 3 :]  # room for a known entry's standard weapons
        self._unused += extra
        return [trait for trait in traits if trait.field != "weapons" or trait.value.name not in extra]

    def _flags(self, contents: Contents, profile: Profile) -> list[Trait]:
        """The Veteran, Litanies, cloak and Simulacrum, as far as the unit can have them."""
        selections = contents.models + [gear.selection for gear in contents.gear]
        found = {flag: one.name for one in selections if (flag := flag_named(one.name))}
        if sum(one.number for one in contents.models if flag_named(one.name) == "veteran") > 1:
            del found["veteran"]  # a squad of veterans has no one Veteran
        allowed = ["litanies", "cloak"]
        if profile.kind is Kind.SQUAD:
            allowed = (
                ["simulacrum", "veteran", *allowed] if "veteran" in found and profile.models > 1 else ["simulacrum"]
            )
        self._unused += [name for flag, name in found.items() if flag not in allowed]
        return [Trait(flag, True) for flag in allowed if flag in found]

    def _join_retinue(self, place: int, copies: int) -> None:
        """A character joins the squad that was added after her, unless it is her transport."""
        if place + copies >= len(self.entries):
            return
        character, squad = self.entries[place], self.entries[place + copies]
        is_vehicle = (
            squad.profile.vehicle or value_of(squad.traits, "vehicle") or nouns.is_transport(squad.profile.name)
        )
        if character.profile.kind is Kind.CHARACTER and squad.profile.kind is Kind.SQUAD and not is_vehicle:
            self.entries[place] = replace(character, retinue=copies)

    def _append(self, entry: Entry) -> None:
        self.entries.append(entry)
        check_pieces(len(self.entries))

    def _name(self, *choices: str | None) -> str:
        return self.remarks.shortened(next((choice for choice in choices if choice and name_key(choice)), "Unit"))


def _usual_sizes(known: Known | None) -> tuple[int, ...]:
    return (known.profile.models, known.largest) if known else USUAL_SIZES


def _stat_line(unit: Selection, contents: Contents) -> StatLine | None:
    """The stat line that most of the unit's models have."""
    models: Counter[str] = Counter()
    lines = {line.name: line for line in bodies(unit)[:10]}
    shared = list(lines.values())
    for model in contents.models:
        count, name = count_of(model)
        own = bodies(model) or [line for gear in model.children for line in bodies(gear)]
        alike = [
            line
            for line in shared
            if nouns.is_kind_of(name, line.name) and nouns.is_leader(name) == nouns.is_leader(line.name)
        ]
        rank_and_file = [line for line in shared if not nouns.is_leader(line.name)]
        if line := next(iter(own + alike + rank_and_file), None):
            lines.setdefault(line.name, line)
            # Of two equally common, the leader's is the odd one.
            models[line.name] += 2 * count - nouns.is_leader(name)
    return lines[models.most_common(1)[0][0]] if models else next(iter(shared), None)


def _gear(gear: Gear) -> list[Trait]:
    """What the gear does, by its name in our tables."""
    selection = gear.selection
    if whole := weapon_named(selection.name):
        return [_carried(whole, selection.number)]
    count, name = count_of(selection)
    if weapon := weapon_named(name):
        return [_carried(weapon, count)]
    return [Trait(field, value) for field, value in wargear_named(name).items()]


def _carried(weapon: Weapon, count: int) -> Trait:
    return Trait("weapons", replace(weapon, carried=max(1, min(count, MAX_MODELS))))
