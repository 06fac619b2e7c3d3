"""Making each command that a message names into a mention, which a tap puts in the message box."""

import re
from collections.abc import Iterable, Mapping

from discord import app_commands

# Code, which is left alone, or up to two words after a slash: "/game start" or "/roll takes".
_CODE_OR_COMMAND = re.compile(r"(?<!\\)`+[^`]*`+|(?<![^\s(])/(?P<first>[a-z]+)(?P<second> [a-z]+)?\b")


def mentions_of(synced: Iterable[app_commands.AppCommand]) -> dict[str, str]:
    """By name, such as "game start". Discord gives each command its id when the commands are synced."""
    mentions = {}
    for command in synced:
        subcommands = [option for option in command.options if isinstance(option, app_commands.AppCommandGroup)]
        mentions.update({sub.qualified_name: sub.mention for sub in subcommands} or {command.name: command.mention})
    return mentions


def with_mentions(markdown: str, mentions: Mapping[str, str]) -> str:
    """Users' text is not touched, since its slashes are escaped."""

    def mention(found: re.Match[str]) -> str:
        first, second = found["first"] or "", found["second"] or ""
        if first in mentions:
            return mentions[first] + second
        return mentions.get(first + second, found[0])

    return _CODE_OR_COMMAND.sub(mention, markdown) if "/" in markdown else markdown
