"""The buttons under every public result, so that the newest message is always enough."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from bot.chat.transport.button_ids import link, move
from bot.chat.transport.reply import MAX_ROWS, ROW, Button, Rows, Style, button, in_rows
from bot.dice.chance import percent
from bot.phrasing import counted
from bot.referee import Match
from bot.rules import actions as do
from bot.rules import acts, affinity
from bot.rules.attacks import spirit_save
from bot.rules.events import Attack
from bot.rules.five_acts import ACTS, Act
from bot.rules.phases import steps_that_fit
from bot.rules.state import SIDES, Contest, Piece, Table
from bot.rules.turns import phase_at, player_turn_at


def controls(match: Match, *extra: Button, spare: int = 0) -> Rows:
    """Whatever waits for an answer, then any extras, then the standing controls. It leaves `spare` rows free."""
    if match.game.result:
        return [[_opens("Board", "board", match.id), _opens("Log", "log", match.id)]]
    table, standing = match.game.table, _standing(match)
    waiting = in_rows(answers(match, table.contest)) if table.contest else []
    for attack in filter(None, table.attacks):
        waiting += in_rows(_next_stage(match, attack))
    rows, room = waiting + in_rows(extra), MAX_ROWS - spare - len(standing)
    if len(waiting) > room and table.contest:
        rows[room - 1] = [button("More answers…", link("answers", match.id))]
    return rows[:room] + standing


@lru_cache(maxsize=2048)
def _opens(label: str, verb: str, game: int, style: Style = Style.PLAIN) -> Button:
    return button(label, link(verb, game), style)


def _standing(match: Match) -> list[Sequence[Button]]:
    table = match.game.table
    mustered, devout, powers, actions = table.in_play
    buttons = []
    if len(mustered) < len(SIDES) and not table.begun:
        buttons.append(_opens("Muster", "muster", match.id, Style.GOOD))
    if devout:
        buttons.append(_opens("Act", "acts", match.id, Style.PRIMARY))
    if (powers or actions) and not table.contest:
        buttons.append(_opens("Cast" if powers else "Invoke", "powers", match.id, Style.PRIMARY))
    if mustered:
        buttons.append(_opens("Losses", "losses", match.id))
    always = [] if table.contest else [move("Next phase", match, do.ChangePhase())]
    if match.game.past:
        always.append(move("Undo", match, do.Undo()))
    always.append(_opens("Board", "board", match.id))
    return [buttons + always] if len(buttons + always) <= ROW else [buttons, always]


def answers(match: Match, contest: Contest) -> list[Button]:
    table = match.game.table
    if contest.hero is not None:
        needed = contest.destiny_needed
        spend = move(f"Spend {needed} Destiny", match, do.SpendDestiny(needed), Style.PRIMARY)
        return [spend, move("Concede", match, do.SpendDestiny(0))]
    heroes = affinity.resisters(table, table.pieces[contest.target])
    resists = [
        move(
            _resist_label(hero, faith, named=hero.id != contest.target), match, do.Resist(faith, hero.id), Style.PRIMARY
        )
        for hero in heroes
        for faith in range(1, min(hero.faith, affinity.CERTAIN) + 1)
    ]
    poolers = [hero for hero in heroes if affinity.donors(table, hero)]
    pool = [button("Pool Faith…", link("pool", match.id, hero.id)) for hero in poolers[:1]]
    others = [*pool, move("Decline", match, do.Resist(0))]
    return resists + others if len(resists) < 10 else others + resists  # Decline is never behind "More"


def _resist_label(hero: Piece, faith: int, *, named: bool) -> str:
    return f"{f'{hero.name}:' if named else 'Resist'} {faith} · {percent(affinity.chance_to_negate(faith))}"


def _next_stage(match: Match, attack: Attack) -> list[Button]:
    table = match.game.table
    if attack.wounds is None:
        wound = move(f"Roll {attack.hits} to wound", match, do.RollToWound(attack.side), Style.GOOD)
        return [wound, *_guidance(match, attack)]
    saves, spirit = do.RollSaves(attack.side), spirit_save(table, attack)
    if spirit or not attack.sixes:
        invulnerable = f" ({spirit}+ invulnerable)" if spirit else ""
        return [move(f"Roll {counted(attack.wounds, 'save')}{invulnerable}", match, saves, Style.GOOD)]
    special = [move(f"{need}+ against 6s", match, do.RollSaves(attack.side, need)) for need in range(2, 7)]
    return [move("Roll saves, none against 6s", match, saves, Style.GOOD), *special]


def _guidance(match: Match, attack: Attack) -> list[Button]:
    table, piece = match.game.table, match.game.table.pieces[attack.unit.id]
    if not piece.on_table:
        return []
    who = acts.supplicant(table.unit_of(piece), piece)
    using = acts.last_resort(table, attack.side)
    if not who.can_use(using):
        return []
    label = f"{ACTS[Act.GUIDANCE].name} · {'Litanies' if using else percent(who.chance(Act.GUIDANCE))}"
    attempt = do.Attempt(piece.id, Act.GUIDANCE, using=using)
    if not acts.objections(table, who, Act.GUIDANCE, using):
        return [move(label, match, attempt, Style.PRIMARY)]
    if acts.fits_phase(table, attack.side, Act.GUIDANCE):
        return []
    return [
        move(f"{label} (in {coming(table, attack.side, step)})", match, replace(attempt, move_to=step))
        for step in steps_that_fit(table, lambda later: acts.objections(later, who, Act.GUIDANCE, using))
    ]


def coming(table: Table, side: int, step: int) -> str:
    """A phase ahead, as that side would say it."""
    phase = phase_at(step).title()
    if player_turn_at(step) == player_turn_at(table.step):
        return phase
    whose = "your" if table.active_at(step) == side else "their"
    return f"{whose} {'next ' if table.active_at(step) == table.active else ''}{phase}"
