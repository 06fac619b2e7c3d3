from bot.chat.faith import commands
from bot.chat.faith.panels import ChooseAct, ChooseSize, ChooseTester
from bot.chat.transport.feature import Additions, Feature
from bot.chat.transport.reply import Button, Style
from bot.chat.transport.taps import shared_button
from bot.match import Match
from bot.phrasing import listed
from bot.referee import Outcome
from bot.reports.markdown import plain
from bot.rules.core.attachments import Joined, Left
from bot.rules.core.phases import PhaseBegan
from bot.rules.faith.acts import ACTS
from bot.rules.faith.eligibility import faithless_squads, open_acts


def _menus(match: Match) -> list[Button]:
    return shared_button("Act", match, ChooseTester(), Style.PRIMARY)


def _additions(outcome: Outcome) -> Additions | None:
    """A new phase says which Acts it opens, and a character who moves says whose Acts that stops or allows."""
    entry, match, before = outcome
    table, lines = match.game.table, []
    if table.step != before.table.step and isinstance(entry.lead[0], PhaseBegan):
        for side in table.sides_with_pools:
            if names := [ACTS[act].name for act in open_acts(table, side)]:
                lines.append(f"{plain(match.write.side(side))} can attempt {listed(names, 'or')}.")
    if isinstance(entry.events[0], Joined | Left):
        were_faithless = faithless_squads(before.table)
        faithless = faithless_squads(table)
        lines += [f"⚠️ {plain(reason)}" for squad, reason in faithless.items() if squad not in were_faithless]
        freed = [table.pieces[squad].name for squad in were_faithless if squad not in faithless]
        lines += [f"{plain(name)} can attempt Acts now." for name in freed]
    return Additions(lines) if lines else None


FAITH = Feature(commands=[commands.act], taps=[ChooseTester, ChooseAct, ChooseSize], menus=_menus, additions=_additions)
