"""The rules in our own words, a topic at a time."""

from discord import app_commands

from bot.chat.help.topics import TOPICS, mentioning, named
from bot.chat.options import Name, Suggestions, suggesting
from bot.chat.panels import in_groups, page_of
from bot.chat.transport.context import Context
from bot.chat.transport.dispatch import slash
from bot.chat.transport.reply import ROW, Audience, Reply, in_rows
from bot.chat.transport.taps import Tap, button

_TITLE = "📖 Rules"


@suggesting
async def _titles(context: Context) -> Suggestions:
    return [(title, title) for title in TOPICS]


@app_commands.command()
@app_commands.autocomplete(topic=_titles)
@slash
async def rules(context: Context, topic: Name | None = None) -> Reply:
    """The rules that the bot applies, and its rulings.

    Args:
        topic: An Act, a rule's number, or any words, such as flee or reroll
    """
    if topic is None:
        return await ShowRules().answer(context)
    if title := named(topic):
        return await ShowRules(title).answer(context)
    match mentioning(topic):
        case []:
            return _all_topics("There is no topic with those words. These are all of them.", ShowRules())
        case [title]:
            return await ShowRules(title).answer(context)
        case titles:
            best = [button(title, ShowRules(title)) for title in titles[: 2 * ROW]]
            rows = [*in_rows(best), [button("All topics", ShowRules())]]
            return Reply(_TITLE, "These topics speak of it, the likeliest first.", rows, Audience.PANEL)


class ShowRules(Tap):
    topic: str = ""
    page: int = 0

    verb = "rules"

    async def answer(self, context: Context) -> Reply:
        if self.topic in TOPICS:
            return Reply(f"📖 {self.topic}", TOPICS[self.topic], [[button("All topics", ShowRules())]], Audience.PANEL)
        text = "Choose a topic. A **ruling** is the bot's own decision, where the books are silent or disagree."
        return _all_topics(text, self)


def _all_topics(text: str, tap: ShowRules) -> Reply:
    shown, turning = page_of(in_groups(list(TOPICS)), tap)
    rows = in_rows([button(title, ShowRules(title)) for title in shown])
    return Reply(_TITLE, text, [*rows, turning], Audience.PANEL)
