"""Cast, the power, the target; and the answers that do not fit under a result."""

from collections import Counter
from functools import partial

from bot.chat.controls import answers
from bot.chat.panels import panel
from bot.chat.status import awaited
from bot.chat.transport.button_ids import link, move
from bot.chat.transport.context import Context
from bot.chat.transport.dispatch import on_game_press
from bot.chat.transport.reply import Button, Reply, Style, button
from bot.dice.chance import percent
from bot.referee import Match
from bot.refusal import Refusal
from bot.reports.markdown import bold, plain
from bot.reports.profiles import priced
from bot.rules import affinity
from bot.rules.actions import Cast, Invoke, Resist
from bot.rules.core.profiles import Power
from bot.rules.events import Store
from bot.rules.state import Contest, Piece, Table, Unit

TITLE = "🔮 Powers"


def usable(table: Table, piece: Piece, power: Power, store: Store) -> bool:
    return power.cost <= getattr(piece, store) and not affinity.timing_objections(table, power)


@on_game_press("powers")
async def choose_power(context: Context, match: Match, page: int = 0) -> Reply:
    table, sides = match.game.table, context.sides(match)
    choices = [
        (piece, power, store)
        for piece in table.pieces.values()
        if piece.side in sides and piece.on_table
        for store in (Store.AFFINITY, Store.FAITH)
        for power in affinity.paid_with(piece, store)
    ]
    if not choices:
        raise Refusal("Nobody on your side has a power or a Faith action. /unit edit adds one.")
    choices.sort(key=lambda choice: not usable(table, *choice))

    def to_button(choice: tuple[Piece, Power, Store]) -> Button:
        piece, power, store = choice
        label, style = f"{piece.name}: {priced(power)}", Style.PRIMARY if usable(table, *choice) else Style.PLAIN
        if store is Store.FAITH:
            return move(label, match, Invoke(piece.id, power.name), style)
        return button(label, link("target", match.id, piece.id, 0, power.name), style)

    text = "Which one? Each shows its cost, and any phase that it needs."
    return panel(match, TITLE, text, choices, to_button, page=page, turn_to=partial(link, "powers", match.id))


@on_game_press("target")
async def choose_target(context: Context, match: Match, caster: int, page: int, power: str) -> Reply:
    context.sides(match)
    table = match.game.table
    piece = table.present(caster)

    def to_button(unit: Unit) -> Button:
        style = Style.PLAIN if unit.head.side == piece.side else Style.PRIMARY
        return move(unit.head.name, match, Cast(caster, power, unit.head.id), style)

    return panel(
        match,
        TITLE,
        f"{bold(piece.name)} has {piece.affinity} Affinity. At whom is {bold(power)} cast? Enemies come first.",
        sorted(table.units(), key=lambda unit: unit.head.side == piece.side),
        to_button,
        page=page,
        turn_to=lambda to: link("target", match.id, caster, to, power),
        last_row=[move("No target", match, Cast(caster, power)), button("Back", link("powers", match.id))],
    )


def _contest(context: Context, match: Match) -> Contest:
    contest = match.game.table.contest
    if contest is None or contest.awaited not in context.sides(match):
        raise Refusal("No opposed roll is waiting for your answer.")
    return contest


@on_game_press("answers")
async def choose_answer(context: Context, match: Match, page: int = 0) -> Reply:
    contest = _contest(context, match)
    text, turn_to = awaited(match, contest), partial(link, "answers", match.id)
    return panel(match, TITLE, text, answers(match, contest), lambda answer: answer, page=page, turn_to=turn_to)


@on_game_press("pool")
async def pool_faith(context: Context, match: Match, hero: int, chosen: tuple[int, ...] = (), page: int = 0) -> Reply:
    """`chosen` has a piece's id for each point put in so far, the hero's own included."""
    table, contest = match.game.table, _contest(context, match)
    resister, shares = table.present(hero), Counter(chosen)
    givers = [piece for piece in (resister, *affinity.donors(table, resister)) if piece.faith > shares[piece.id]]

    def to_button(piece: Piece) -> Button:
        chance = percent(affinity.chance_to_negate(len(chosen) + 1))
        return button(f"+1 {piece.name} · {chance}", link("pool", match.id, hero, (*chosen, piece.id)))

    lines = [f"{bold(resister.name)} resists {bold(contest.power)}. Add Faith a point at a time."]
    lines += [f"- {plain(table.present(giver).name)}: {share}" for giver, share in shares.items()]
    last_row = []
    if chosen:
        resist = Resist(shares[hero], hero, tuple(giver for giver in chosen if giver != hero))
        label = f"Resist {len(chosen)} · {percent(affinity.chance_to_negate(len(chosen)))}"
        last_row = [move(label, match, resist, Style.PRIMARY), button("Start again", link("pool", match.id, hero))]
    choices = givers if len(chosen) < affinity.CERTAIN else []
    turn_to = partial(link, "pool", match.id, hero, chosen)
    return panel(match, TITLE, "\n".join(lines), choices, to_button, page=page, turn_to=turn_to, last_row=last_row)
