from bot.chat.dice import commands, macros, panel, rolloffs, rolls, sealed
from bot.chat.transport.feature import Feature
from bot.chat.transport.taps import game_button

DICE = Feature(
    commands=[commands.roll, commands.r, commands.odds, rolloffs.rolloff, macros.group],
    taps=[
        rolls.Again,
        panel.ChooseDice,
        rolls.RollNamed,
        macros.ListMacros,
        rolloffs.EnterRollOff,
        rolloffs.CloseRollOff,
        sealed.Look,
        sealed.Reveal,
    ],
    menus=lambda match: [] if match.game.result else [game_button("Dice", match, panel.ChooseDice())],
)
