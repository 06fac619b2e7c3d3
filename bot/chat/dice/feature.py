from bot.chat.dice import macros, rolloffs, rolls
from bot.chat.transport.feature import Feature
from bot.chat.transport.taps import game_button

DICE = Feature(
    commands=[rolls.roll, rolls.r, rolls.odds, rolloffs.rolloff, macros.group],
    taps=[
        rolls.Again,
        rolls.ChooseDice,
        rolls.RollNamed,
        macros.ListMacros,
        rolloffs.EnterRollOff,
        rolloffs.CloseRollOff,
    ],
    controls=lambda match: [] if match.game.result else [game_button("Dice", match, rolls.ChooseDice())],
)
