"""Slash commands, by subject."""

from typing import Any

from discord import app_commands

from bot.chat.commands import (
    acts,
    affinity,
    army,
    campaign,
    dice,
    game,
    log,
    macros,
    manual,
    privacy,
    rolloff,
    saved_armies,
    units,
)
from bot.chat.panels import forces, losses

# The last three are imported for the subcommands and buttons that they register.
__all__ = ["COMMANDS", "forces", "losses", "saved_armies"]

COMMANDS: list[app_commands.Command[Any, ..., Any] | app_commands.Group] = [
    game.group,
    game.phase,
    game.undo,
    army.group,
    units.group,
    units.adjust,
    units.casualty,
    units.destroyed,
    units.fled,
    acts.act,
    affinity.cast,
    affinity.resist,
    affinity.destiny,
    affinity.invoke,
    dice.roll,
    dice.r,
    dice.odds,
    dice.attack,
    rolloff.rolloff,
    macros.group,
    log.group,
    campaign.group,
    campaign.stats,
    manual.rules,
    manual.help_,
    privacy.group,
]
