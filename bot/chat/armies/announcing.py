"""Putting an army on the table, with a reply that says what matters first."""

from bot.armies.lists import ArmyList
from bot.chat.commits import record
from bot.chat.results import announcement
from bot.chat.transport.context import Context
from bot.chat.transport.reply import Reply
from bot.phrasing import listed
from bot.referee import Press
from bot.reports.documents import Document
from bot.reports.markdown import fit, plain
from bot.rules.core.muster import Muster
from bot.rules.core.profiles import Kind
from bot.rules.core.writer import Detail

_MOST_REMARKS = 1000  # characters, where the pieces need the room


async def muster(context: Context, army_list: ArmyList, side: int, press: Press) -> Reply:
    outcome = await record(context, Muster(army_list.army, side), press)
    remarks, document = remarks_on(army_list), None

    def with_remarks(lines: list[str], room: int) -> str:
        nonlocal document
        whole = "\n".join([*lines, *remarks])
        if len(whole) <= room:
            return whole
        document = _as_file(lines, remarks)
        return _shortened(lines, remarks, room)

    reply = await announcement(context, outcome, to_text=with_remarks)
    reply.document = document
    return reply


def _shortened(lines: list[str], remarks: list[str], room: int) -> str:
    """A long list must not push out the Faith Points or the warnings."""
    opening, *told = lines
    pieces = [line for line in told if isinstance(line, Detail)]
    ending = [line for line in told if not isinstance(line, Detail)]
    if remarks:
        ending.append(fit(remarks, _MOST_REMARKS))
    room -= len("\n".join([opening, *ending])) + 1
    return "\n".join([opening, fit(pieces, room), *ending])


def _as_file(lines: list[str], remarks: list[str]) -> Document:
    pieces = [f"- {line.removeprefix('• ')}" for line in lines if isinstance(line, Detail)]
    paragraphs = [f"\n{line.removeprefix('-# ')}" for line in remarks]
    return Document("how-it-was-read.md", "\n".join(pieces + paragraphs).encode())


def remarks_on(army_list: ArmyList) -> list[str]:
    """Markdown lines on what the player should check, the weightiest first."""
    lines = [f"⚠️ {plain(note)}." for note in army_list.notes]
    profiles = [recruit.profile for recruit in army_list.draft if recruit.profile.kind is not Kind.VETERAN]
    unknown = dict.fromkeys(one.name for one in profiles if one.toughness is None and one.vehicle is None)
    if unknown:
        lines.append(
            f"Not recognised: {plain(listed(list(unknown)))}. An attack will ask for the figures that it needs."
        )
    lines += [f"-# No effect on {plain(name)}: {plain(', '.join(gear))}" for name, gear in army_list.unused]
    if army_list.passed_over:
        lines.append(f"-# Passed over: {plain(', '.join(army_list.passed_over))}")
    return lines
