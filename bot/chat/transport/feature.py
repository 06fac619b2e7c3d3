"""What one feature adds to the bot. Each folder of chat/ has one, and chat/features.py lists them."""

from collections.abc import Callable, Sequence
from typing import Any

from discord import app_commands

from bot.chat.transport.button_ids import Payload
from bot.chat.transport.reply import Button, Reply
from bot.match import Match
from bot.referee import Outcome
from bot.refusal import Refusal
from bot.rules.core.table import Exchange
from bot.values import Value


class Additions(Value):
    """What a feature adds to the announcement of an entry."""

    lines: Sequence[str] = ()
    buttons: Sequence[Button] = ()
    small_print: Sequence[str] = ()


def group_of(name: str, description: str, *commands: app_commands.Command[Any, ..., Any]) -> app_commands.Group:
    """For subcommands that live in several files."""
    group = app_commands.Group(name=name, description=description)
    for command in commands:
        group.add_command(command)
    return group


class Feature(Value):
    commands: Sequence[app_commands.Command[Any, ..., Any] | app_commands.Group] = ()
    taps: Sequence[type[Payload]] = ()
    # Under every public result. They are remembered from move to move: see `_menus` in chat/controls.py.
    menus: Callable[[Match], Sequence[Button]] = lambda match: ()
    board_controls: Callable[[Match], Sequence[Button]] = lambda match: ()  # wanted less often, so behind Board
    answers: Callable[[Match, Exchange], Sequence[Button]] = lambda match, exchange: ()  # to one that waits
    additions: Callable[[Outcome], Additions | None] | None = None
    way_forward: Callable[[Match, Refusal], Reply | None] = lambda match, refusal: None  # from a refusal of its own
