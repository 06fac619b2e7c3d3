"""Act, the unit, the Act."""

from functools import partial

from bot.chat.panels import panel
from bot.chat.status import status
from bot.chat.transport.button_ids import link, move
from bot.chat.transport.context import Context
from bot.chat.transport.dispatch import on_game_press
from bot.chat.transport.reply import Audience, Button, Reply, Style, button
from bot.dice.chance import percent
from bot.referee import Match
from bot.refusal import Refusal
from bot.reports.markdown import bold, plain
from bot.rules import acts
from bot.rules.actions import Attempt
from bot.rules.acts import Supplicant
from bot.rules.five_acts import ACTS, Act, Gear
from bot.rules.state import Table

TITLE = "🙏 Test of Faith"


def ranked(table: Table, sides: tuple[int, ...]) -> list[tuple[Supplicant, bool]]:
    """Who might test, and whether they can now. Those who can come first, then the rest of the Faithful."""
    timely = {side: [act for act in Act if acts.fits_phase(table, side, act)] for side in sides}
    found = [
        (who, any(not acts.objections(table, who, act) for act in timely[who.piece.side]))
        for who in acts.supplicants(table, sides)
    ]
    return sorted(found, key=lambda pair: (not pair[1], bool(acts.faithlessness(pair[0], table.step))))


def basis(who: Supplicant) -> str:
    return f"Ld {who.piece.profile.leadership or '?'}" if who.on_leadership else f"size {who.unit.size}"


@on_game_press("acts")
async def choose_unit(context: Context, match: Match, page: int = 0) -> Reply:
    choices = ranked(match.game.table, context.sides(match))
    if not choices:
        raise Refusal("Your side has no Sororitas unit or Faithful character on the table, so it has no Acts.")

    def to_button(choice: tuple[Supplicant, bool]) -> Button:
        who, able = choice
        style = Style.PRIMARY if able else Style.PLAIN
        return button(f"{who.piece.name} · {basis(who)}", link("test", match.id, who.piece.id), style)

    return panel(match, TITLE, "Who prays?", choices, to_button, page=page, turn_to=partial(link, "acts", match.id))


def _supplicant(table: Table, piece_id: int, size: int | None = None) -> Supplicant:
    piece = table.present(piece_id)
    unit = table.unit_of(piece)
    if size:
        unit = unit._replace(head=unit.head._replace(models=size - len(unit.joined)))
    return acts.supplicant(unit, piece)


@on_game_press("test")
async def choose_act(
    context: Context, match: Match, piece: int, size: int | None = None, using: Gear | None = None
) -> Reply:
    context.sides(match)
    table = match.game.table
    who = _supplicant(table, piece, size)
    legal = [act for act in Act if not acts.objections(table, who, act, using)]
    others = [act for act in Act if act not in legal]

    def to_button(act: Act) -> Button:
        label = f"{ACTS[act].name} · {percent(who.chance(act, using))}"
        return move(label, match, Attempt(piece, act, size, using), Style.PRIMARY if act in legal else Style.PLAIN)

    options = []
    if who.piece.is_squad:
        options.append(button("Change size", link("size", match.id, piece, using)))
    for gear in Gear:
        usable = who.bearer(gear) and not (gear is Gear.SIMULACRUM and who.on_leadership)
        if gear is using:
            options.append(button(f"✓ {gear.title()}", link("test", match.id, piece, size), Style.GOOD))
        elif usable:
            options.append(button(f"Use {gear.title()}", link("test", match.id, piece, size, gear)))

    lines = [f"{bold(who.piece.name)}, {basis(who)}" + (f", with the {using.title()}." if using else ".")]
    if reason := acts.faithlessness(who, table.step):
        lines.append(plain(reason))
    else:
        lines += [f"**{ACTS[act].name}** needs {who.need(act)}, {ACTS[act].moment}." for act in legal]
        lines.append(f"{'Any other' if legal else 'No Act fits now. Each'} Act offers to move to its phase.")
    rows = [[*map(to_button, legal)], [*map(to_button, others)], [*options, button("Back", link("acts", match.id))]]
    return Reply(TITLE, "\n".join(lines), rows, Audience.PANEL, footer=status(match))


@on_game_press("size")
async def choose_size(context: Context, match: Match, piece: int, using: Gear | None = None, page: int = 0) -> Reply:
    context.sides(match)
    unit = _supplicant(match.game.table, piece).unit
    full = max(unit.size, unit.head.profile.models + len(unit.joined))
    return panel(
        match,
        TITLE,
        f"How many models has {bold(unit.head.name)} now, counting characters and its Priest?",
        range(full, unit.least_size - 1, -1),
        lambda size: button(str(size), link("test", match.id, piece, size, using)),
        page=page,
        turn_to=partial(link, "size", match.id, piece, using),
    )
