"""Reading, adding to and exporting a game's log."""

from discord import app_commands
from discord.app_commands import Range

from bot.chat.dice.sealed import seal_note
from bot.chat.downloads import prepare_download
from bot.chat.log.pages import LogFrom, LogSinceMine, LogUntil
from bot.chat.moves import play
from bot.chat.options import Name, earlier_games, game_named, labelled
from bot.chat.transport.context import Context
from bot.chat.transport.dispatch import slash
from bot.chat.transport.feature import Feature
from bot.chat.transport.reply import Button, Reply
from bot.chat.transport.taps import game_button
from bot.referee import Match
from bot.reports import documents
from bot.rules.core.rolls import Note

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
        return await LogFrom(1).answer(context, match)
    if start == "mine":
        return await LogSinceMine().answer(context, match)
    return await LogUntil().answer(context, match)


@group.command()
@slash
async def note(context: Context, text: Range[str, 1, 1000], sealed: bool = False) -> Reply:
    """Add a line of narrative to the log.

    Args:
        text: What happened
        sealed: Announce it now, and show it on Reveal, as for secret orders
    """
    if sealed:
        return await seal_note(context, text)
    return await play(context, await context.match(), Note(), text)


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
    document = await prepare_download(context, documents.game_export, await game_named(context, game), extension)
    return Reply("📜 Export", f"The game as {_FORMATS[kind]}.", document=document)


def _log_button(match: Match) -> list[Button]:
    return [game_button("Log", match, LogUntil())]


LOG = Feature(
    commands=[group],
    taps=[LogFrom, LogUntil, LogSinceMine],
    controls=lambda match: _log_button(match) if match.game.result else [],
    board_controls=_log_button,
)
