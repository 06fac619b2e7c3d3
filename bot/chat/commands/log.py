"""Reading, adding to and exporting a game's log."""

from datetime import UTC, datetime

from discord import app_commands
from discord.app_commands import Range

from bot.chat.downloads import prepare_download
from bot.chat.moves import play
from bot.chat.options import Name, Suggestions, labelled, suggesting
from bot.chat.panels.log import latest_page, page_from, page_since_mine
from bot.chat.transport.context import Context
from bot.chat.transport.dispatch import slash
from bot.chat.transport.reply import Reply
from bot.names import find, name_key
from bot.referee import NO_GAME
from bot.refusal import Refusal
from bot.reports import documents
from bot.rules.actions import Note
from bot.storage import games

group = app_commands.Group(name="log", description="The story of a game")

_FORMATS = {"markdown": "Markdown", "json": "JSON", "csv": "CSV"}
_STARTS = {"start": "the beginning", "mine": "since my last action", "latest": "the latest entries"}


@group.command()
@app_commands.choices(start=labelled(_STARTS))
@slash
async def show(context: Context, start: str = "start") -> Reply:
    """Tell this channel's latest game, turn by turn.

    Args:
        start: Where to begin
    """
    match = await context.match()
    if start == "start":
        return await page_from(context, match, 1)
    return await (page_since_mine if start == "mine" else latest_page)(context, match)


@group.command()
@slash
async def note(context: Context, text: Range[str, 1, 1000]) -> Reply:
    """Add a line of narrative to the log.

    Args:
        text: What happened
    """
    return await play(context, await context.match(), Note(), text)


def _title(listing: games.Listing) -> str:
    return f"{datetime.fromtimestamp(listing.at, UTC):%Y-%m-%d %H:%M} {listing.name}".rstrip()


@suggesting
async def earlier_games(context: Context) -> Suggestions:
    context.check_may_read()
    return (
        (_title(listing), str(listing.id)) for listing in await context.storage.read(games.listings, context.place.home)
    )


async def _game_id(context: Context, typed: str | None) -> int:
    """Only among this channel's games and those of its public threads, which the asker can therefore read."""
    if typed is None:
        latest = await context.storage.read(games.latest, context.place.channel)
        if latest is None:
            raise Refusal(f"{NO_GAME} To export a thread's game from here, name it with the game option.")
        return latest
    listings = await context.storage.read(games.listings, context.place.home)
    exact = [
        listing.id for listing in listings if typed == str(listing.id) or name_key(typed) == name_key(listing.name)
    ]
    return exact[0] if len(exact) == 1 else find(typed, ((_title(x), x.id) for x in listings), "game in this channel")


@group.command()
@app_commands.rename(kind="format")
@app_commands.choices(kind=labelled(_FORMATS))
@app_commands.autocomplete(game=earlier_games)
@slash
async def export(context: Context, kind: str = "markdown", game: Name | None = None) -> Reply:
    """Download a game: a battle report, its whole log, or every die.

    Args:
        kind: Markdown is a battle report, JSON the whole log, and CSV a row for each die
        game: An earlier game of this channel or its threads
    """
    context.check_may_read()
    context.check_rate()
    extension = "md" if kind == "markdown" else kind
    document = await prepare_download(context, documents.game_export, await _game_id(context, game), extension)
    return Reply("📜 Export", f"The game as {_FORMATS[kind]}.", document=document)
