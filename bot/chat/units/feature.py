from bot.chat.transport.feature import Additions, Feature
from bot.chat.transport.reply import Button
from bot.chat.transport.taps import game_button, shared_button
from bot.chat.units import commands
from bot.chat.units.characters import ChooseCharacter, ChooseReturn, ChooseUnitToJoin
from bot.chat.units.losses import ChooseLoser, ChooseLosses
from bot.chat.units.marks import ChooseMark, ChooseMarked
from bot.match import Match
from bot.referee import Outcome
from bot.reports.markdown import plain
from bot.rules.core.attachments import Joined, Left


def _menus(match: Match) -> list[Button]:
    return shared_button("Losses", match, ChooseLoser())


def _additions(outcome: Outcome) -> Additions | None:
    """A character who moves changes the size on which a squad tests."""
    entry, match, before = outcome
    if not isinstance(entry.events[0], Joined | Left):
        return None
    old_sizes = {unit.head.id: unit.size for unit in before.table.units()}
    return Additions(
        [
            f"{plain(unit.head.name)}: size {old_sizes[unit.head.id]} → **{unit.size}**."
            for unit in match.game.table.units()
            if unit.head.is_squad and unit.size != old_sizes[unit.head.id]
        ]
    )


def _board_controls(match: Match) -> list[Button]:
    if match.game.result or not match.game.table.pieces:
        return []
    taps = {"Characters": ChooseCharacter(), "Marks": ChooseMarked(), "Return": ChooseReturn()}
    return [game_button(label, match, tap) for label, tap in taps.items()]


UNITS = Feature(
    commands=[commands.group, commands.adjust, commands.casualty, commands.destroyed, commands.fled],
    taps=[ChooseLoser, ChooseLosses, ChooseCharacter, ChooseUnitToJoin, ChooseReturn, ChooseMarked, ChooseMark],
    menus=_menus,
    board_controls=_board_controls,
    additions=_additions,
)
