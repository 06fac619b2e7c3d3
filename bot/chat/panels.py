"""Private panels, which turn a choice into a few taps, and the one way to show a long list in pages."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Protocol, TypeVar

from bot.chat.status import status
from bot.chat.transport.button_ids import ButtonId, Payload
from bot.chat.transport.context import Context
from bot.chat.transport.reply import MAX_TEXT, Audience, Button, Reply, in_rows
from bot.match import Match
from bot.refusal import Refusal
from bot.reports.markdown import count_fitting
from bot.rules.core.pieces import Piece, Unit
from bot.values import copy_with

T = TypeVar("T")

CHOICES_A_PAGE = 20
_LINES_A_PAGE = 40


class Paged(Payload, Protocol):
    """A tap with a `page` field."""

    __dataclass_fields__: ClassVar[dict[str, Any]]  # how mypy knows a Value

    @property
    def page(self) -> int: ...


def page_of(pages: Sequence[T], tap: Paged, game: int | None = None) -> tuple[T, list[Button]]:
    """The page that the tap's `page` field names, and the buttons that turn it."""
    page = min(tap.page, len(pages) - 1)
    neighbours = [(label, to) for label, to in (("◀ Previous", page - 1), ("More ▶", page + 1)) if 0 <= to < len(pages)]
    return pages[page], [Button(label, ButtonId(copy_with(tap, page=to), game)) for label, to in neighbours]


def in_groups(choices: Sequence[T], size: int = CHOICES_A_PAGE) -> list[Sequence[T]]:
    """A page of buttons each."""
    return [choices[start : start + size] for start in range(0, max(len(choices), 1), size)]


def in_pages(lines: Sequence[str], characters: int = MAX_TEXT) -> list[Sequence[str]]:
    pages = []
    while lines:
        count = min(count_fitting(lines, characters), _LINES_A_PAGE)
        pages.append(lines[:count])
        lines = lines[count:]
    return pages


def panel(
    tap: Paged,
    match: Match,
    title: str,
    text: str,
    choices: Sequence[T],
    to_button: Callable[[T], Button],
    last_row: Sequence[Button] = (),
) -> Reply:
    """A page of choices. `last_row` holds up to three buttons."""
    shown, turning = page_of(in_groups(choices), tap, match.id)
    rows = [*in_rows([to_button(choice) for choice in shown]), [*last_row, *turning]]
    return Reply(title, text, rows, Audience.PANEL, footer=status(match))


def listing(tap: Paged, title: str, lines: Sequence[str]) -> Reply:
    shown, turning = page_of(in_pages(lines), tap)
    return Reply(title, "\n".join(shown), [turning], Audience.PANEL)


def own_pieces_in(context: Context, match: Match) -> list[Piece]:
    return [piece for side in context.sides(match) for piece in match.game.table.army(side)]


def own_units_in(context: Context, match: Match) -> list[Unit]:
    """Those on the table. There must be some."""
    everyones = match.game.table.units()
    units = [unit for side in context.sides(match) for unit in everyones if unit.head.side == side]
    if not units:
        raise Refusal("Your side has nothing on the table. /army add musters an army.")
    return units


def unit_label(unit: Unit) -> str:
    return f"{unit.head.name} · {unit.size}" if unit.size > 1 else unit.head.name
