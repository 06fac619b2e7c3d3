"""The charts: C2, C4, C9 and C11."""

from enum import StrEnum

MAX_STAT = 10


def to_hit_at_range(ballistic_skill: int) -> int:
    """C2: a 1 always misses."""
    return max(7 - ballistic_skill, 2)


def to_hit_in_assault(weapon_skill: int, enemys: int) -> int:
    """C11."""
    if weapon_skill > enemys:
        return 3
    return 5 if enemys > 2 * weapon_skill else 4


def to_wound(strength: int, toughness: int) -> int | None:
    """C4: None where the Strength is too low to wound."""
    if toughness - strength > 3:
        return None
    return min(max(4 + toughness - strength, 2), 6)


class Damage(StrEnum):
    SHAKEN = "shaken"
    STUNNED = "stunned"
    WEAPON_DESTROYED = "weapon destroyed"
    IMMOBILISED = "immobilised"
    DESTROYED = "destroyed"
    EXPLODES = "explodes"

    @property
    def destroys(self) -> bool:
        return self in (Damage.DESTROYED, Damage.EXPLODES)


_SHAKEN, _STUNNED, _WEAPON, _IMMOBILISED, _DESTROYED, _EXPLODES = Damage

# Each is the results of a roll of 1 to 6.
_GLANCING_4TH = ((_SHAKEN,), (_SHAKEN,), (_STUNNED,), (_WEAPON,), (_IMMOBILISED,), (_DESTROYED,))
_PENETRATING_4TH = (
    (_STUNNED,), (_WEAPON, _STUNNED), (_IMMOBILISED, _STUNNED), (_DESTROYED,), (_DESTROYED,), (_EXPLODES,),
)  # fmt: skip
_ANY_HIT_5TH = ((_SHAKEN,), (_STUNNED,), (_WEAPON,), (_IMMOBILISED,), (_DESTROYED,), (_EXPLODES,))


def damage(total: int, edition: int, *, penetrating: bool) -> tuple[Damage, ...]:
    """The result of a damage roll, with its modifiers counted."""
    chart: tuple[tuple[Damage, ...], ...] = _ANY_HIT_5TH
    if edition == 4:
        chart = _PENETRATING_4TH if penetrating else _GLANCING_4TH
    return chart[min(max(total, 1), 6) - 1]
