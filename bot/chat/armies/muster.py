"""Mustering from army text or a file: at once where the bot is sure, and otherwise after a preview."""

import hashlib
from collections.abc import Awaitable, Callable
from functools import partial

import discord
from cachetools import LRUCache
from discord import app_commands
from discord.app_commands import Range

from bot.armies.doubts import Doubt
from bot.armies.drafts import Draft, draft_of_file
from bot.armies.files import MAX_FILE
from bot.armies.lists import ArmyList
from bot.armies.text import RunTogether, read_army
from bot.chat.armies import preview
from bot.chat.armies.announcing import muster
from bot.chat.armies.box import MAX_PASTED, file_in, list_box
from bot.chat.options import Side
from bot.chat.panels import page_of
from bot.chat.transport.button_ids import ButtonId
from bot.chat.transport.context import Context
from bot.chat.transport.dispatch import slash
from bot.chat.transport.refusals import refused
from bot.chat.transport.reply import UNREACHABLE, Audience, Button, Form, Reply, Style, Tone
from bot.chat.transport.taps import GameTap, Tap, game_button
from bot.match import Match
from bot.phrasing import counted
from bot.referee import Press, Stale
from bot.refusal import Refusal
from bot.reports.documents import Document
from bot.reports.markdown import bold
from bot.rules.core.muster import THEIRS_TO_MUSTER, Muster
from bot.rules.core.profiles import Army, Kind
from bot.rules.rulebook import fingerprint
from bot.storage import drafts
from bot.workers import run_in_worker

_SHORT = 500  # characters of army text that are read faster here than handed to a worker
_REINFORCEMENTS = 2  # units that can be added to an army without a question
_BOTH = "Give a list or a file, not both. Add one, and then the other."

# Each tap on a preview needs its list again, and reading a long one takes ten times as long as the rest of the tap.
_lately_read: LRUCache[bytes, ArmyList] = LRUCache(8)


@app_commands.command()
@app_commands.rename(text="list")
@slash
async def add(
    context: Context,
    text: Range[str, 1, MAX_PASTED] | None = None,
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
        raise Refusal(_BOTH)
    if text:
        return await _add(context, match, whose, Draft(text), flattened=True)
    if file:
        return await _add(context, match, whose, await _download(context, file.size, file.read))
    return _box(match, whose)


def _check_may_muster(context: Context, match: Match, side: int) -> None:
    """Before the player goes to the trouble of typing a list."""
    if side not in context.sides(match):
        raise Refusal(THEIRS_TO_MUSTER)


def _box(match: Match, side: int, text: str = "", label: str = "One unit a line") -> Form:
    return list_box(ButtonId(PastedList(match.id, side)), text, label)


async def _download(context: Context, size: int, read: Callable[[], Awaitable[bytes]]) -> Draft:
    context.check_rate()
    if size > MAX_FILE:
        raise Refusal("That file is over 5 MB, far more than any army list. Upload the roster itself.")
    try:
        content = await read()
    except UNREACHABLE:
        raise Refusal("Discord did not hand over that file. Upload it again.") from None
    return await run_in_worker(draft_of_file, content)


async def _read(draft: Draft, *, flattened: bool = False) -> ArmyList:
    read = partial(read_army, draft.content, flattened=True) if flattened else draft.read
    if len(draft.content) <= _SHORT:
        return read()
    key = hashlib.sha256(repr((draft, flattened)).encode()).digest()
    army_list = _lately_read[key] = _lately_read.get(key) or await run_in_worker(read)
    return army_list


async def _add(context: Context, match: Match, side: int, draft: Draft, *, flattened: bool = False) -> Reply | Form:
    """Musters the list or previews it. Whatever stops it, the player's text is kept."""
    draft_id = context.caller.interaction
    try:
        army_list = await _read(draft, flattened=flattened)
        if not army_list.doubts and not is_second_army(match, side, army_list.army):
            return await muster(context, army_list, side, Press(match.id))
        await context.storage.write(drafts.put, context.user, draft_id, draft)
        return _preview(match, ShowList(side, draft_id), draft, army_list)
    except Refusal as refusal:
        if context.committed or not _fits_box(draft):
            raise
        if flattened and isinstance(refusal, RunTogether):
            return _box(match, side, draft.content, "These ran together: put each on its own line")
        reply = refused(refusal)
    try:
        await context.storage.write(drafts.put, context.user, draft_id, draft)
        reply.rows = [[_fix_button(match, side, draft_id, Style.PRIMARY)]]
    except Refusal:
        reply.document = _your_list(draft.content)
    return reply


def _fits_box(draft: Draft) -> bool:
    return not draft.is_roster and len(draft.content) <= MAX_PASTED


def _your_list(text: str) -> Document:
    return Document("your-list.txt", text.encode())


def _fix_button(match: Match, side: int, draft_id: int, style: Style = Style.PLAIN) -> Button:
    return game_button("Fix the list", match, FixList(side, draft_id), style)


def is_second_army(match: Match, side: int, army: Army) -> bool:
    units = sum(recruit.profile.kind in (Kind.SQUAD, Kind.CHARACTER) for recruit in army)
    return bool(match.game.table.army(side)) and units > _REINFORCEMENTS


def second_army_warning(match: Match, side: int) -> str:
    present = counted(len(match.game.table.army(side)), "piece")
    return f"{bold(match.write.side(side))} has an army of {present} already. Muster this one as well?"


def _preview(match: Match, shown: "ShowList", draft: Draft, army_list: ArmyList) -> Reply:
    side, doubts = shown.side, army_list.doubts
    page, turning = page_of(preview.in_pages(doubts), shown, match.id)

    def to_button(label: str, doubt: Doubt, choice: int, style: Style) -> Button:
        return game_button(label, match, AnswerDoubt(side, shown.draft, preview.doubt_id(doubt), choice), style)

    last_row = [_fix_button(match, side, shown.draft)] if _fits_box(draft) else []
    if not army_list.open_doubts:
        confirm = MusterList(side, shown.draft, fingerprint(match.game, Muster((), side)))
        last_row.insert(0, game_button("Muster", match, confirm, Style.GOOD))
    warning = second_army_warning(match, side) if is_second_army(match, side, army_list.draft) else ""
    rows = [*preview.choice_rows(page, len(doubts), to_button), [*last_row, *turning]]
    text = preview.preview_text(army_list, page, warning)
    return Reply("📯 Check your list", text, rows, Audience.PANEL, Tone.WAITING)


class PasteList(GameTap):
    side: int

    verb = "paste"

    async def answer(self, context: Context, match: Match) -> Form:
        _check_may_muster(context, match, self.side)
        return _box(match, self.side)


class PastedList(Tap):
    """Not a GameTap, which would be refused, and its text lost, if a new game began while the box was open."""

    game: int
    side: int

    verb = "pasted"

    async def answer(self, context: Context) -> Reply | Form:
        text, file = Form.text_in(context.interaction), file_in(context.interaction)
        try:
            match = await context.match(self.game)
            if text.strip() and file:
                raise Refusal(_BOTH)
        except Refusal as refusal:
            reply = refused(refusal)
            reply.document = _your_list(text) if text else None
            return reply
        if not file:
            return await _add(context, match, self.side, Draft(text))
        address, size = file
        draft = await _download(context, size, partial(context.services.fetch_upload, address))
        return await _add(context, match, self.side, draft)


class FixList(GameTap):
    side: int
    draft: int

    verb = "fix"

    async def answer(self, context: Context, match: Match) -> Form:
        draft = await context.storage.read(drafts.get, context.user, self.draft)
        return _box(match, self.side, draft.content)


class ShowList(GameTap):
    side: int
    draft: int
    page: int = 0

    verb = "list"

    async def answer(self, context: Context, match: Match) -> Reply:
        draft = await context.storage.read(drafts.get, context.user, self.draft)
        return _preview(match, self, draft, await _read(draft))


class AnswerDoubt(GameTap):
    side: int
    draft: int
    doubt: int
    choice: int

    verb = "doubt"

    async def answer(self, context: Context, match: Match) -> Reply:
        draft = await context.storage.read(drafts.get, context.user, self.draft)
        army_list = await _read(draft)
        for doubt in army_list.doubts:
            if preview.doubt_id(doubt) == self.doubt and self.choice < len(doubt.choices):
                key, choice = doubt.key, doubt.choices[self.choice]
                await _read(draft.answered(key, choice))  # an answer that makes the list unreadable is not kept
                draft = await context.storage.write(drafts.answer, context.user, self.draft, key, choice)
                army_list = await _read(draft)
                break
        shown = ShowList(self.side, self.draft, preview.first_open_page(army_list.doubts))
        return _preview(match, shown, draft, army_list)


class MusterList(GameTap):
    side: int
    draft: int
    fingerprint: str

    verb = "muster-list"

    async def answer(self, context: Context, match: Match) -> Reply:
        draft = await context.storage.read(drafts.get, context.user, self.draft)
        army_list = await _read(draft)
        try:
            return await muster(context, army_list, self.side, Press(match.id, self.fingerprint))
        except Stale as stale:
            reply = refused(stale)
            reply.rows = [[game_button("Show the list again", match, ShowList(self.side, self.draft))]]
            return reply
