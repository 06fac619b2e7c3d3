"""Naming a campaign in a command's option."""

from collections import Counter
from collections.abc import Sequence

from discord.utils import snowflake_time

from bot.chat.options import Suggestions, suggesting
from bot.chat.transport.context import Context
from bot.names import find, name_key
from bot.phrasing import clip
from bot.refusal import Refusal
from bot.storage import campaigns
from bot.storage.campaigns import Campaign


def _with_labels(choices: Sequence[Campaign]) -> list[tuple[str, Campaign]]:
    """By name, and where two share one, by when they were started too."""
    uses = Counter(name_key(campaign.name) for campaign in choices)

    def label(campaign: Campaign) -> str:
        if uses[name_key(campaign.name)] == 1 or campaign.id == campaigns.UNNAMED:
            return campaign.name
        return f"{clip(campaign.name, 75)} ({snowflake_time(campaign.id):%Y-%m-%d %H:%M:%S})"

    return [(label(campaign), campaign) for campaign in choices]


def as_suggestions(choices: Sequence[Campaign]) -> Suggestions:
    return [(label, f"#{campaign.id}") for label, campaign in _with_labels(choices)]


def choose(typed: str, choices: Sequence[Campaign], what: str) -> Campaign:
    for campaign in choices:
        if typed == f"#{campaign.id}":
            return campaign
    return find(typed, _with_labels(choices), what)


@suggesting
async def campaigns_here(context: Context) -> Suggestions:
    context.check_may_read()
    return as_suggestions(await context.storage.read(campaigns.of_channel, context.place.home))


async def campaign_named(context: Context, typed: str | None) -> Campaign:
    """This channel's current campaign, or one that it was in before. No other can be read from here."""
    context.check_may_read()
    choices = await context.storage.read(campaigns.of_channel, context.place.home)
    return choices[0] if typed is None else choose(typed, choices, "campaign of this channel")


async def campaign_by_id(context: Context, campaign_id: int | None) -> Campaign:
    """The same, for a button."""
    context.check_may_read()
    for campaign in await context.storage.read(campaigns.of_channel, context.place.home):
        if campaign_id in (None, campaign.id):
            return campaign
    raise Refusal("This channel is not in that campaign any more. See /campaign standings.")
