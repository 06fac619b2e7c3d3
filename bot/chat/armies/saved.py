"""A player's saved armies, and the samples."""

from functools import cache

from discord import app_commands
from discord.app_commands import Range

from bot.armies.lists import ArmyList
from bot.armies.samples import SAMPLES
from bot.armies.text import read_army
from bot.chat.armies.announcing import muster
from bot.chat.armies.muster import PasteList, second_army_warning
from bot.chat.options import Name, Side, Suggestions, suggesting
from bot.chat.panels import listing, panel
from bot.chat.restoring import offer_discarded, restore_button
from bot.chat.transport.context import Context
from bot.chat.transport.dispatch import slash
from bot.chat.transport.reply import Audience, Button, Reply, Style, Tone
from bot.chat.transport.taps import GameTap, Tap, game_button
from bot.match import Match
from bot.names import find, name_key
from bot.phrasing import counted
from bot.referee import Press
from bot.refusal import Refusal
from bot.reports.markdown import bold
from bot.rules.core.muster import Muster, full_strength
from bot.rules.core.profiles import MAX_NAME, Army
from bot.rules.rulebook import fingerprint
from bot.storage import games
from bot.storage.saved_items import ARMIES

_GAMES_SEARCHED = 5  # for an army to save


async def _army_names(context: Context) -> list[str]:
    saved = await context.storage.read(ARMIES.names, context.user)
    taken = set(map(name_key, saved))
    return saved + [sample for sample in SAMPLES if name_key(sample) not in taken]


@cache
def _sample(name: str) -> Army:
    return read_army(SAMPLES[name]).army


async def _army_named(context: Context, typed: str) -> str:
    return find(typed, ((name, name) for name in await _army_names(context)), "saved army")


async def _load(context: Context, name: str, side: int, press: Press) -> Reply:
    army = await context.storage.read(ARMIES.get, context.user, name) or _sample(name)
    return await muster(context, ArmyList(army), side, press)


def _ask_first(match: Match, side: int, name: str) -> Reply:
    confirm = LoadArmy(side, fingerprint(match.game, Muster((), side)), name, is_confirmed=True)
    rows = [[game_button("Muster as well", match, confirm, Style.GOOD)]]
    return Reply(f"📯 {name}", second_army_warning(match, side), rows, Audience.PANEL, Tone.WAITING)


@suggesting
async def armies(context: Context) -> Suggestions:
    return [(name, name) for name in await _army_names(context)]


@suggesting
async def saved_armies(context: Context) -> Suggestions:
    return [(name, name) for name in await context.storage.read(ARMIES.names, context.user)]


@app_commands.command()
@app_commands.autocomplete(name=armies)
@slash
async def load(context: Context, name: Name, side: Side | None = None) -> Reply:
    """Put one of your saved armies, or a sample, on the table.

    Args:
        name: The army
        side: Whose army it is, if you keep both sides
    """
    match = await context.match()
    whose, name = context.side(match, side), await _army_named(context, name)
    if whose in context.sides(match) and match.game.table.army(whose):
        return _ask_first(match, whose, name)
    return await _load(context, name, whose, Press(match.id))


class ChooseArmy(GameTap):
    side: int | None = None
    page: int = 0

    verb = "choose-army"

    async def answer(self, context: Context, match: Match) -> Reply:
        sides, write = context.sides(match), match.write
        without_army = [side for side in sides if not match.game.table.army(side)]
        whose = self.side if self.side is not None and self.side in sides else (without_army or sides)[0]
        relies_on = fingerprint(match.game, Muster((), whose))

        def to_button(name: str) -> Button:
            style = Style.PLAIN if name in SAMPLES else Style.PRIMARY
            return game_button(name, match, LoadArmy(whose, relies_on, name), style)

        last_row = [game_button("Paste a list or a file", match, PasteList(whose), Style.GOOD)]
        if len(sides) > 1:
            last_row.append(game_button(f"For {write.side(1 - whose)}", match, ChooseArmy(1 - whose)))
        text = f"An army for {bold(write.side(whose))}: yours, then the samples."
        return panel(self, match, "📯 Muster", text, await _army_names(context), to_button, last_row)


class LoadArmy(GameTap):
    side: int
    fingerprint: str
    name: str
    is_confirmed: bool = False

    verb = "load"

    async def answer(self, context: Context, match: Match) -> Reply:
        name = await _army_named(context, self.name)
        is_fresh = self.fingerprint == fingerprint(match.game, Muster((), self.side))  # and not a double tap
        if is_fresh and match.game.table.army(self.side) and not self.is_confirmed:
            return _ask_first(match, self.side, name)
        return await _load(context, name, self.side, Press(match.id, self.fingerprint))


@app_commands.command()
@slash
async def save(context: Context, name: Range[str, 1, MAX_NAME]) -> Reply:
    """Keep your side's army, at full strength, for later games.

    Args:
        name: What to call it
    """
    context.check_rate()
    army, is_from_here = await _latest_army(context)
    replaced = await context.storage.write(ARMIES.save, context.user, name, army, context.caller.interaction)
    text = f"{bold(name)}, with {counted(len(army), 'piece')}"
    if not is_from_here:
        text += ", from your last game"
    rows = []
    if replaced:
        text += ", in place of the old one"
        rows.append([restore_button(context, ARMIES, "Restore the old one")])
    return Reply("Army saved", f"{text}. **Muster** offers it in any game.", rows, tone=Tone.GOOD)


async def _latest_army(context: Context) -> tuple[Army, bool]:
    """The player's army in this channel's game, or else in their last game; and whether it is the former."""
    here = await context.storage.read(games.latest, context.place.channel)
    played = await context.storage.read(games.played_by, context.user)
    for game_id in sorted(played, key=lambda game_id: game_id != here)[:_GAMES_SEARCHED]:
        if army := await _army_in(context, game_id):
            return army, game_id == here
    raise Refusal("You have no army in this game or your last ones. Muster one with /army add, then save it.")


async def _army_in(context: Context, game_id: int) -> Army:
    match = await context.referee.match_by_id(context.place.channel, game_id)
    side = context.own_side(match)
    if side is None:
        return ()
    musters = await context.storage.read(games.musters, game_id)
    return full_strength(match.game.table, side, [piece.profile.name for muster in musters for piece in muster.pieces])


@app_commands.command(name="list")
@slash
async def list_(context: Context) -> Reply:
    """Show your saved armies, and the samples."""
    return await ListArmies().answer(context)


class ListArmies(Tap):
    page: int = 0

    verb = "armies"

    async def answer(self, context: Context) -> Reply:
        saved = await context.storage.read(ARMIES.names, context.user)
        lines = [f"- {bold(name)}" for name in saved] + [f"- {name} (sample)" for name in SAMPLES]
        return await offer_discarded(context, ARMIES, listing(self, "📯 Your armies", lines))


@app_commands.command()
@app_commands.autocomplete(name=saved_armies)
@slash
async def delete(context: Context, name: Name) -> Reply:
    """Delete one of your saved armies.

    Args:
        name: The army
    """
    deleted = await context.storage.write(ARMIES.delete, context.user, name, context.caller.interaction)
    text = f"{bold(deleted)} is deleted. Games that use it are unchanged."
    return Reply("Army deleted", text, [[restore_button(context, ARMIES)]], tone=Tone.QUIET)
