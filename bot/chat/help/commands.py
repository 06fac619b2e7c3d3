"""Help for a newcomer, and the rules in our own words."""

from dataclasses import dataclass
from importlib.resources import files

from discord import app_commands

from bot.chat.controls import controls
from bot.chat.game.commands import StartGame
from bot.chat.options import Name, Suggestions, suggesting
from bot.chat.panels import in_groups, page_of
from bot.chat.transport.context import Context
from bot.chat.transport.dispatch import slash
from bot.chat.transport.feature import Feature
from bot.chat.transport.reply import Audience, Reply, Style, in_rows
from bot.chat.transport.taps import Tap, button
from bot.names import UnknownName, find, name_key

_sections = files("bot.rules").joinpath("rules.md").read_text("utf-8").split("\n## ")[1:]
TOPICS = {title: text.strip() for title, _, text in (section.partition("\n") for section in _sections)}

_HELP = """\
**A first Test of Faith**
1. Tap **Start a game**.
2. **Muster**, then **Sisters of Battle**.
3. **Act**, a unit, then an Act.

**A first opposed roll**
1. Tap **Start a game**.
2. **Muster** the **Eldritch Host**, then **Muster** the **Empire Fleet** against it.
3. **Cast**, Dread, the Empire Barge.
4. Tap an amount of Faith to resist.

You keep both sides until a friend taps **Join the game**. **Undo** takes anything back, \
and the phase moves on when an Act needs it to.

**Dice** need no game: /roll `2d6`, `20d6 4+` or `20 3+ 4+ 5+`. /odds takes the same.

**Later:** /army add for your own list, /attack, /log, /campaign, /privacy."""


@app_commands.command(name="help")
@slash
async def help_(context: Context) -> Reply:
    """From nothing to a first Test of Faith or opposed roll, in a few taps."""
    match = await context.playing()
    first = controls(context.features, match, spare=1) if match else [[button("Start a game", StartGame(), Style.GOOD)]]
    text = f"You are in a game here, so skip the steps that are done.\n\n{_HELP}" if match else _HELP
    return Reply("Faithkeeper", text, [*first, [button("Rules", ShowRules())]])


@suggesting
async def topics(context: Context) -> Suggestions:
    return [(topic, topic) for topic in TOPICS]


@app_commands.command()
@app_commands.autocomplete(topic=topics)
@slash
async def rules(context: Context, topic: Name | None = None) -> Reply:
    """The rules that the bot applies, and its rulings.

    Args:
        topic: An Act, martyrdom, opposed rolls, or any word in the rules
    """
    return await ShowRules(topic or "").answer(context)


@dataclass(frozen=True)
class ShowRules(Tap):
    topic: str = ""
    page: int = 0

    verb = "rules"

    async def answer(self, context: Context) -> Reply:
        if not self.topic:
            text = "Choose a topic. A **ruling** is the bot's own decision, where the books are silent or disagree."
            return self._choice(text, list(TOPICS))
        try:
            title = find(self.topic, ((title, title) for title in TOPICS), "topic")
        except UnknownName:
            if mentions := [title for title, text in TOPICS.items() if name_key(self.topic) in name_key(text)]:
                return self._choice("These topics mention it.", mentions)
            raise
        return Reply(f"📖 {title}", TOPICS[title], [[button("All topics", ShowRules())]], Audience.PANEL)

    def _choice(self, text: str, titles: list[str]) -> Reply:
        shown, turning = page_of(in_groups(titles), self)
        rows = in_rows([button(title, ShowRules(title)) for title in shown])
        return Reply("📖 Rules", text, [*rows, turning], Audience.PANEL)


HELP = Feature(commands=[rules, help_], taps=[ShowRules])
