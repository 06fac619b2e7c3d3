"""Putting an army on the table, with a reply that says what matters first."""

from bot.armies.lists import ArmyList
from bot.chat.commits import record
from bot.chat.results import announcement
from bot.chat.transport.context import Context
from bot.chat.transport.reply import MAX_TEXT, Reply
from bot.phrasing import listed
from bot.referee import Press
from bot.reports import sentences
from bot.reports.documents import Document
from bot.reports.markdown import fit, plain
from bot.rules.core.muster import Muster
from bot.rules.core.profiles import Kind
from bot.rules.core.writer import Detail

_MOST_REMARKS = 1000  # characters, where the pieces need the room


async def muster(context: Context, army_list: ArmyList, side: int, press: Press) -> Reply:
    outcome = await record(context, Muster(army_list.army, side), press)
    reply, remarks = await announcement(context, outcome), remarks_on(army_list)
    opening, *told = sentences.lines(outcome.entry, outcome.match.write)
    whole = "\n".join([opening, *told, *remarks])
    if len(whole) + len(reply.text.removeprefix("\n".join([opening, *told]))) <= MAX_TEXT:
        reply.text = "\n".join([reply.text, *remarks])
        return reply
    # A long list must not push out the Faith Points or the warnings.
    pieces = [line for line in told if isinstance(line, Detail)]
    ending = [line for line in told if not isinstance(line, Detail)] + (
        [fit(remarks, _MOST_REMARKS)] if remarks else []
    )
    room = MAX_TEXT - len("\n".join([opening, *ending])) - 1
    reply.text = "\n".join([opening, fit(pieces, room), *ending])
    in_file = [f"- {line.removeprefix('• ')}" for line in pieces] + [
        f"\n{line.removeprefix('-# ')}" for line in remarks
    ]
    reply.document = Document("how-it-was-read.md", "\n".join(in_file).encode())
    return reply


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
