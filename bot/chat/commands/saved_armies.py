"""A player's saved armies, and the samples."""

from functools import cache, partial

from discord import app_commands
from discord.app_commands import Range

from bot.armies.lists import ArmyList
from bot.armies.samples import SAMPLES
from bot.armies.text import read_army
from bot.chat.commands.army import group, muster
from bot.chat.door import on_game_press, on_press, slash
from bot.chat.links import link
from bot.chat.options import Name, Side, Suggestions, suggesting
from bot.chat.panels import listing, panel
from bot.chat.reply import Button, Reply, Style, Tone, button
from bot.chat.visit import Visit
from bot.phrasing import counted
from bot.referee import Match, Press
from bot.refusal import Refusal
from bot.rules.actions import Muster
from bot.rules.forces import full_strength
from bot.rules.names import find, fold
from bot.rules.premises import premise
from bot.rules.profiles import MAX_NAME, Army
from bot.store.shelves import ARMIES
from bot.story.text import bold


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
    return await muster(visit, ArmyList(army, ()), side, press)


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


@on_press("armies")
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
