"""The log, a page at a time."""

from bot.chat.transport.button_ids import link
from bot.chat.transport.context import Context
from bot.chat.transport.dispatch import on_game_press
from bot.chat.transport.reply import Audience, Reply, button
from bot.referee import Match
from bot.reports.markdown import fitting, plain
from bot.reports.sentences import summary
from bot.rules.entries import Entry
from bot.rules.turns import player_turn_at, turn_at
from bot.storage import games

_ENTRIES = 12
_PAGE = 2600  # characters, leaving room for a heading over every entry


@on_game_press("log")
async def latest_page(context: Context, match: Match) -> Reply:
    return await page_until(context, match, match.game.entries)


@on_game_press("log-from")
async def page_from(context: Context, match: Match, first: int) -> Reply:
    told = await _told(context, match, first, first + _ENTRIES - 1)
    return _page(context, match, told[: fitting([line for _, line in told], _PAGE)])


@on_game_press("log-until")
async def page_until(context: Context, match: Match, last: int) -> Reply:
    told = await _told(context, match, last - _ENTRIES + 1, last)
    return _page(context, match, told[-fitting([line for _, line in reversed(told)], _PAGE) :])


@on_game_press("log-mine")
async def page_since_mine(context: Context, match: Match) -> Reply:
    return await page_from(
        context, match, await context.storage.read(games.last_by, match.id, match.number_of(context.user) or 0)
    )


async def _told(context: Context, match: Match, first: int, last: int) -> list[tuple[Entry, str]]:
    context.check_may_read()
    entries, undone = await context.storage.read(games.stretch, match.id, first, last)
    return [(e, f"`{e.number}` {summary(e, match.company, _PAGE - 100, undone=e.number in undone)}") for e in entries]


def _page(context: Context, match: Match, told: list[tuple[Entry, str]]) -> Reply:
    lines, turn = [], None
    for entry, line in told:
        if turn != (turn := player_turn_at(entry.step)):
            lines.append(f"### Turn {turn_at(entry.step)} · {plain(match.company.side(entry.active))}")
        lines.append(line)
    first, last, total = told[0][0].number, told[-1][0].number, match.game.entries
    turning = (
        (first > 1, "⏮ Start", link("log-from", match.id, 1)),
        (first > 1, "◀ Earlier", link("log-until", match.id, first - 1)),
        (last < total, "Later ▶", link("log-from", match.id, last + 1)),
        (last < total, "Latest ⏭", link("log", match.id)),
        (match.number_of(context.user), "Since my last action", link("log-mine", match.id)),
    )
    rows = [[button(label, to) for shown, label, to in turning if shown]]
    footer = f"Entries {first} to {last} of {total}"
    return Reply("📜 Log", "\n".join(lines), rows, Audience.PANEL, byline=match.name, footer=footer)
