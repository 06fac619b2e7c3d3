from typing import Any

from discord import app_commands

from bot.chat.campaigns import channels, commands, honours, organising
from bot.chat.transport.feature import Feature


def _group() -> app_commands.Group:
    group = app_commands.Group(name="campaign", description="Many games, in one channel or several")
    members: list[app_commands.Command[Any, ..., Any]] = [
        organising.start,
        organising.edit,
        channels.include,
        channels.exclude,
        commands.standings,
        honours.honours,
        commands.chronicle,
    ]
    for command in members:
        group.add_command(command)
    return group


CAMPAIGNS = Feature(
    commands=[_group(), commands.stats],
    taps=[
        organising.RestoreCampaign,
        channels.IncludeChannel,
        channels.ChooseChannel,
        channels.ExcludeChannel,
        commands.ShowStandings,
        honours.ShowHonours,
    ],
)
