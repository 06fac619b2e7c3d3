"""Help for a newcomer: the first taps of each game, over the buttons to make them with."""

from discord import app_commands

from bot.chat.controls import controls
from bot.chat.game.commands import JoinGame, StartGame
from bot.chat.game.ending import ConfirmEnd
from bot.chat.help.rules import ShowRules
from bot.chat.transport.context import Context
from bot.chat.transport.dispatch import slash
from bot.chat.transport.reply import Reply, Rows, Style
from bot.chat.transport.taps import button, game_button

_STEPS = """\
**A first Test of Faith**
1. **Muster**, then **Sisters of Battle**.
2. **Act**, a unit, then an Act.

**A first opposed roll**
1. **Muster** the **Eldritch Host**, then **Muster** the **Empire Fleet** against it.
2. **Cast**, Dread, the Empire Barge.
3. Tap an amount of Faith to resist.

**A first attack:** with two armies on the table, tap **Attack**, a unit, then its target.

You keep both sides until a friend taps **Join the game**. **Undo** takes a move back. \
To try the other rule set, muster its armies in this game, or end it and start another.

**Dice** need no game: /roll `2d6`, `20d6 4+` or `20 3+ 4+ 5+`. /odds takes the same.

**Later:** /army add for your own list, /log show, /campaign start, /privacy policy."""


@app_commands.command(name="help")
@slash
async def help_(context: Context) -> Reply:
    """From nothing to a first Test of Faith or opposed roll, in a few taps."""
    match = await context.game_in_play()
    rules = button("Rules", ShowRules())
    rows: Rows
    if match is None:
        opening = "Tap **Start a game**, then try one of these."
        rows = [[button("Start a game", StartGame(), Style.GOOD), rules]]
    elif not context.takes_part(match):
        opening = "A game is being played here. Tap **Join the game** to ask for a seat, then try one of these."
        rows = [[game_button("Join the game", match, JoinGame(), Style.GOOD), rules]]
    else:
        opening = "You are in a game here, so skip the steps that are done."
        ending = [button("End game…", ConfirmEnd(match.id)), rules]
        rows = [*controls(context.features, match, spare=1), ending]
    return Reply("Faithkeeper", f"{opening}\n\n{_STEPS}", rows)
