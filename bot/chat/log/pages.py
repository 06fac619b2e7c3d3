"""The log, a stretch at a time. It can be thousands of entries long, so it is turned by entry and not by page."""

from bot.chat.transport.context import Context
from bot.chat.transport.reply import Audience, Reply
from bot.chat.transport.taps import GameTap, game_button
from bot.match import Match
from bot.reports.markdown import count_fitting, plain
from bot.reports.sentences import summary
from bot.rules.core.game import Entry
from bot.storage import games

_ENTRIES = 12
_PAGE = 2400  # characters, leaving room for a heading over every entry


class LogFrom(GameTap):
    first: int

    verb = "log-from"

    async def answer(self, context: Context, match: Match) -> Reply:
        told = await _told(context, match, self.first, self.first + _ENTRIES - 1)
        return _page(context, match, told[: count_fitting([line for _, line in told], _PAGE)])


class LogUntil(GameTap):
    last: int | None = None  # the latest entry, by default

    verb = "log"

    async def answer(self, context: Context, match: Match) -> Reply:
        last = self.last or match.game.entries
        told = await _told(context, match, last - _ENTRIES + 1, last)
        return _page(context, match, told[-count_fitting([line for _, line in reversed(told)], _PAGE) :])


class LogSinceMine(GameTap):
    verb = "log-mine"

    async def answer(self, context: Context, match: Match) -> Reply:
        first = await context.storage.read(games.last_by, match.id, match.number_of(context.user) or 0)
        return await LogFrom(first).answer(context, match)


async def _told(context: Context, match: Match, first: int, last: int) -> list[tuple[Entry, str]]:
    context.check_may_read()
    entries, undone = await context.storage.read(games.stretch, match.id, first, last)
    return [(e, f"`{e.number}` {summary(e, match.write, _PAGE - 100, undone=e.number in undone)}") for e in entries]


def _page(context: Context, match: Match, told: list[tuple[Entry, str]]) -> Reply:
    lines: list[str] = []
    previous_heading = ""
    for entry, line in told:
        # Not the entry's own `active`: the first turn may have changed hands since.
        heading = f"### Turn {entry.turn} · {plain(match.write.side(match.game.table.active_at(entry.step)))}"
        if heading != previous_heading:
            lines.append(heading)
        lines.append(line)
        previous_heading = heading
    first, last, total = told[0][0].number, told[-1][0].number, match.game.entries
    turning: list[tuple[str, GameTap]] = []
    if first > 1:
        turning += [("⏮ Start", LogFrom(1)), ("◀ Earlier", LogUntil(first - 1))]
    if last < total:
        turning += [("Later ▶", LogFrom(last + 1)), ("Latest ⏭", LogUntil())]
    if match.number_of(context.user):
        turning.append(("Since my last action", LogSinceMine()))
    rows = [[game_button(label, match, tap) for label, tap in turning]]
    footer = f"Entries {first} to {last} of {total}"
    return Reply("📜 Log", "\n".join(lines), rows, Audience.PANEL, byline=match.name, footer=footer)
