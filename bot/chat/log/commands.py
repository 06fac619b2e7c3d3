"""Reading, adding to and exporting a game's log."""

from discord import app_commands
from discord.app_commands import Range

from bot.chat.dice.sealed import seal_note
from bot.chat.downloads import prepare_download
from bot.chat.log.pages import LogFrom, LogSinceMine, LogUntil
from bot.chat.moves import play, play_with
from bot.chat.options import Name, earlier_games, game_named, labelled
from bot.chat.transport.context import Context
from bot.chat.transport.dispatch import slash
from bot.chat.transport.feature import Feature
from bot.chat.transport.reply import Button, Reply
from bot.chat.transport.taps import Tap, button, game_button
from bot.match import Match
from bot.referee import Press
from bot.refusal import Refusal
from bot.reports import documents
from bot.rules.core.rolls import Note
from bot.storage import games

group = app_commands.Group(name="log", description="The story of a game")

_FORMATS = {"markdown": "Markdown", "html": "HTML", "json": "JSON", "csv": "CSV"}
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
@app_commands.autocomplete(game=earlier_games)
@slash
async def note(context: Context, text: Range[str, 1, 1000], sealed: bool = False, game: Name | None = None) -> Reply:
    """Add a line of narrative to the log, during the game or after it.

    Args:
        text: What happened
        sealed: Announce it now, and show it on Reveal, as for secret orders
        game: An earlier game of this channel or its threads
    """
    if sealed and game:
        raise Refusal("Only a note in the game in play can be sealed. Leave out sealed, or leave out game.")
    if sealed:
        return await seal_note(context, text)
    if game:
        context.check_may_read()
        return await play_with(context, Note(), Press(await game_named(context, game)), text)
    return await play(context, await context.match(), Note(), text)


@group.command()
@app_commands.rename(kind="format")
@app_commands.choices(kind=labelled(_FORMATS))
@app_commands.autocomplete(game=earlier_games)
@slash
async def export(context: Context, kind: str = "markdown", game: Name | None = None) -> Reply:
    """Download a game: a battle report, its whole log, or every die.

    Args:
        kind: Markdown and HTML are a battle report, JSON the whole log, and CSV a row for each die
        game: An earlier game of this channel or its threads
    """
    context.check_may_read()
    return await _download(context, await game_named(context, game), kind)


async def _download(context: Context, game_id: int, kind: str) -> Reply:
    context.check_rate()
    document = await prepare_download(context, documents.game_export, game_id, kind)
    hint = " Download it, and open it in a browser." if kind == "html" else ""
    return Reply("📜 Export", f"The game as {_FORMATS[kind]}.{hint}", document=document)


class DownloadReport(Tap):
    """It names its game, so that it still works once the next one has begun."""

    game: int

    verb = "report"

    async def answer(self, context: Context) -> Reply:
        context.check_may_read()
        if (await context.storage.read(games.place_of, self.game)).home != context.place.home:
            raise Refusal("That game was played in another channel. Ask for its report there.")
        return await _download(context, self.game, "html")


def _log_button(match: Match) -> list[Button]:
    return [game_button("Log", match, LogUntil())]


def _after_the_end(match: Match) -> list[Button]:
    return [button("Report", DownloadReport(match.id)), *_log_button(match)] if match.game.result else []


LOG = Feature(
    commands=[group],
    taps=[LogFrom, LogUntil, LogSinceMine, DownloadReport],
    menus=_after_the_end,
    board_controls=_log_button,
)
