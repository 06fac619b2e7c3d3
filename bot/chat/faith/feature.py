from bot.chat.faith import commands
from bot.chat.faith.panels import ChooseAct, ChooseSize, ChooseTester
from bot.chat.transport.feature import Additions, Feature
from bot.chat.transport.reply import Button, Style
from bot.chat.transport.taps import shared_button
from bot.phrasing import listed
from bot.referee import Match, Outcome
from bot.reports.markdown import plain
from bot.rules.core.phases import PhaseBegan
from bot.rules.faith.acts import ACTS
from bot.rules.faith.eligibility import open_acts


def _controls(match: Match) -> list[Button]:
    return shared_button("Act", match, ChooseTester(), Style.PRIMARY)


def _additions(outcome: Outcome) -> Additions:
    """A new phase says which Acts it opens."""
    entry, match, _ = outcome
    table, lines = match.game.table, []
    if entry.find(PhaseBegan) and isinstance(entry.lead[0], PhaseBegan):
        for side in table.sides_with_pools:
            if names := [ACTS[act].name for act in open_acts(table, side)]:
                lines.append(f"{plain(match.write.side(side))} can attempt {listed(names, 'or')}.")
    return Additions(lines)


FAITH = Feature(
    commands=[commands.act], taps=[ChooseTester, ChooseAct, ChooseSize], controls=_controls, additions=_additions
)
