"""A player's saved armies, and the samples."""

from dataclasses import dataclass
from functools import cache

from discord import app_commands
from discord.app_commands import Range

from bot.armies.lists import ArmyList
from bot.armies.samples import SAMPLES
from bot.armies.text import read_army
from bot.chat.armies.muster import PasteList, muster
from bot.chat.options import Name, Side, Suggestions, suggesting
from bot.chat.panels import listing, panel
from bot.chat.restoring import offer_discarded, restore_button
from bot.chat.transport.context import Context
from bot.chat.transport.dispatch import slash
from bot.chat.transport.reply import Button, Reply, Style, Tone
from bot.chat.transport.taps import GameTap, Tap, game_button
from bot.names import find, name_key
from bot.phrasing import counted
from bot.referee import Match, Press
from bot.refusal import Refusal
from bot.reports.markdown import bold
from bot.rules.core.muster import Muster, full_strength
from bot.rules.core.profiles import MAX_NAME, Army
from bot.rules.rulebook import fingerprint
from bot.storage.saved_items import ARMIES


async def _army_names(context: Context) -> list[str]:
    saved = await context.storage.read(ARMIES.names, context.user)
    taken = set(map(name_key, saved))
    return saved + [sample for sample in SAMPLES if name_key(sample) not in taken]


@cache
def _sample(name: str) -> Army:
    return read_army(SAMPLES[name]).army


async def _load(context: Context, typed: str, side: int, press: Press) -> Reply:
    name = find(typed, ((name, name) for name in await _army_names(context)), "saved army")
    army = await context.storage.read(ARMIES.get, context.user, name) or _sample(name)
    return await muster(context, ArmyList(army, ()), side, press)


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
    return await _load(context, name, context.side(match, side), Press(match.id))


@dataclass(frozen=True)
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

        last_row = [game_button("Paste a list", match, PasteList(whose), Style.GOOD)]
        if len(sides) > 1:
            last_row.append(game_button(f"For {write.side(1 - whose)}", match, ChooseArmy(1 - whose)))
        text = f"An army for {bold(write.side(whose))}: yours, then the samples.\n/army add takes a file."
        return panel(self, match, "📯 Muster", text, await _army_names(context), to_button, last_row)


@dataclass(frozen=True)
class LoadArmy(GameTap):
    side: int
    fingerprint: str
    name: str

    verb = "load"

    async def answer(self, context: Context, match: Match) -> Reply:
        return await _load(context, self.name, self.side, Press(match.id, self.fingerprint))


@app_commands.command()
@slash
async def save(context: Context, name: Range[str, 1, MAX_NAME]) -> Reply:
    """Keep your side's army, at full strength, for later games.

    Args:
        name: What to call it
    """
    match = await context.match()
    side = context.own_side(match)
    army = () if side is None else full_strength(match.game.table, side)
    if not army:
        raise Refusal("You have no army in this channel's game. Muster one with /army add, then save it.")
    replaced = await context.storage.write(ARMIES.save, context.user, name, army, context.caller.interaction)
    text = f"{bold(name)}, with {counted(len(army), 'piece')}"
    rows = []
    if replaced:
        text += ", in place of the old one"
        rows.append([restore_button(context, ARMIES, "Restore the old one")])
    return Reply("Army saved", f"{text}. **Muster** offers it in any game.", rows, tone=Tone.GOOD)


@app_commands.command(name="list")
@slash
async def list_(context: Context) -> Reply:
    """Show your saved armies, and the samples."""
    return await ListArmies().answer(context)


@dataclass(frozen=True)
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
