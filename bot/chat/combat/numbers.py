"""An attack's numbers as lines of Markdown, before any die is rolled."""

from collections.abc import Sequence
from fractions import Fraction

from bot.dice.chance import nearest, percent
from bot.phrasing import counted
from bot.reports.markdown import plain
from bot.rules.combat.averages import can_damage, is_counted_later
from bot.rules.combat.forecast import Fighter, forecast
from bot.rules.combat.hits import initiative_of
from bot.rules.combat.state import Volley, Wounds
from bot.rules.combat.vehicles import penetration_of
from bot.rules.combat.volleys import Matchup
from bot.rules.combat.wounds import strength_of, wound_need
from bot.rules.core.weapons import WeaponRule

_NAMED_RULES = (WeaponRule.RENDING, WeaponRule.GETS_HOT)


def figure(matchup: Matchup, value: Fraction) -> str:
    """Unsaved wounds, or the chance to destroy a vehicle."""
    return percent(value) if matchup.armour else two_places(value)


def two_places(value: Fraction) -> str:
    hundredths = nearest(value, 100)
    return f"{hundredths // 100}.{hundredths % 100:02}"


def total_of(matchup: Matchup, volleys: Sequence[Volley]) -> str:
    """With a + where templates or blasts will add to it."""
    more = "+" if any(map(is_counted_later, volleys)) else ""
    return figure(matchup, matchup.averages.of_volleys(volleys)) + more


def outlook(matchup: Matchup, volleys: Sequence[Volley]) -> str:
    value = figure(matchup, matchup.averages.of_volleys(volleys))
    return f"{value} to destroy it" if matchup.armour else f"average {value}"


def average_line(matchup: Matchup, volleys: Sequence[Volley]) -> str:
    line = f"**{outlook(matchup, volleys).capitalize()}**" + ("" if matchup.armour else " unsaved wounds")
    return f"{line}, before any template or blast" if any(map(is_counted_later, volleys)) else line


def likely_result(own: Fighter, enemy: Fighter) -> str:
    """Such as "4.1 wounds to 0.8", or nothing where a vehicle is in the fight."""
    result = forecast(own, enemy)
    return f"{float(result[0]):.1f} wounds to {float(result[1]):.1f}" if result else ""


def target_line(matchup: Matchup) -> str:
    if vehicle := matchup.targets[0].profile.vehicle:
        return f"Armour {vehicle.front} {vehicle.side} {vehicle.rear}" + (
            ", open-topped" if vehicle.open_topped else ""
        )
    models = sum(piece.models for piece in matchup.targets)
    return f"{counted(models, 'model')}, T{matchup.targets_toughness}"


def volley_line(matchup: Matchup, volley: Volley) -> str:
    """In small print, so that the averages stand out on a phone."""
    parts = [_dice(volley), _to_hit(volley), *_to_harm(matchup, volley)]
    parts += [rule.value for rule in volley.rules if rule in _NAMED_RULES]
    if is_counted_later(volley) and (each := matchup.averages.of_one_hit(volley)):
        parts.append(f"{figure(matchup, each)} for each hit")
    name = f"{volley.name}, {initiative_of(volley)}" if volley.melee else f"{volley.models} × {volley.name}"
    return f"-# • {plain(name)}: {', '.join(filter(None, parts))}"


def _dice(volley: Volley) -> str:
    if WeaponRule.TEMPLATE in volley.rules:
        return f"{volley.dice} under the template" if volley.dice else "template"
    what = "attack" if volley.melee else "blast" if WeaponRule.BLAST in volley.rules else "shot"
    return f"{volley.shots} {what}s" if volley.shots else counted(volley.dice, what)


def _to_hit(volley: Volley) -> str:
    if WeaponRule.TEMPLATE in volley.rules:
        return ""
    if volley.scatter:
        return volley.scatter
    return f"hit {volley.hit}" if volley.hit else "no roll to hit"


def _to_harm(matchup: Matchup, volley: Volley) -> list[str]:
    if volley.armour:
        harmless = not can_damage(volley, matchup.table.edition)
        return [f"{strength_of(volley)} cannot harm armour {volley.armour}" if harmless else penetration_of(volley)]
    need = wound_need(volley, matchup.table.edition)
    if need is None:
        return [f"{strength_of(volley)} cannot wound"]
    save = matchup.averages.save_against(Wounds(volley, 1))
    return [f"{strength_of(volley)} wounds on {need}", f"{save} save" if save else "no save"]
