"""Telling a roster's units, models, gear and settings apart by the evidence, since their `type` cannot be trusted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.armies import nouns
from bot.armies.figures import KNOWN, known_as
from bot.armies.rosters.tree import Selection, StatLine
from bot.armies.words import stems
from bot.rules.core.profiles import MAX_PIECES
from bot.values import Value, copy_with

_SETTING = re.compile(r"configuration|stratagem|allegiance|^game ?(?:type|options)$", re.I)
_BODY = re.compile(r"unit|model|profile|operative|.*(?:vehicle|walker)", re.I)
_PROMOTION = re.compile(r"veteran(?: \w+)? (?:superior|sergeant)|veterans?", re.I)
_COUNT_IN_NAME = re.compile(r"(\d{1,3})x? (\D.*)")  # "10 Spearmen"


class Gear(Value):
    selection: Selection
    bearer: Selection | None  # the model that it is listed under


@dataclass(slots=True)
class Contents:
    """What a unit holds, however deep."""

    models: list[Selection] = field(default_factory=list)
    unsure: list[Selection] = field(default_factory=list)  # models, or perhaps gear
    gear: list[Gear] = field(default_factory=list)
    units: list[Selection] = field(default_factory=list)  # pieces of their own: a retinue, a transport, a Priest


def is_unit(selection: Selection) -> bool:
    """Whether a selection at the top of a force goes on the table."""
    if not selection.number or any(map(_SETTING.search, selection.primary_categories)):
        return False
    if bodies(selection) or selection.type == "model":
        return True
    contents = contents_of(selection)
    return not _SETTING.search(selection.name) and bool(selection.type == "unit" or contents.models or contents.units)


def bodies(selection: Selection) -> list[StatLine]:
    """Its stat lines that are a model's."""
    return [line for line in selection.profiles if _BODY.fullmatch(line.type_name) or _has_armour(line)]


def _has_armour(line: StatLine) -> bool:
    return any(name.startswith("front") and figure for name, figure in line.figures.items())


def count_of(selection: Selection) -> tuple[int, str]:
    """How many there are, and of what: two selections of "10 Spearmen" are twenty."""
    counted = _COUNT_IN_NAME.fullmatch(selection.name)
    return (selection.number * int(counted[1]), counted[2]) if counted else (selection.number, selection.name)


def contents_of(unit: Selection) -> Contents:
    contents = Contents()
    _sort(unit, unit, None, contents)
    vehicles = [model for model in contents.models if _is_vehicle(model)]
    crew = [model for model in contents.models if not _is_vehicle(model)]
    # Vehicles are a squadron's own models, but anybody else's transport.
    if vehicles and (crew or not _is_squadron(unit, vehicles[0])):
        contents.models = crew
        contents.units += vehicles
        moved = set(map(id, vehicles))
        contents.gear = [gear for gear in contents.gear if id(gear.bearer) not in moved]
    return contents


def _sort(unit: Selection, parent: Selection, bearer: Selection | None, contents: Contents) -> None:
    for child, is_model in _children(unit, parent, bearer):
        holds_models = any(inner.type == "model" for inner in child.children)
        if _is_inner_unit(child, unit, holds_models=holds_models):
            contents.units.append(child)
        elif is_model and (not holds_models or _stands_beside(child, child.children)):
            contents.models.append(child)
            _sort(unit, child, child, contents)
        else:
            if is_model is None:
                contents.unsure.append(child)
            if not holds_models:
                contents.gear.append(Gear(child, bearer))
            _sort(unit, child, bearer, contents)


def _is_inner_unit(child: Selection, unit: Selection, *, holds_models: bool) -> bool:
    if known_as(child.name) is KNOWN["Priest"]:
        return True
    if holds_models:
        return child.type == "unit" or (nouns.is_group(child.name) and len(stems(child.name)) > 1)
    return child.type == "unit" and not (nouns.is_leader(child.name) or nouns.is_kind_of(child.name, unit.name))


def _children(unit: Selection, parent: Selection, bearer: Selection | None) -> Iterator[tuple[Selection, bool | None]]:
    """Each child, and whether it is a model; None where that cannot be told."""
    children = parent.children
    typed = [child for child in children if child.type == "model"]
    groups = {model.entry_group_id for model in typed if model.entry_group_id}
    kinds = list({unit.name, *(line.name for line in bodies(unit)[:5]), *(model.name for model in typed[:5])})
    promotions = [child for child in children if child.type != "model" and _PROMOTION.fullmatch(child.name)]
    is_many = nouns.is_many(unit.name)
    for child in children:
        count, name = count_of(child)
        if child.type == "model" or (bearer is None and nouns.is_transport(name)):
            yield child, True
        elif bearer is not None or (typed and len(promotions) == 1 and child is promotions[0] and count == 1):
            yield child, False  # a model's own stat line may hang on its gear, and a promotion adds nobody
        elif bodies(child) or child.entry_group_id in groups:
            yield child, True
        elif nouns.is_gear(name):
            yield child, False
        elif any(nouns.is_kind_of(name, kind) for kind in kinds) and (is_many or count > 1):
            is_heading = nouns.is_many(name) and count == 1 and bool(child.children)
            yield child, not is_heading
        elif is_many and (nouns.is_leader(name) or nouns.is_soldier(name)):
            yield child, True if not typed or child.children or count > 1 else None
        elif is_many and (count > 1 or " w/" in name) and not child.profiles:
            yield child, None
        else:
            yield child, False


def _stands_beside(holder: Selection, models: list[Selection]) -> bool:
    """Whether what holds these models is one more, as an Apostle is beside his Disciples and a squad is not."""
    if nouns.is_many(holder.name) or not bodies(holder):
        return False
    names = [holder.name, *(line.name for line in bodies(holder)[:5])]
    others = [count_of(model)[1] for model in models if model.type == "model" or bodies(model)]
    return not any(
        nouns.is_leader(other) or nouns.holds_name_of(other, name) for other in set(others) for name in names
    )


def one_of_several(unit: Selection) -> Selection | None:
    """One squad, where a single selection is two or more alike, and holds the totals of them all."""
    copies = unit.number
    if not 1 < copies <= MAX_PIECES or not nouns.is_group(unit.name) or not unit.children:
        return None
    return None if any(child.number % copies for child in unit.children) else _divided(unit, copies)


def _divided(selection: Selection, by: int) -> Selection:
    children = [_divided(child, by) for child in selection.children]
    return copy_with(selection, number=max(1, selection.number // by), selections=children)


def sizes_of(unit: Selection, contents: Contents, usual: tuple[int, ...]) -> list[int]:
    """What its size could be, the likeliest first. It is 0 for a mere holder of other units, such as a platoon."""
    models = sum(count_of(model)[0] for model in contents.models)
    unsure = sum(count_of(one)[0] for one in contents.unsure)
    if models:
        if _stands_beside(unit, contents.models):
            models += unit.number
        elif unit.type == "model" and not any(nouns.holds_name_of(one.name, unit.name) for one in contents.models):
            return [models + unit.number, models]
        if models == 1 and nouns.is_many(unit.name) and nouns.is_leader(contents.models[0].name) and not unsure:
            return [*usual]
        return [models, models + unsure]
    if contents.units and not (bodies(unit) or unit.type == "model" or unsure or known_as(unit.name)):
        return [0]
    if nouns.is_many(unit.name) and unit.type != "model" and unit.number == 1:
        return [unsure, *usual] if unsure or nouns.is_group(unit.name) or not bodies(unit) else [1, *usual]
    return [count_of(unit)[0] if nouns.is_many(unit.name) else unit.number]


def _is_vehicle(selection: Selection) -> bool:
    lines = bodies(selection)
    is_typed_so = any(line.type_name.lower().endswith(("vehicle", "walker")) or _has_armour(line) for line in lines)
    return is_typed_so or nouns.is_transport(selection.name)


def _is_squadron(unit: Selection, vehicle: Selection) -> bool:
    named_alike = not set(stems(unit.name)).isdisjoint(stems(vehicle.name))
    return named_alike or not (bodies(unit) or unit.type == "model" or nouns.is_transport(vehicle.name))
