"""The log, a page at a time."""

from bot.chat.door import on_game_press
from bot.chat.links import link
from bot.chat.reply import Audience, Reply, button
from bot.chat.visit import Visit
from bot.referee import Match
from bot.rules.entries import Entry
from bot.rules.turns import player_turn_at, turn_at
from bot.store import games
from bot.story.sentences import summary
from bot.story.text import fitting, plain

_ENTRIES = 12
_PAGE = 2600  # characters, leaving room for a heading over every entry


@on_game_press("log")
async def latest_page(visit: Visit, match: Match) -> Reply:
    return await page_until(visit, match, match.game.entries)


@on_game_press("log-from")
async def page_from(visit: Visit, match: Match, first: int) -> Reply:
    told = await _told(visit, match, first, first + _ENTRIES - 1)
    return _page(visit, match, told[: fitting([line for _, line in told], _PAGE)])


@on_game_press("log-until")
async def page_until(visit: Visit, match: Match, last: int) -> Reply:
    told = await _told(visit, match, last - _ENTRIES + 1, last)
    return _page(visit, match, told[-fitting([line for _, line in reversed(told)], _PAGE) :])


@on_game_press("log-mine")
async def page_since_mine(visit: Visit, match: Match) -> Reply:
    return await page_from(
        visit, match, await visit.store.read(games.last_by, match.id, match.number_of(visit.user) or 0)
    )


async def _told(visit: Visit, match: Match, first: int, last: int) -> list[tuple[Entry, str]]:
    visit.check_may_read()
    entries, undone = await visit.store.read(games.stretch, match.id, first, last)
    return [(e, f"`{e.number}` {summary(e, match.company, _PAGE - 100, undone=e.number in undone)}") for e in entries]


def _page(visit: Visit, match: Match, told: list[tuple[Entry, str]]) -> Reply:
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
        (match.number_of(visit.user), "Since my last action", link("log-mine", match.id)),
    )
    rows = [[button(label, to) for shown, label, to in turning if shown]]
    footer = f"Entries {first} to {last} of {total}"
    return Reply("📜 Log", "\n".join(lines), rows, Audience.PANEL, byline=match.name, footer=footer)
