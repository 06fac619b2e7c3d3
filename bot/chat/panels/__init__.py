"""Private panels, which turn a choice into a few taps."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from bot.chat.status import status
from bot.chat.transport.reply import MAX_TEXT, Audience, Button, Reply, button, in_rows
from bot.referee import Match
from bot.reports.markdown import fitting

T = TypeVar("T")

PAGE = 20


def panel(
    match: Match,
    title: str,
    text: str,
    choices: Sequence[T],
    to_button: Callable[[T], Button],
    *,
    page: int,
    turn_to: Callable[[int], str],
    last_row: Sequence[Button] = (),
) -> Reply:
    """A page of choices. `turn_to` links to another page, and `last_row` holds up to three buttons."""
    last = max(len(choices) - 1, 0) // PAGE
    page = min(page, last)
    rows = in_rows([to_button(choice) for choice in choices[page * PAGE : (page + 1) * PAGE]])
    return Reply(
        title, text, [*rows, [*last_row, *_turning(page, last, turn_to)]], Audience.PANEL, footer=status(match)
    )


def listing(title: str, lines: Sequence[str], page: int, turn_to: Callable[[int], str]) -> Reply:
    """A page of a long list."""
    pages = []
    while lines:
        count = min(fitting(lines, MAX_TEXT), 2 * PAGE)
        pages.append("\n".join(lines[:count]))
        lines = lines[count:]
    page = min(page, len(pages) - 1)
    return Reply(title, pages[page], [_turning(page, len(pages) - 1, turn_to)], Audience.PANEL)


def _turning(page: int, last: int, turn_to: Callable[[int], str]) -> list[Button]:
    return [button(label, turn_to(to)) for label, to in (("◀", page - 1), ("More ▶", page + 1)) if 0 <= to <= last]
