"""Asking for the figures that a piece lacks: a tap for each, or one tap for a common profile."""

from collections.abc import Sequence
from typing import Any, Self

from bot.armies.figures import COMMON_PROFILES, WEAPONS
from bot.reports.markdown import bold
from bot.rules.combat.figures import Stat
from bot.rules.combat.volleys import FACINGS
from bot.rules.core.profiles import NO_SAVE, Profile, VehicleArmour
from bot.rules.core.table import Table
from bot.values import Value, copy_with

_STATS = list(Stat)
_NO_GUN = "No gun"
_ARMOUR_VALUES = range(9, 15)
_BEFORE_THE_PROFILES = 7  # answers, so that the common profiles fit on the first page


def written(stats: Sequence[Stat]) -> str:
    """A digit for each, to save room in a button."""
    return "".join(str(_STATS.index(stat)) for stat in stats)


class Questions(Value):
    """What is asked about one piece, and the answers so far."""

    piece: int
    stats: str
    attack: tuple[int, int] | None = None  # the unit and target to go back to
    numbers: tuple[int, ...] = ()
    gun: str = ""
    like: str = ""  # a common profile
    page: int = 0
    armour: tuple[int, ...] | None = None  # once it is said to be a vehicle: each facing's, then 1 if open-topped

    def _answered(self) -> dict[str, Any]:
        asked = [_STATS[int(digit)] for digit in self.stats]
        answers: dict[str, Any] = dict(
            zip([stat for stat in asked if stat is not Stat.WEAPONS], self.numbers, strict=False)
        )
        if self.gun:
            answers[Stat.WEAPONS] = () if self.gun == _NO_GUN else (WEAPONS[self.gun],)
        if self.gun == _NO_GUN:
            answers[Stat.BALLISTIC_SKILL] = None  # it has no use for one
        return answers

    def _unanswered(self) -> list[Stat]:
        return [stat for digit in self.stats if (stat := _STATS[int(digit)]) not in self._answered()]

    def given(self) -> Profile | None:
        """None while something is still to be asked."""
        if self.armour is not None:
            if len(self.armour) <= len(FACINGS):
                return None
            front, side, rear, open_topped = self.armour
            return Profile("", vehicle=VehicleArmour(front, side, rear, bool(open_topped)))
        if self.like:
            return copy_with(COMMON_PROFILES[self.like], **self._answered())
        return None if self._unanswered() else Profile("", **self._answered())

    def next_question(self, table: Table) -> tuple[str, list[tuple[str, Self]]]:
        """Its text, and each choice's label with the answers that it leads to."""
        piece = table.present(self.piece)
        name = bold(piece.name)
        if self.armour is not None:
            return self._about_a_vehicle(name, self.armour)
        stat, *later = self._unanswered()
        if stat is Stat.WEAPONS:
            guns = [_NO_GUN, *(name for name, weapon in WEAPONS.items() if not weapon.is_melee)]
            answers = [(name, copy_with(self, gun=name, page=0)) for name in guns]
        else:
            answers = [
                (label, copy_with(self, numbers=(*self.numbers, value), page=0)) for label, value in _values(stat)
            ]
        fitting = [like for like, common in COMMON_PROFILES.items() if _answers(common, piece.profile, stat)]
        profiles = [(f"Like {like}", copy_with(self, like=like, page=0)) for like in fitting]
        if stat in (Stat.TOUGHNESS, Stat.WEAPON_SKILL) and piece.profile.toughness is None and not self.numbers:
            profiles.insert(0, ("A vehicle…", copy_with(self, armour=(), page=0)))

        text = (
            f"Which gun does each model of {name} have?"
            if stat is Stat.WEAPONS
            else f"What is the {stat.label} of {name}?"
        )
        if later:
            text += f"\nThen: {', '.join(stat.label for stat in later)}."
        text += "\nOr take a common profile. It is asked once, shown in public, and its player can correct it."
        return text, [*answers[:_BEFORE_THE_PROFILES], *profiles, *answers[_BEFORE_THE_PROFILES:]]

    def _about_a_vehicle(self, name: str, so_far: tuple[int, ...]) -> tuple[str, list[tuple[str, Self]]]:
        if len(so_far) < len(FACINGS):
            text = f"What is the {FACINGS[len(so_far)]} armour of {name}?"
            values = [(str(value), value) for value in _ARMOUR_VALUES]
        else:
            text, values = f"Is {name} open-topped?", [("No", 0), ("Yes", 1)]
        return text, [(label, copy_with(self, armour=(*so_far, value))) for label, value in values]


def _answers(common: Profile, known: Profile, stat: Stat) -> bool:
    """Whether a common profile settles the question. Vehicles and infantry do not take each other's."""
    if known.toughness is None and known.vehicle is None:
        return getattr(common, stat) is not None or stat in (Stat.TOUGHNESS, Stat.WEAPON_SKILL)
    return getattr(common, stat) is not None and (common.vehicle is None) == (known.vehicle is None)


def _values(stat: Stat) -> list[tuple[str, int]]:
    if stat is Stat.SAVE:
        return [*((f"{need}+", need) for need in range(2, 7)), ("No save", NO_SAVE)]
    values = [*range(4, 11), 3, 2] if stat is Stat.LEADERSHIP else range(1, 11)
    return [(str(value), value) for value in values]
