"""A profile in words, to show how an army list was read."""

from bot.phrasing import counted
from bot.rules.core.profiles import Kind, Power, Profile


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
    known = (("Ld {}", profile.leadership), ("S{}", profile.strength), ("I{}", profile.initiative))
    return [form.format(value) for form, value in (*known, ("{}+ save", profile.armour_save)) if value]


def priced(power: Power) -> str:
    return f"{power.name} ({price(power)})"


def price(power: Power) -> str:
    return f"{power.cost}, {power.phase.title()}" if power.phase else str(power.cost)
