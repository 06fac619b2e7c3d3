"""Mustering armies, and keeping them for later games."""

from functools import cache, partial

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.armies.files import MAX_FILE, read_file
from bot.armies.lists import ArmyList
from bot.armies.samples import SAMPLES
from bot.armies.text import RunTogether, read_army
from bot.chat import door
from bot.chat.door import on_game_press, slash
from bot.chat.links import link
from bot.chat.moves import record
from bot.chat.options import Name, Side, Suggestions, suggesting
from bot.chat.panels import listing, panel
from bot.chat.reply import MAX_TEXT, UNREACHABLE, Button, Form, Reply, Style, Tone, button
from bot.chat.results import announcement
from bot.chat.visit import Visit
from bot.phrasing import counted
from bot.referee import Match, Press
from bot.refusal import Refusal
from bot.rules.actions import Muster
from bot.rules.events import Mustered
from bot.rules.forces import THEIRS_TO_MUSTER, full_strength
from bot.rules.names import find, fold
from bot.rules.premises import premise
from bot.rules.profiles import MAX_NAME, Army
from bot.store.reports import Document
from bot.store.shelves import ARMIES, DRAFTS
from bot.story.sentences import roster
from bot.story.text import bold, fit, plain
from bot.workers import aside

group = app_commands.Group(name="army", description="Put an army on the table, or keep one for later")

_EXAMPLE = 'Canoness, litanies\n10 Battle Sisters "Agna", veteran, priest\nSeraphim x8'
_DRAFT = "draft"
_SHORT = 500  # characters of army text that are read faster here than handed to a worker


async def _muster(visit: Visit, army_list: ArmyList, side: int, press: Press) -> Reply:
    outcome = await record(visit, Muster(army_list.army, side), press)
    reply, mustered = announcement(outcome), outcome.entry.find(Mustered)
    assert mustered
    pieces, notes = [f"- {line}" for line in roster(mustered)], [f"⚠️ {plain(note)}" for note in army_list.notes]
    whole = "\n".join([reply.text, *notes])
    reply.text = fit(whole.split("\n"), MAX_TEXT)
    if reply.text != whole or pieces[-1] not in whole:
        reply.document = Document("how-it-was-read.md", "\n".join([*pieces, "", *notes]).encode())
    return reply


async def _muster_text(visit: Visit, match: Match, side: int, text: str, *, flattened: bool) -> Reply | Form:
    try:
        read = partial(read_army, text, flattened=flattened)
        return await _muster(visit, read() if len(text) <= _SHORT else await aside(read), side, Press(match.id))
    except Refusal as refusal:
        if flattened and isinstance(refusal, RunTogether):
            return _box(match, side, text, "These ran together: put each on its own line")
        reply = door.refused(refusal)
        try:
            await visit.store.write(DRAFTS.put, visit.user, _DRAFT, text)
            reply.rows = [[button("Fix the list", link("fix", match.id, side), Style.PRIMARY)]]
        except Refusal:
            reply.document = Document("your-list.txt", text.encode())
        return reply


def _box(match: Match, side: int, text: str = "", label: str = "One piece a line") -> Form:
    return Form(link("pasted", match.id, side), "Muster an army", label, _EXAMPLE, text)


@group.command()
@app_commands.rename(text="list")
@slash
async def add(
    visit: Visit,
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
    match = await visit.match()
    whose = visit.side(match, side)
    _check_may_muster(visit, match, whose)
    if text and file:
        raise Refusal("Give a list or a file, not both. Add one, and then the other.")
    if text:
        return await _muster_text(visit, match, whose, text, flattened=True)
    if not file:
        return _box(match, whose)
    visit.check_rate()
    if file.size > MAX_FILE:
        raise Refusal("That file is over 5 MB, far more than any army list. Upload the roster itself.")
    try:
        content = await file.read()
    except UNREACHABLE:
        raise Refusal("Discord did not hand over that file. Upload it again.") from None
    return await _muster(visit, await aside(read_file, content), whose, Press(match.id))


def _check_may_muster(visit: Visit, match: Match, side: int) -> None:
    """Before the player goes to the trouble of typing a list."""
    if side not in visit.sides(match):
        raise Refusal(THEIRS_TO_MUSTER)


@on_game_press("paste")
async def paste(visit: Visit, match: Match, side: int) -> Form:
    _check_may_muster(visit, match, side)
    return _box(match, side)


@on_game_press("fix")
async def fix(visit: Visit, match: Match, side: int) -> Form:
    draft = await visit.store.read(DRAFTS.get, visit.user, _DRAFT)
    return _box(match, side, draft or "")


@on_game_press("pasted")
async def pasted(visit: Visit, match: Match, side: int) -> Reply | Form:
    return await _muster_text(visit, match, side, Form.text_in(visit.interaction), flattened=False)


async def _army_names(visit: Visit) -> list[str]:
    saved = await visit.store.read(ARMIES.names, visit.user)
    taken = set(map(fold, saved))
    return saved + [sample for sample in SAMPLES if fold(sample) not in taken]


@cache
def _sample(name: str) -> Army:
    return read_army(SAMPLES[name]).army


async def _load(visit: Visit, typed: str, side: int, press: Press) -> Reply:
    name = find(typed, ((name, name) for name in await _army_names(visit)), "saved army")
    army = await visit.store.read(ARMIES.get, visit.user, name) or _sample(name)
    return await _muster(visit, ArmyList(army, ()), side, press)


@suggesting
async def armies(visit: Visit) -> Suggestions:
    return [(name, name) for name in await _army_names(visit)]


@suggesting
async def saved_armies(visit: Visit) -> Suggestions:
    return [(name, name) for name in await visit.store.read(ARMIES.names, visit.user)]


@group.command()
@app_commands.autocomplete(name=armies)
@slash
async def load(visit: Visit, name: Name, side: Side | None = None) -> Reply:
    """Put one of your saved armies, or a sample, on the table.

    Args:
        name: The army
        side: Whose army it is, if you keep both sides
    """
    match = await visit.match()
    return await _load(visit, name, visit.side(match, side), Press(match.id))


@on_game_press("muster")
async def choose_army(visit: Visit, match: Match, side: int | None = None, page: int = 0) -> Reply:
    sides = visit.sides(match)
    whose = side if side in sides else next((side for side in sides if not match.game.table.army(side)), sides[0])
    assumed = premise(match.game, Muster((), whose))

    def to_button(name: str) -> Button:
        return button(
            name, link("load", match.id, whose, assumed, name), Style.PLAIN if name in SAMPLES else Style.PRIMARY
        )

    last_row = [button("Paste a list", link("paste", match.id, whose), Style.GOOD)]
    if len(sides) > 1:
        last_row.append(button(f"For {match.company.side(1 - whose)}", link("muster", match.id, 1 - whose)))
    text = f"An army for {bold(match.company.side(whose))}: yours, then the samples.\n/army add takes a file."
    turn_to = partial(link, "muster", match.id, whose)
    return panel(
        match, "📯 Muster", text, await _army_names(visit), to_button, page=page, turn_to=turn_to, last_row=last_row
    )


@on_game_press("load")
async def load_pressed(visit: Visit, match: Match, side: int, assumed: str, name: str) -> Reply:
    return await _load(visit, name, side, Press(match.id, assumed))


@group.command()
@slash
async def save(visit: Visit, name: Range[str, 1, MAX_NAME]) -> Reply:
    """Keep your side's army, at full strength, for later games.

    Args:
        name: What to call it
    """
    match = await visit.match()
    side = visit.own_side(match)
    army = () if side is None else full_strength(match.game.table, side)
    if not army:
        raise Refusal("You have no army in this channel's game. Muster one with /army add, then save it.")
    replaced = await visit.store.write(ARMIES.put, visit.user, name, army)
    text = f"{bold(name)}, with {counted(len(army), 'piece')}{', in place of the old one' if replaced else ''}."
    return Reply("Army saved", f"{text} **Muster** offers it in any game.", tone=Tone.GOOD)


@group.command(name="list")
@slash
async def list_(visit: Visit) -> Reply:
    """Show your saved armies, and the samples."""
    return await list_page(visit)


@door.on_press("armies")
async def list_page(visit: Visit, page: int = 0) -> Reply:
    saved = await visit.store.read(ARMIES.names, visit.user)
    lines = [f"- {bold(name)}" for name in saved] + [f"- {name} (sample)" for name in SAMPLES]
    return listing("📯 Your armies", lines, page, partial(link, "armies"))


@group.command()
@app_commands.autocomplete(name=saved_armies)
@slash
async def delete(visit: Visit, name: Name) -> Reply:
    """Delete one of your saved armies.

    Args:
        name: The army
    """
    deleted = await visit.store.write(ARMIES.delete, visit.user, name)
    return Reply("Army deleted", f"{bold(deleted)} is gone. Games that use it are unchanged.", tone=Tone.QUIET)
