from bot.chat.combat import afterwards, answers, attack_panel, choosing, commands, last_questions, morale
from bot.chat.transport.feature import Additions, Feature
from bot.chat.transport.reply import Button, Reply, Style
from bot.chat.transport.taps import game_button, shared_button
from bot.match import Match
from bot.referee import Outcome
from bot.refusal import Refusal
from bot.rules.combat.figures import MissingFigures
from bot.rules.combat.state import Attack
from bot.rules.core.table import SIDES


def _armies_face_each_other(match: Match) -> bool:
    return not match.game.result and len(match.game.table.in_play.mustered) == len(SIDES)


def _menus(match: Match) -> list[Button]:
    if not _armies_face_each_other(match):
        return []
    return shared_button("Attack", match, choosing.ChooseAttacker(), Style.PRIMARY)


def _board_controls(match: Match) -> list[Button]:
    if not _armies_face_each_other(match):
        return []
    return [
        game_button("Morale", match, morale.ChooseChecker()),
        game_button("Saves by post…", match, answers.ChooseSavesAtOnce()),
    ]


def _additions(outcome: Outcome) -> Additions | None:
    entry, match, _ = outcome
    table = match.game.table
    attack = table.exchange_with(entry.number)
    if not isinstance(attack, Attack):
        return None
    advice = answers.advice(match, attack) if attack.waits(table) else []
    return Additions(advice, afterwards.second_thoughts(match, attack))


def _way_forward(match: Match, refusal: Refusal) -> Reply | None:
    return attack_panel.GiveFigures.about(refusal).ask(match) if isinstance(refusal, MissingFigures) else None


COMBAT = Feature(
    commands=[commands.attack],
    taps=[
        choosing.ChooseAttacker, choosing.ChooseTarget,
        attack_panel.ShowAttack, attack_panel.ActFirst, attack_panel.GiveFigures,
        attack_panel.ChooseRow, attack_panel.ChooseSetting, attack_panel.ChooseValue,
        last_questions.CountTemplate, last_questions.PickNeed, answers.ChooseSaves, answers.ChooseSavesAtOnce,
        morale.ChooseChecker, morale.ChooseCheck, afterwards.ChooseLossToMove, afterwards.ChooseDamage,
    ],
    menus=_menus,
    board_controls=_board_controls,
    answers=answers.answers,
    additions=_additions,
    way_forward=_way_forward,
)  # fmt: skip
