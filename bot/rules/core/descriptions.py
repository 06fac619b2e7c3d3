"""A profile in words, to show how an army list was read."""

from bot.phrasing import counted
from bot.rules.core.profiles import NO_SAVE, Kind, Power, Profile


def traits(profile: Profile) -> list[str]:
    """Everything on the profile that bears on the rules, as plain text."""
    shown = (
        (profile.kind is Kind.CHARACTER, "character"),
        (profile.sororitas and profile.kind is Kind.SQUAD, "Sororitas"),
        (profile.faithful, "Faithful"),
        (profile.faith_points, counted(profile.faith_points, "Faith Point")),
        (profile.litanies, "Litanies"),
        (profile.simulacrum, "Simulacrum"),
        (profile.cloak, "Cloak"),
        (profile.faith, f"Faith {profile.faith}"),
        (profile.affinity, f"Affinity {profile.affinity}"),
        (profile.destiny, f"Destiny {profile.destiny}"),
        (profile.pools_faith, "pools Faith"),
    )
    return [text for present, text in shown if present] + [priced(p) for p in profile.powers + profile.actions]


def figures(profile: Profile) -> list[str]:
    """The stat line and the weapons, as far as they are known."""
    vehicle = profile.vehicle
    stats = (
        ("WS{}", profile.weapon_skill),
        ("BS{}", profile.ballistic_skill),
        ("S{}", profile.strength),
        ("T{}", profile.toughness),
        ("W{}", profile.wounds),
        ("I{}", profile.initiative),
        ("A{}", profile.attacks),
        ("Ld {}", profile.leadership),
        ("{}+ save", profile.armour_save),
        ("no save", profile.save == NO_SAVE or None),
        ("{}+ invulnerable", profile.invulnerable),
        ("armour {}", vehicle and f"{vehicle.front} {vehicle.side} {vehicle.rear}"),
    )
    known = [form.format(value) for form, value in stats if value is not None]
    return known + weapons(profile)


def weapons(profile: Profile) -> list[str]:
    """Each with its count, unless every model has it."""
    return [f"{one.carried}× {one.name}" if one.carried else one.name for one in profile.weapons or ()]


def priced(power: Power) -> str:
    return f"{power.name} ({price(power)})"


def price(power: Power) -> str:
    return f"{power.cost}, {power.phase.title()}" if power.phase else str(power.cost)
