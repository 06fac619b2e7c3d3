"""What a roster's unit carries, as traits."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from bot.armies import nouns
from bot.armies.figures import wargear_named, weapon_named
from bot.armies.rosters.counting import Contents, bodies, contents_of, count_of
from bot.armies.rosters.stat_lines import weapons_on
from bot.armies.rosters.tree import Selection, StatLine
from bot.armies.traits.applying import Trait
from bot.armies.traits.grammar import flag_named
from bot.rules.core.profiles import MAX_MODELS, Kind, Profile
from bot.rules.core.weapons import MAX_WEAPONS, Weapon, WeaponType
from bot.values import copy_with

_MOST_WEAPONS = MAX_WEAPONS - 3  # which leaves room for a known entry's standard ones
_MOST_STAT_LINES = 10  # of those that a unit's models share


@dataclass(slots=True)
class Equipment:
    unit: Selection
    contents: Contents
    profile: Profile
    is_witch_hunters: bool
    unused: list[str] = field(default_factory=list)  # the names of gear with no effect

    def weapons(self, *, by_stat_line: bool) -> list[Trait]:
        """Its weapons and wargear, by their names in our tables, or first by the roster's own stat lines."""
        traits = []
        if by_stat_line:
            traits += [Trait("weapons", weapon) for weapon in weapons_on(self.unit)]
            traits += [trait for model in self.contents.models for trait in _by_stat_line(model)]
        shared = set(map(id, self._listed_once_for_all() if by_stat_line else []))
        for gear in self.contents.gear:
            selection = gear.selection
            if id(selection) in shared:
                selection = copy_with(selection, number=self.profile.models)
            found = (_by_stat_line(selection) if by_stat_line else []) or _by_name(selection)
            is_leaders = gear.bearer is not None and nouns.is_leader(gear.bearer.name) and self.profile.models > 1
            traits += [copy_with(trait, whose="leader") if is_leaders else trait for trait in found]
            is_upgrade = self.is_witch_hunters and flag_named(selection.name)
            if selection.name and not (found or is_upgrade or selection.children or bodies(selection)):
                self.unused.append(selection.name)

        names = list(dict.fromkeys(trait.value.name for trait in traits if trait.field == "weapons"))
        self.unused += names[_MOST_WEAPONS:]
        return [trait for trait in traits if trait.field != "weapons" or trait.value.name in names[:_MOST_WEAPONS]]

    def _listed_once_for_all(self) -> list[Selection]:
        """A catalogue that lists a squad's armour once does the same with the rest of its standard gear."""
        standard = [one for one in self.unit.children if one.number == 1 and not one.entry_group_id]
        return standard if any(one.name.lower().endswith((" armour", " armor")) for one in standard) else []

    def upgrades(self) -> list[Trait]:
        """The Veteran, Litanies, cloak and Simulacrum, as far as the unit can have them."""
        models = self.contents.models
        selections = models + [gear.selection for gear in self.contents.gear]
        found = {flag: one.name for one in selections if (flag := flag_named(one.name))}
        if sum(one.number for one in models if flag_named(one.name) == "veteran") > 1:
            del found["veteran"]  # a squad of veterans has no one Veteran
        if self.profile.kind is not Kind.SQUAD:
            allowed = ["litanies", "cloak"]
        elif "veteran" in found and self.profile.models > 1:
            allowed = ["simulacrum", "veteran", "litanies", "cloak"]
        else:
            allowed = ["simulacrum"]
        self.unused += [name for flag, name in found.items() if flag not in allowed]
        return [Trait(flag, True) for flag in allowed if flag in found]


def with_basic_gun(traits: Sequence[Trait], models: int, ask: Callable[..., str]) -> list[Trait]:
    """A gun that is listed once may be the whole squad's, so ask wherever most of its models would have none."""
    guns = [trait for trait in traits if trait.field == "weapons" and not trait.value.is_melee]
    if 2 * sum(gun.value.carried or models for gun in guns) >= models:
        return list(traits)
    for gun in guns:
        weapon = gun.value
        may_be_basic = weapon.carried == 1 and not gun.whose and weapon.type is not WeaponType.HEAVY
        if may_be_basic and ask(f"Who carries the {weapon.name}?", "Every model", "One model") == "Every model":
            return [Trait("weapons", copy_with(weapon, carried=None)) if one is gun else one for one in traits]
    return list(traits)


def priest_traits(priests: Sequence[Selection]) -> list[Trait]:
    """A unit's Priests, who are all armed like the first."""
    if not priests:
        return []
    carried = [trait for gear in contents_of(priests[0]).gear for trait in _by_name(gear.selection)]
    return [Trait("priest", sum(one.number for one in priests)), *(copy_with(one, whose="priest") for one in carried)]


def commonest_stat_line(unit: Selection, contents: Contents) -> StatLine | None:
    """The stat line that most of the unit's models have."""
    shared = bodies(unit)[:_MOST_STAT_LINES]
    lines: dict[str, StatLine] = {}
    models: Counter[str] = Counter()
    for model in contents.models:
        count, name = count_of(model)
        own = bodies(model) or [line for gear in model.children for line in bodies(gear)]
        same_rank = [line for line in shared if nouns.is_leader(line.name) == nouns.is_leader(name)]
        alike = [line for line in same_rank if nouns.is_kind_of(name, line.name)]
        if line := next(iter(own + alike + same_rank + shared), None):
            lines.setdefault(line.name, line)
            models[line.name] += 2 * count - nouns.is_leader(name)  # of two equally common, not the leader's
    return lines[models.most_common(1)[0][0]] if models else next(iter(shared), None)


def _by_stat_line(selection: Selection) -> list[Trait]:
    return [_carried(weapon, count_of(selection)[0]) for weapon in weapons_on(selection)]


def _by_name(selection: Selection) -> list[Trait]:
    if whole := weapon_named(selection.name):  # "2x Hand Flamers" is one Seraphim's pair
        return [_carried(whole, selection.number)]
    count, name = count_of(selection)
    if weapon := weapon_named(name):
        return [_carried(weapon, count)]
    return [Trait(field, value) for field, value in wargear_named(name).items()]


def _carried(weapon: Weapon, count: int) -> Trait:
    return Trait("weapons", copy_with(weapon, carried=max(1, min(count, MAX_MODELS))))
