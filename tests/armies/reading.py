"""Short ways to look at an army that has been read."""

from bot.armies.drafts import draft_of_file
from bot.armies.lists import ArmyList
from bot.armies.text import read_army
from bot.rules.core.profiles import Profile
from bot.values import copy_with

CLEAN = """\
Canoness "Zoé", litanies, cloak
10 Battle Sisters "Agna", veteran, simulacrum, priest
Seraphim x8
Emperor’s Barge, faith 3, pools faith
"""


def read_file(data: bytes, answers=None) -> ArmyList:
    return copy_with(draft_of_file(data), answers=answers or {}).read()


def piece(text: str) -> Profile:
    (recruit,) = read_army(text).army
    return recruit.profile


def profiles(army_list: ArmyList) -> dict[str, Profile]:
    return {recruit.profile.name: recruit.profile for recruit in army_list.army}


def layout(army_list: ArmyList) -> list[tuple[str, int, int | str | None]]:
    """Each piece's name, its models and what it joins."""
    return [(recruit.profile.name, recruit.profile.models, recruit.joins) for recruit in army_list.army]


def pool(army_list: ArmyList) -> int:
    return sum(recruit.profile.faith_points for recruit in army_list.army)


def arms(profile: Profile) -> list[str] | None:
    """Its weapons, each with its count unless it is basic."""
    if profile.weapons is None:
        return None
    return [f"{weapon.carried} {weapon.name}" if weapon.carried else weapon.name for weapon in profile.weapons]


def sizes(army_list: ArmyList) -> str:
    """Each unit's name and size, with all who have joined it."""
    army = army_list.army
    return ", ".join(
        f"{recruit.profile.name} {recruit.profile.models + sum(other.joins == place for other in army)}"
        for place, recruit in enumerate(army)
        if recruit.joins is None
    )
