"""The two halves of an attack's panel: its shooting at each range, and its assault."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

from bot.chat.combat.act_offers import Offer, ShootingOffers, assault_offers
from bot.chat.combat.drafts import changed
from bot.chat.combat.last_questions import fight_button, fire_button
from bot.chat.combat.numbers import average_line, likely_result, outlook, total_of, volley_line
from bot.chat.status import coming
from bot.chat.transport.reply import Button, Style
from bot.match import Match
from bot.reports.markdown import plain
from bot.rules.combat.attacks import lacks_a_need, objections, step_for
from bot.rules.combat.averages import is_counted_later
from bot.rules.combat.changes import EVERY_ROW, Setting
from bot.rules.combat.figures import MissingFigures, check_can_be_hurt, check_can_fight, check_can_shoot, fights
from bot.rules.combat.forecast import Fighter
from bot.rules.combat.state import CombatState, Mode, Volley
from bot.rules.combat.volleys import ANY_RANGE, Matchup, blows, ranges, shots
from bot.rules.core.marks import State
from bot.rules.core.turns import PLAYER_TURN, player_turn_at
from bot.rules.faith.acts import Act
from bot.values import Value, copy_with


class Section(Value):
    name: str  # the first word of its buttons
    step: int  # when it would happen
    lines: Sequence[str] = ()
    buttons: Sequence[Button] = ()
    acts: Sequence[Offer] = ()  # those that are taken beforehand
    missing: MissingFigures | None = None


def sections(match: Match, matchup: Matchup) -> list[Section]:
    """Those that the unit has the weapons for, the sooner first."""
    found = []
    for name, mode, build in (("Fire", Mode.SHOOTING, _shooting), ("Fight", Mode.ASSAULT, _assault)):
        unit, target = matchup.attackers[0], matchup.targets[0]
        step = step_for(matchup.table, unit.side, mode, matchup.changes)
        try:
            section = build(match, replace(matchup, step=step), Section(name, step))
        except MissingFigures as missing:
            found.append(Section(name, step, missing=missing))
            continue
        if section.buttons:
            warnings = [f"⚠️ {plain(warning)}" for warning in objections(matchup.table, unit, target, mode, step)]
            found.append(copy_with(section, lines=[*section.lines, *warnings, *_moving_on(matchup, section)]))
    return sorted(found, key=lambda section: section.step)


def _moving_on(matchup: Matchup, section: Section) -> list[str]:
    if section.step == matchup.table.step:
        return []
    return [f"-# {section.name} moves the game on to {coming(matchup.table, matchup.attackers[0].side, section.step)}."]


def _later(matchup: Matchup) -> str:
    """A button that ends a player's turn says so itself."""
    table = matchup.table
    if player_turn_at(matchup.step) == player_turn_at(table.step):
        return ""
    return f" (in {coming(table, matchup.attackers[0].side, matchup.step)})"


def _shooting(match: Match, matchup: Matchup, section: Section) -> Section:
    check_can_shoot(matchup.attackers)
    if not any(not weapon.is_melee for piece in matchup.attackers for weapon in piece.profile.weapons or ()):
        return section
    check_can_be_hurt(matchup.targets)
    lines: list[str] = []
    buttons, acts = [], ShootingOffers(matchup)
    further: list[Volley] = []
    for within in ranges(matchup):
        volleys = shots(matchup, within)
        distance = "" if within == ANY_RANGE else f" within {within}″"
        unchanged = ", as above, with" if any(volley in further for volley in volleys) else ""
        lines.append(f"\n**Shooting{distance}**{unchanged}")
        lines += [volley_line(matchup, volley) for volley in volleys if volley not in further]
        total = ""
        if not all(map(is_counted_later, volleys)):
            lines.append(average_line(matchup, volleys))
            lines += [offer.line for offer in acts.for_volleys(volleys) if offer.line not in lines]
            total = f" · {total_of(matchup, volleys)}"
        label = f"Fire{distance}{total}{_later(matchup)}"
        buttons.append(fire_button(label, match, matchup, within, Style.PLAIN if _later(matchup) else Style.PRIMARY))
        further = volleys
    if matchup.attackers[0].is_marked(State.WEAPON_DESTROYED):
        lines.append("⚠️ One of its weapons is destroyed. Change leaves it out, and remembers.")
    return copy_with(section, lines=lines, buttons=buttons)


def _assault(match: Match, matchup: Matchup, section: Section) -> Section:
    if not fights(matchup.attackers[0]):
        return section
    check_can_fight([*matchup.attackers, *matchup.targets])
    charging, shown = _probably_charges(matchup), matchup
    lines = [f"\n**Assault, {_how(charging)}**"]
    if lacks_a_need(matchup):
        shown = changed(matchup, EVERY_ROW, Setting.HIT, 4)
        lines.append("It has no Weapon Skill, so Fight asks what hits it. If that is 4+:")
    own, enemy = Fighter(shown, charging), Fighter(matchup.reverse, charging=False)
    volleys, answering = own.volleys, enemy.volleys
    if not volleys:
        return section
    lines += [*(volley_line(matchup, volley) for volley in volleys), average_line(matchup, volleys)]
    if answering:
        lines.append(f"Striking back: {outlook(matchup.reverse, answering)}")
        lines += [volley_line(matchup.reverse, volley) for volley in answering]
    if answering and (result := likely_result(own, enemy)):
        lines.append(f"As the slain do not strike, **likely {result}**.")
    if _fought_at(matchup, matchup.step):
        lines.append("⚠️ These two have already fought in this phase.")
    acts = assault_offers(own, enemy)

    buttons = []
    for charges in (charging, not charging):
        struck = volleys if charges == charging else blows(matchup, charging=charges)
        total = "" if lacks_a_need(matchup) else f" · {total_of(matchup, struck)}"
        style = Style.PRIMARY if charges == charging and matchup.step == matchup.table.step else Style.PLAIN
        buttons.append(fight_button(f"Fight, {_how(charges)}{total}{_later(matchup)}", match, matchup, charges, style))
    beforehand = [offer for offer in acts if offer.act is not Act.GUIDANCE]
    # While the unit may still shoot, its assault's Acts should not push the Fire buttons off a phone.
    size = "" if matchup.step == matchup.table.step else "-# "
    return copy_with(section, lines=[*lines, *(size + offer.line for offer in acts)], buttons=buttons, acts=beforehand)


def _how(charging: bool) -> str:
    return "charging" if charging else "no charge"


def _probably_charges(matchup: Matchup) -> bool:
    """In its own turn, unless the two units fought in the turn before."""
    own_turn = matchup.table.active_at(matchup.step) == matchup.attackers[0].side
    return own_turn and not _fought_at(matchup, matchup.step - PLAYER_TURN)


def _fought_at(matchup: Matchup, step: int) -> bool:
    """Whether either unit's latest attack was an assault on the other, at that step."""
    latest = matchup.table.state(CombatState).last_attacks
    for unit, enemy in itertools.permutations((matchup.attackers[0].id, matchup.targets[0].id)):
        last = latest.get(unit)
        if last and (last.mode, last.target, last.step) == (Mode.ASSAULT, enemy, step):
            return True
    return False
