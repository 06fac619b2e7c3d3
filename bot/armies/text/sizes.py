"""A unit's size, from all that its lines say. Where they disagree or say nothing, the player is asked."""

import re

from bot.armies import nouns
from bot.armies.doubts import USUAL_SIZES
from bot.armies.text.unit import Unit
from bot.armies.traits.marks import RunTogether
from bot.armies.words import is_plural, quote
from bot.phrasing import counted
from bot.rules.core.profiles import MAX_MODELS

MAX_COPIES = 9  # of a unit on one line; a larger number beside a character is her cost
_LARGE_SQUAD = 30  # a bare number above this is likelier a cost
_MOST_SQUADS = 3  # "3 Tactical Squads", but "5x Tactical Squad" is five models


def size_and_copies(unit: Unit, copies: int | None, *, is_single: bool) -> tuple[int, int]:
    """The models in the unit, and how many such units there are. A count of characters or tanks is of copies."""
    counts = list(dict.fromkeys(unit.counts))
    if unit.number and (number := _bare_number(unit, int(unit.number.text), counts, is_single=is_single)):
        counts = list(dict.fromkeys([*counts, number]))
    listed = sum(models.count for models in unit.models if models.is_sure)
    could_be_squads = not unit.is_export and nouns.is_group(unit.entry) and counts and counts[0] <= _MOST_SQUADS
    if could_be_squads and not copies and not is_single and _are_squads(unit, counts, listed):
        copies = counts.pop(0)
    if len(counts) > 1:
        raise RunTogether("There are two counts here. Give one, and each piece its own line.")
    if is_single:
        return 1, (1 if copies is None else copies) * (counts[0] if counts else 1)
    size = _size_with_count(unit, counts[0]) if counts else _size_without_count(unit)
    return size, 1 if copies is None else copies


def _bare_number(unit: Unit, number: int, counts: list[int], *, is_single: bool) -> int | None:
    """The count in "Boyz (20)", and None for the cost in "Exorcist (135)"."""
    assert unit.number
    known = unit.known
    largest = MAX_COPIES if is_single else 2 * known.largest if known else MAX_MODELS
    is_second_count = bool(counts) and counts[0] <= _MOST_SQUADS and nouns.is_group(unit.entry)
    if number > largest or (counts and not is_second_count) or (unit.models and number > _LARGE_SQUAD):
        return None
    if known and not is_single:
        is_count = known.usually_has(number)
    else:
        is_count = unit.number.mark == "open" and number <= _LARGE_SQUAD
    if is_count or number == 1:
        return number
    as_count = counted(number, "model")
    choices = [as_count, f"{number} points"]
    answer = unit.ask(f"Is {number} a count or a cost?", *(choices if number <= _LARGE_SQUAD else choices[::-1]))
    return number if answer == as_count else None


def _are_squads(unit: Unit, counts: list[int], listed: int) -> bool:
    """Whether the first count of "2 Battle Sisters Squads" is of squads."""
    first = counts[0]
    if first == 1 or len(counts) > 1 or listed > first or is_plural(unit.entry):
        return True
    if (unit.known and unit.known.usually_has(first)) or re.search(
        r"\d[ -](?:man|model|strong)| of \d", unit.line.text
    ):
        return False
    squads = f"{first} squads"
    return unit.ask(f"What does {first} count?", squads, f"{first} models") == squads


def _size_with_count(unit: Unit, count: int) -> int:
    size = count + sum(models.count for models in unit.models if models.is_added and models.is_sure)
    sizes = [size, size + sum(models.count for models in unit.models if models.is_added and not models.is_sure)]
    listed = sum(models.count for models in unit.models if models.is_sure and not models.is_added)
    if listed > count:
        sizes += [listed, size + listed]
    # A count includes the leader, but "19 Boyz, Nob" and "9 Battle Sisters w/ Veteran" are surely meant as one more.
    if not unit.is_export and listed != count:
        if unit.known and unit.leader_follows and size + 1 == unit.known.profile.models:
            sizes.append(size + 1)
        elif not unit.known and any(nouns.is_leader(one.name) and not one.is_added for one in unit.models):
            sizes += [one + 1 for one in sizes if one % 5 == 4]
    return unit.remarks.ask_size(unit.line.source, sizes)


def _size_without_count(unit: Unit) -> int:
    source, known = unit.line.source, unit.known
    sure = sum(models.count for models in unit.models if models.is_sure)
    unsure = [models.count for models in unit.models if not models.is_sure]
    if unit.is_export and sure > 1:  # an app lists models in one way, so beside these only single ones are in doubt
        unsure = [count for count in unsure if count == 1]
    if sure:
        sizes = [sure, sure + sum(unsure), *(sure + count for count in unsure[:2])]
        if known and sure + sum(unsure) < known.profile.models and not unit.is_export:
            sizes.insert(0, known.profile.models)
        elif sure == 1 and unit.is_many and not unit.is_export:
            sizes += USUAL_SIZES
        elif _is_a_model_itself(unit):
            sizes = [size + 1 for size in sizes] + sizes
        return unit.remarks.ask_size(source, sizes)

    hints = [count for count in (sum(unsure), *unsure[:2], max(unit.gear_counts, default=0)) if count > 1]
    if known:
        larger = [count for count in hints if count > known.profile.models and known.usually_has(count)]
        if not larger and known.largest > 1:
            unit.remarks.notes.append(f"{unit.name or known.profile.name}: no count, so {known.profile.models}")
        return unit.remarks.ask_size(source, [known.profile.models, *larger])
    is_priced_plural = unit.is_many and (unit.line.points or unit.number) and (hints or not unit.is_export)
    if nouns.is_group(unit.entry) or is_priced_plural or (unit.is_many and (unsure or hints)):
        return unit.remarks.ask_size(source, [*hints, *USUAL_SIZES])
    if unsure or (unit.is_export and min(unit.gear_counts, default=0) > 2):  # "Lychguard", then "5x Warscythe"
        return unit.remarks.ask_size(source, [1, *hints, 1 + sum(unsure)])
    return _size_in_name(unit)


def _is_a_model_itself(unit: Unit) -> bool:
    """As a "Dark Apostle" with "2 Disciples" is, and a "Tactical Squad" is not."""
    names = [models.name for models in unit.models]
    return not unit.is_many and not any(nouns.is_leader(one) or nouns.holds_name_of(one, unit.entry) for one in names)


def _size_in_name(unit: Unit) -> int:
    """One model, unless the name is like "Boyz 20"."""
    ending = re.fullmatch(r"(.+) (\d{1,3})", unit.entry)
    if ending and nouns.is_many(ending[1]) and 4 < int(ending[2]) <= MAX_MODELS and unit.name is None:
        as_count = f"{ending[2]} models"
        if unit.ask(f"Is {ending[2]} a count?", as_count, "Part of the name") == as_count:
            unit.name = ending[1]
            return int(ending[2])
    elif unit.is_many:
        unit.remarks.notes.append(f"{quote(unit.name or unit.entry, 40)}: no count, so 1")
    return 1
