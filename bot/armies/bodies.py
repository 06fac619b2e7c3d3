"""Telling a roster's units, models, gear and settings apart, since their `type` cannot be trusted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bot.armies.selections import Selection
from bot.armies.words import stems

_SETTING = re.compile(r"configuration|stratagem|allegiance|^game ?type$", re.I)
_BODY = re.compile(r"unit|model|profile", re.I)
_VEHICLE = re.compile(r"vehicle|walker", re.I)
_TRANSPORT = re.compile(
    r"\b(?:rhino|chimera|immolator|repressor|razorback|land raider(?: \w+)?|valky?rie)(?: \(IA\))?$", re.I
)
_ARMED = re.compile(r" (?:w/|with )", re.I)
_PROMOTION = re.compile(r"veteran(?: \w+)? (?:superior|sergeant)|veterans?", re.I)


@dataclass(frozen=True, slots=True)
class Contents:
    """What a selection holds, however deep."""

    models: list[Selection]
    gear: list[Selection]
    units: list[Selection]  # pieces of their own: a retinue, a transport, a platoon's squads


def is_unit(selection: Selection) -> bool:
    """Whether a selection at the top of a force goes on the table."""
    labels = (selection.name, *(category.name for category in selection.categories if category.primary))
    if not selection.number or any(map(_SETTING.search, labels)):
        return False
    contents = contents_of(selection)
    return bool(selection.type == "unit" or has_body(selection) or contents.models or contents.units)


def has_body(selection: Selection) -> bool:
    """Whether it is a model by its own account."""
    return (
        selection.type == "model"
        or _is_vehicle(selection)
        or any(_BODY.fullmatch(profile.type_name) for profile in selection.profiles)
    )


def contents_of(unit: Selection) -> Contents:
    contents = Contents([], [], [])
    _sort(unit, contents)
    vehicles = [model for model in contents.models if _is_vehicle(model)]
    crew = [model for model in contents.models if not _is_vehicle(model)]
    # Vehicles are a squadron's own models, but anybody else's transport.
    if vehicles and (crew or not _is_squadron(unit, vehicles[0])):
        return Contents(crew, contents.gear, contents.units + vehicles)
    return contents


def _sort(parent: Selection, contents: Contents) -> None:
    for child, is_model in _children(parent):
        holds_models = any(inner.type == "model" for inner in child.selections)
        if child.type == "unit" or (holds_models and child.name.lower().endswith(" squad")):
            contents.units.append(child)
            continue
        if is_model:
            contents.models.append(child)
        elif not holds_models:
            contents.gear.append(child)
        if not _is_vehicle(child):
            _sort(child, contents)


def _children(parent: Selection) -> Iterator[tuple[Selection, bool]]:
    """Each child, and whether it is a model."""
    children = [child for child in parent.selections if child.number]
    models = [child for child in children if child.type == "model"]
    # One typed as an upgrade gives itself away by its squad's name, or by the name or group of a model beside it.
    names = {_bare_name(one) for one in ([parent] if parent.type != "model" else []) + models}
    groups = {model.entry_group_id for model in models if model.entry_group_id}
    for child in children:
        alike = _bare_name(child) in names or child.entry_group_id in groups
        promotion = child.type != "model" and _PROMOTION.fullmatch(child.name)
        yield child, not promotion and (alike or has_body(child))


def _bare_name(selection: Selection) -> str:
    return " ".join(stems(_ARMED.split(selection.name)[0]))


def _is_vehicle(selection: Selection) -> bool:
    return bool(_TRANSPORT.search(selection.name)) or any(_VEHICLE.search(p.type_name) for p in selection.profiles)


def _is_squadron(unit: Selection, vehicle: Selection) -> bool:
    named_alike = not set(stems(unit.name)).isdisjoint(stems(vehicle.name))
    return named_alike or not (has_body(unit) or _TRANSPORT.search(vehicle.name))
