"""Mustering from army text or a file."""

from dataclasses import dataclass
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.armies.files import MAX_FILE, read_file
from bot.armies.lists import ArmyList
from bot.armies.text import RunTogether, read_army
from bot.chat.commits import record
from bot.chat.options import Side
from bot.chat.results import announcement
from bot.chat.transport.button_ids import ButtonId
from bot.chat.transport.context import Context
from bot.chat.transport.dispatch import slash
from bot.chat.transport.refusals import refused
from bot.chat.transport.reply import MAX_TEXT, UNREACHABLE, Form, Reply, Style
from bot.chat.transport.taps import GameTap, game_button
from bot.referee import Match, Press
from bot.refusal import Refusal
from bot.reports.documents import Document
from bot.reports.markdown import fit, plain
from bot.rules.core.muster import THEIRS_TO_MUSTER, Muster, Mustered, roster
from bot.storage.saved_items import DRAFTS
from bot.workers import run_in_worker

_EXAMPLE = 'Canoness, litanies\n10 Battle Sisters "Agna", veteran, priest\nSeraphim x8'
_DRAFT = "draft"
_SHORT = 500  # characters of army text that are read faster here than handed to a worker


async def muster(context: Context, army_list: ArmyList, side: int, press: Press) -> Reply:
    outcome = await record(context, Muster(army_list.army, side), press)
    reply, mustered = await announcement(context, outcome), outcome.entry.find(Mustered)
    assert mustered
    pieces, notes = roster(mustered.pieces, outcome.match.write), [f"⚠️ {plain(note)}" for note in army_list.notes]
    whole = "\n".join([reply.text, *notes])
    reply.text = fit(whole.split("\n"), MAX_TEXT)
    if reply.text != whole or pieces[-1] not in whole:
        reply.document = Document("how-it-was-read.md", "\n".join([*(f"- {p}" for p in pieces), "", *notes]).encode())
    return reply


async def _muster_text(context: Context, match: Match, side: int, text: str, *, flattened: bool) -> Reply | Form:
    try:
        read = partial(read_army, text, flattened=flattened)
        return await muster(
            context, read() if len(text) <= _SHORT else await run_in_worker(read), side, Press(match.id)
        )
    except Refusal as refusal:
        if flattened and isinstance(refusal, RunTogether):
            return _box(match, side, text, "These ran together: put each on its own line")
        reply = refused(refusal)
        try:
            await context.storage.write(DRAFTS.put, context.user, _DRAFT, text)
            reply.rows = [[game_button("Fix the list", match, FixList(side), Style.PRIMARY)]]
        except Refusal:
            reply.document = Document("your-list.txt", text.encode())
        return reply


def _box(match: Match, side: int, text: str = "", label: str = "One piece a line") -> Form:
    return Form(ButtonId(PastedList(side), match.id), "Muster an army", label, _EXAMPLE, text)


@app_commands.command()
@app_commands.rename(text="list")
@slash
async def add(
    context: Context,
    text: Range[str, 1, 4000] | None = None,
    file: discord.Attachment | None = None,
    side: Side | None = None,
) -> Reply | Form:
    """Muster from army text or a file. With neither, a box opens to paste into.

    Args:
        text: Pieces separated by semicolons: Canoness; 10 Battle Sisters, veteran
        file: Army text, or a BattleScribe or New Recruit roster
        side: Whose army it is, if you keep both sides
    """
    match = await context.match()
    whose = context.side(match, side)
    _check_may_muster(context, match, whose)
    if text and file:
        raise Refusal("Give a list or a file, not both. Add one, and then the other.")
    if text:
        return await _muster_text(context, match, whose, text, flattened=True)
    if not file:
        return _box(match, whose)
    context.check_rate()
    if file.size > MAX_FILE:
        raise Refusal("That file is over 5 MB, far more than any army list. Upload the roster itself.")
    try:
        content = await file.read()
    except UNREACHABLE:
        raise Refusal("Discord did not hand over that file. Upload it again.") from None
    return await muster(context, await run_in_worker(read_file, content), whose, Press(match.id))


def _check_may_muster(context: Context, match: Match, side: int) -> None:
    """Before the player goes to the trouble of typing a list."""
    if side not in context.sides(match):
        raise Refusal(THEIRS_TO_MUSTER)


@dataclass(frozen=True)
class PasteList(GameTap):
    side: int

    verb = "paste"

    async def answer(self, context: Context, match: Match) -> Form:
        _check_may_muster(context, match, self.side)
        return _box(match, self.side)


@dataclass(frozen=True)
class FixList(GameTap):
    side: int

    verb = "fix"

    async def answer(self, context: Context, match: Match) -> Form:
        draft = await context.storage.read(DRAFTS.get, context.user, _DRAFT)
        return _box(match, self.side, draft or "")


@dataclass(frozen=True)
class PastedList(GameTap):
    side: int

    verb = "pasted"

    async def answer(self, context: Context, match: Match) -> Reply | Form:
        return await _muster_text(context, match, self.side, Form.text_in(context.interaction), flattened=False)
