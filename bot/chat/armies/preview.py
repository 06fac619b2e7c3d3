"""The private preview of a list: every question about it, and then Muster."""

import zlib
from collections.abc import Callable, Sequence

from bot.armies.doubts import Doubt
from bot.armies.lists import ArmyList
from bot.chat.armies.announcing import remarks_on
from bot.chat.panels import in_groups
from bot.chat.transport.reply import MAX_TEXT, Button, Style
from bot.phrasing import counted
from bot.reports.markdown import bold, fit, plain
from bot.rules.core.profiles import Army

DOUBTS_A_PAGE = 4  # a row of buttons each
_MOST_QUESTIONS = 1800  # characters
_MOST_UNITS = 600

Numbered = Sequence[tuple[int, Doubt]]


def doubt_id(doubt: Doubt) -> int:
    """Short enough for a button. Its place would not do, since one answer can add or remove other doubts."""
    return zlib.crc32(doubt.key.encode())


def in_pages(doubts: Sequence[Doubt]) -> list[Numbered]:
    return in_groups(list(enumerate(doubts, start=1)), DOUBTS_A_PAGE)


def first_open_page(doubts: Sequence[Doubt]) -> int:
    """The page of the first doubt that has no answer, or else the last page."""
    place = next((place for place, doubt in enumerate(doubts) if doubt.answer is None), len(doubts) - 1)
    return max(place, 0) // DOUBTS_A_PAGE


def preview_text(army_list: ArmyList, page: Numbered, warning: str) -> str:
    """The questions, and then the army as it stands with their answers."""
    numbered = list(enumerate(army_list.doubts, start=1))
    questions = [_question(number, doubt, len(numbered)) for number, doubt in numbered]
    if page and len("\n".join(questions)) > _MOST_QUESTIONS:
        questions = questions[page[0][0] - 1 :]
    still_open = len(army_list.open_doubts)
    opening = f"Nothing is mustered yet. {counted(still_open, 'question')} to answer." if still_open else warning
    parts = [opening or "Tap **Muster** to put this on the table.", fit(questions, _MOST_QUESTIONS)]
    if not still_open:
        parts.append("\n".join([units_of(army_list.draft), *remarks_on(army_list)]))
    return fit("\n\n".join(filter(None, parts)).split("\n"), MAX_TEXT)


def _question(number: int, doubt: Doubt, among: int) -> str:
    label = f"**#{number}** " if among > 1 else ""
    said = f"❓ {label}{plain(doubt.question)}" if doubt.answer is None else f"✅ {label}{plain(doubt.answer)}"
    return f"{said}\n-# {plain(doubt.source)}"


def units_of(army: Army) -> str:
    """Each unit with its size, and the Faith Points."""
    units = []
    for place, recruit in enumerate(army):
        size = recruit.profile.models + sum(other.joins == place for other in army)
        if not isinstance(recruit.joins, int):
            units.append(bold(recruit.profile.name) + (f" ({size})" if size > 1 else ""))
    points = sum(recruit.profile.faith_points for recruit in army)
    return fit(units, _MOST_UNITS, ", ") + (f". {counted(points, 'Faith Point')}." if points else ".")


def choice_rows(
    page: Numbered, among: int, to_button: Callable[[str, Doubt, int, Style], Button]
) -> list[list[Button]]:
    def button(number: int, doubt: Doubt, choice: int) -> Button:
        words = doubt.choices[choice]
        style = Style.PRIMARY if words == doubt.answer else Style.PLAIN
        return to_button(f"{words[:70]} #{number}" if among > 1 else words, doubt, choice, style)

    return [[button(number, doubt, choice) for choice in range(len(doubt.choices))] for number, doubt in page]
