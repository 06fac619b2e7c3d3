"""Button ids, which are a stored format: a message posted years ago can still be pressed.

    verb:argument:argument                     opens a panel
    do:game:premise:mode:verb:field:field      makes a move

An empty part takes its default. Free text comes last, so it may hold colons.
"""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from bot.chat.transport.reply import Button, Style, button
from bot.referee import Match, Press
from bot.rules import actions as do
from bot.rules.actions import Action
from bot.rules.premises import premise

_MOVES: dict[str, type[Action]] = {
    "seat": do.TakeSeat,
    "end": do.End,
    "undo": do.Undo,
    "first": do.GiveFirstTurn,
    "phase": do.ChangePhase,
    "join": do.Join,
    "leave": do.Leave,
    "return": do.Return,
    "act": do.Attempt,
    "slay": do.Casualty,
    "destroy": do.Destroy,
    "flee": do.Flee,
    "cast": do.Cast,
    "resist": do.Resist,
    "destiny": do.SpendDestiny,
    "invoke": do.Invoke,
    "wound": do.RollToWound,
    "save": do.RollSaves,
    "toll": do.TakeToll,
}
_VERBS = {action: verb for verb, action in _MOVES.items()}
OVERRULE = "!"


def link(verb: str, *arguments: object) -> str:
    parts = [_written(argument) for argument in arguments]
    while parts and not parts[-1]:
        parts.pop()
    return ":".join([verb, *parts])


def _written(value: object) -> str:
    if isinstance(value, tuple):
        return ".".join(map(str, value))
    return "" if value is None or value is False else "1" if value is True else str(value)


def move(label: str, match: Match, action: Action, style: Style = Style.PLAIN, mode: str | int = "") -> Button:
    """`mode` is OVERRULE, or the number of the player whose request a press agrees to."""
    kind: type = type(action)
    fields = link(_VERBS[kind], *[getattr(action, field.name) for field in _parameters(kind)])
    return button(label, f"do:{match.id}:{premise(match.game, action)}:{mode}:{fields}", style)


def read_move(text: str) -> tuple[Action, Press]:
    game, assumed, mode, rest = text.split(":", 3)
    verb, _, fields = rest.partition(":")
    press = Press(int(game), assumed, mode == OVERRULE, int(mode) if mode.isdigit() else None)
    kind: type = _MOVES[verb]
    return kind(**read_arguments(kind, fields)), press


def read_arguments(target: Callable[..., Any], text: str, skip: int = 0) -> dict[str, Any]:
    """The parts of an id, as the types that the target's signature asks for."""
    parameters = _parameters(target)[skip:]
    parts = text.split(":", len(parameters) - 1)
    return {
        parameter.name: _adapter(parameter.annotation).validate_python(
            part.split(".") if parameter.default == () else part
        )
        for parameter, part in zip(parameters, parts, strict=False)
        if part
    }


@cache
def _parameters(target: Callable[..., Any]) -> list[inspect.Parameter]:
    return sorted(inspect.signature(target).parameters.values(), key=lambda parameter: parameter.annotation is str)


_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)
