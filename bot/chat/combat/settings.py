"""What the Change panels offer."""

from bot.chat.combat.drafts import changed
from bot.refusal import Refusal
from bot.rules.combat.changes import EVERY_ROW, Setting, value_of
from bot.rules.combat.volleys import Matchup, shots
from bot.rules.core.profiles import NO_SAVE
from bot.rules.core.weapons import WeaponRule

LABELS = {
    Setting.MODELS: "Models taking part",
    Setting.DICE: "Dice for each model",
    Setting.HIT: "To hit",
    Setting.STRENGTH: "Strength",
    Setting.WOUND: "To wound",
    Setting.SAVE: "Armour save",
    Setting.INITIATIVE: "Initiative",
}
_POINT_BLANK = 1


def row_name(matchup: Matchup, place: int | None) -> str:
    rows = matchup.rows()
    if place is not None and place >= len(rows):
        raise Refusal("Those units have changed since. Tap Attack again.")
    return EVERY_ROW if place is None else rows[place]


def switches(matchup: Matchup, row: str) -> list[tuple[str, Matchup]]:
    """The changes that take one tap, each with the attack as it would then be."""

    def switch(setting: Setting, value: int, turn_on: str, turn_off: str) -> tuple[str, Matchup]:
        if any((change.row, change.setting, change.value) == (row, setting, value) for change in matchup.changes):
            return turn_off, changed(matchup, row, setting, None)
        return turn_on, changed(matchup, row, setting, value)

    found = [
        switch(Setting.REROLL_HITS, 1, "Reroll misses", "Do not reroll misses"),
        switch(Setting.REROLL_WOUNDS, 1, "Reroll failed wounds", "Do not reroll wounds"),
    ]
    if row == EVERY_ROW:
        return [*found, switch(Setting.KEEP_PHASE, 1, "Stay in this phase", "Move the phase on")]
    for volley in shots(matchup, _POINT_BLANK):
        if volley.name == row and WeaponRule.BLAST in volley.rules:
            other_way = changed(matchup, row, Setting.SCATTER, 0 if volley.scatter else 1)
            found.append(("Roll to hit" if volley.scatter else "Scatter", other_way))
    return [switch(Setting.MODELS, 0, "Leave out", "Put back"), *found]


def numbers(matchup: Matchup, row: str) -> dict[Setting, str]:
    is_gun = value_of(matchup.changes, Setting.MODELS, row) == 0 or any(
        v.name == row for v in shots(matchup, _POINT_BLANK)
    )
    return {setting: label for setting, label in LABELS.items() if not (is_gun and setting is Setting.INITIATIVE)}


def values(matchup: Matchup, setting: Setting) -> list[tuple[str, int]]:
    needs = [(f"{need}+", need) for need in range(2, 7)]
    if setting is Setting.HIT:
        return [*needs, ("No roll", 1)]
    if setting is Setting.WOUND:
        return needs
    if setting is Setting.SAVE:
        return [*needs, ("None", NO_SAVE)]
    most = max(piece.models for piece in (*matchup.attackers, *matchup.targets)) if setting is Setting.MODELS else 10
    return [(str(value), value) for value in range(1, most + 1)]
