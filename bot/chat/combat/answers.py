"""The buttons that take a waiting attack on, with the Acts that could help at that stage."""

from collections.abc import Collection, Sequence

from bot.chat.combat.act_offers import Offer, assault_offers, offers
from bot.chat.combat.morale import morale_buttons
from bot.chat.combat.numbers import likely_result, two_places
from bot.chat.panels import panel
from bot.chat.status import coming, question
from bot.chat.transport.context import Context
from bot.chat.transport.reply import Audience, Button, Reply, Style
from bot.chat.transport.taps import GameTap, game_button, move_button
from bot.match import Match
from bot.phrasing import counted
from bot.refusal import Refusal
from bot.reports.markdown import bold
from bot.rules.combat.answers import CountBlast, RollOn, RollSaves, SetSavesAtOnce
from bot.rules.combat.averages import Averages
from bot.rules.combat.forecast import Fighter
from bot.rules.combat.progress import attack_in
from bot.rules.combat.saves import best_save, cover_is_better
from bot.rules.combat.stages import step_for_acts
from bot.rules.combat.state import Attack, CombatState, Mode, Wait
from bot.rules.combat.volleys import Matchup
from bot.rules.core.exchanges import Drop
from bot.rules.core.losses import casualty_order
from bot.rules.core.pieces import Piece
from bot.rules.core.profiles import MAX_MODELS
from bot.rules.core.table import SIDES, Exchange, Table
from bot.rules.faith.acts import Act, Gear
from bot.rules.faith.attempts import Attempt
from bot.rules.faith.eligibility import may_attempt
from bot.values import copy_with

_USUAL_COVER = (4, 5, 6)


def answers(match: Match, attack: Exchange) -> list[Button]:
    if not isinstance(attack, Attack) or attack.answering is None:
        return []
    table, side = match.game.table, attack.answering
    acts = [button for offer in act_offers(match, attack) for button in _act_buttons(match, attack, offer)]
    match attack.wait:
        case Wait.ACTS:
            return [move_button("Fight", match, RollOn(attack.id), Style.GOOD), *acts]
        case Wait.BLAST:
            most = attack.blasts[0].count * sum(piece.models for piece in attack.members(table, 1 - side))
            return [move_button(str(n), match, CountBlast(attack.id, n)) for n in range(min(most, MAX_MODELS) + 1)]
        case Wait.WOUNDS:
            hits = sum(each.count for each in attack.hits if each.volley.side == side)
            return [move_button(f"Roll {hits} to wound", match, RollOn(attack.id), Style.GOOD), *acts]
        case Wait.SAVES:
            options = game_button("Other saves…", match, ChooseSaves(attack.id))
            return [*_saves_buttons(match, attack, side, _USUAL_COVER), options, *acts]
    return morale_buttons(match, table.unit_of(attack.members(table, side)[0]))


def _saves_buttons(
    match: Match, attack: Attack, side: int, covers: Sequence[int], first: int | None = None
) -> list[Button]:
    """Roll saves, and each of those covers that would be somebody's best save."""
    table, owed = match.game.table, attack.wounds_on(side)
    victims: Sequence[Piece | None] = attack.members(table, side) or [None]
    in_the_open = {(best_save(table, attack.step, victim, each), each.volley) for victim in victims for each in owed}
    label = "Roll saves"
    if owed[0].volley.armour:
        label += " and damage"
    elif not any(save for save, _ in in_the_open):
        label += f" (none): take {counted(sum(wounds.count for wounds in owed), 'wound')}"
    buttons = [move_button(label, match, RollSaves(attack.id, None, first), Style.GOOD)]
    for cover in covers:
        if any(cover_is_better(cover, volley, save) for save, volley in in_the_open):
            buttons.append(move_button(f"In {cover}+ cover", match, RollSaves(attack.id, cover, first)))
    return buttons


def advice(match: Match, attack: Attack) -> list[str]:
    """What the side that is awaited should know before it answers, such as each Act that could help."""
    lines = [offer.line for offer in act_offers(match, attack)]
    if attack.mode is Mode.ASSAULT and attack.wait is Wait.SAVES:
        lines.append("-# Once you roll these saves, yours against any later blows are rolled with no tap.")
    fighters = _before_the_first_blow(match.game.table, attack) if lines else None
    if fighters and (result := likely_result(*fighters)):
        return [f"\nWith no Act, {bold(fighters[0].matchup.attackers[0].name)} can expect {result}.", *lines]
    return lines


def _before_the_first_blow(table: Table, attack: Attack) -> tuple[Fighter, Fighter] | None:
    """The defender and the attacker, while an assault waits for the defender's Acts."""
    attackers, defenders = attack.members(table, attack.side), attack.members(table, 1 - attack.side)
    if attack.wait is not Wait.ACTS or not (attackers and defenders):
        return None
    matchup = Matchup(table, attack.step, attackers, defenders, attack.changes)
    return Fighter(matchup.reverse, charging=False), Fighter(matchup, attack.charging)


def act_offers(match: Match, attack: Attack) -> Sequence[Offer]:
    table = match.game.table
    return match.remembered("act offers", (table, attack), lambda: _act_offers(table, attack))


def _act_offers(table: Table, attack: Attack) -> list[Offer]:
    side = attack.answering
    own = [] if side is None else attack.members(table, side)
    if side is None or not own or attack.wait in (Wait.BLAST, Wait.MORALE):
        return []
    if attack.wait is Wait.ACTS:
        fighters = _before_the_first_blow(table, attack)
        found = assault_offers(*fighters) if fighters else []
        return [offer for offer in found if offer.act is not Act.GUIDANCE]

    def average(then: Table) -> str:
        if attack.wait is Wait.SAVES:
            return two_places(Averages(then, attack.step, attack.members(then, side)).of_wounds(attack.wounds_on(side)))
        hits = [each for each in attack.hits if each.volley.side == side]
        return two_places(Averages(then, attack.step, attack.members(then, 1 - side)).of_hits(hits))

    def gives(then: Table, act: Act) -> str | None:
        before, after = average(table), average(then)
        if after != before:
            return f"average {before} → {after} unsaved wounds"
        # The attack waits for this test, and the target may have a save that the bot does not know.
        return "no change on average" if attack.wait is Wait.WOUNDS and act is Act.GUIDANCE else None

    return offers(table, step_for_acts(attack), own[0], gives)


def _act_buttons(match: Match, attack: Attack, offer: Offer) -> list[Button]:
    table = match.game.table
    step, later = step_for_acts(attack), ""
    attempt = Attempt(offer.who.piece.id, offer.act, using=offer.using, during=attack.id)
    if step > table.step:
        attempt, later = copy_with(attempt, move_to=step), f" (in {coming(table, offer.who.piece.side, step)})"
    elif step < table.step:
        attempt = copy_with(attempt, earlier_step=step)
    buttons = [move_button(offer.label + later, match, attempt, Style.PRIMARY)]
    if offer.using is None and may_attempt(copy_with(table, step=step), offer.who, offer.act, Gear.SIMULACRUM):
        label = f"{copy_with(offer, using=Gear.SIMULACRUM).label} with Simulacrum{later}"
        buttons.append(move_button(label, match, copy_with(attempt, using=Gear.SIMULACRUM)))
    return buttons


def _saves_at_once_button(match: Match, side: int, sides: Sequence[int]) -> Button:
    """For someone who acts for those `sides`."""
    whose = "my" if len(sides) == 1 else f"{match.write.side(side)}'s"
    if side in match.game.table.state(CombatState).saves_at_once:
        return move_button(f"From now on, wait for {whose} saves", match, SetSavesAtOnce(side, on=False))
    return move_button(f"From now on, roll {whose} saves at once", match, SetSavesAtOnce(side, on=True))


class ChooseSaves(GameTap):
    """Every cover save, and who takes the first wounds."""

    attack: int
    first: int | None = None
    page: int = 0

    verb = "saves-with"

    def useful_to(self, match: Match) -> Collection[int]:
        awaited = [each.awaited for each in match.game.table.waiting if each.id == self.attack]
        return [side for side in SIDES if side in awaited]

    async def answer(self, context: Context, match: Match) -> Reply:
        table, sides = match.game.table, context.sides(match)
        attack = attack_in(table, self.attack)
        side = attack.answering
        if attack.wait is not Wait.SAVES or side is None or side not in sides:
            raise Refusal("That attack is not waiting for your saves.")
        order = casualty_order(attack.members(table, side), self.first)
        buttons = _saves_buttons(match, attack, side, range(2, 7), self.first)
        buttons += [game_button(f"{piece.name} first", match, ChooseSaves(attack.id, piece.id)) for piece in order[1:]]
        text = question(match, attack)
        if len(order) > 1:
            text += f"\nThe wounds fall in this order: {match.write.plain(', '.join(piece.name for piece in order))}."
        last_row = [
            _saves_at_once_button(match, side, sides),
            move_button("Ask to drop the attack", match, Drop(attack.id)),
        ]
        return panel(self, match, "🛡️ Saves", text, buttons, lambda button: button, last_row)


class ChooseSavesAtOnce(GameTap):
    verb = "by-post"

    async def answer(self, context: Context, match: Match) -> Reply:
        text = (
            "In a game by post, the bot can roll your saves as soon as you are attacked, so that the other side need "
            "not wait. They get no cover, the rank and file are hurt first, and you can move a loss afterwards."
        )
        sides = context.sides(match)
        rows = [[_saves_at_once_button(match, side, sides)] for side in sides]
        return Reply("🛡️ Saves", text, rows, Audience.PANEL)
