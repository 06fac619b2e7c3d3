"""Reading a campaign, and a player's record."""

import discord
from discord import app_commands

from bot.chat.campaigns.honours import ShowHonours
from bot.chat.campaigns.naming import campaign_by_id, campaign_named, campaigns_here
from bot.chat.campaigns.organising import scoring
from bot.chat.downloads import prepare_download
from bot.chat.options import Name, labelled
from bot.chat.panels import listing
from bot.chat.transport.context import Context
from bot.chat.transport.dispatch import slash
from bot.chat.transport.reply import Audience, Reply
from bot.chat.transport.taps import Tap, button
from bot.phrasing import counted
from bot.reports import documents
from bot.reports.fairness import verdict
from bot.reports.markdown import bold
from bot.storage import campaigns


class ShowStandings(Tap):
    page: int = 0
    campaign: int | None = None

    verb = "standings"

    async def answer(self, context: Context) -> Reply:
        context.check_rate()
        campaign = await campaign_by_id(context, self.campaign)
        lines = [
            f"`{player.rank}` {bold(player.name)} · {counted(player.points, 'point')}\n"
            f"{_record(player.won, player.drawn, player.lost)}"
            for player in await context.storage.read(campaigns.standings, campaign)
        ]
        reply = listing(self, "🏆 Standings", lines or ["No game between two players has ended with a result yet."])
        reply.byline, reply.footer = campaign.name, scoring(campaign)
        if lines:
            reply.rows = [*reply.rows, [button("Roll of honour", ShowHonours(campaign.id))]]
        return reply


def _record(won: int, drawn: int, lost: int) -> str:
    return f"{won + drawn + lost} played: {won} won, {drawn} drawn, {lost} lost"


@app_commands.command()
@app_commands.autocomplete(campaign=campaigns_here)
@slash
async def standings(context: Context, campaign: Name | None = None) -> Reply:
    """Each player's rank, points and record.

    Args:
        campaign: An earlier campaign of this channel. The current one by default
    """
    chosen = await campaign_named(context, campaign)
    reply = await ShowStandings(campaign=chosen.id).answer(context)
    reply.audience = Audience.PUBLIC
    return reply


@app_commands.command()
@app_commands.rename(kind="format")
@app_commands.choices(kind=labelled({"markdown": "Markdown", "html": "HTML"}))
@app_commands.autocomplete(campaign=campaigns_here)
@slash
async def chronicle(context: Context, campaign: Name | None = None, kind: str = "markdown") -> Reply:
    """Download the whole story: the standings, a report of each finished game, and the roll of honour.

    Args:
        campaign: An earlier campaign of this channel. The current one by default
        kind: Markdown, or HTML for one page with charts
    """
    context.check_rate()
    chosen = await campaign_named(context, campaign)
    document = await prepare_download(context, documents.chronicle, chosen, kind)
    return Reply("📜 Chronicle", "Every finished game, in order.", byline=chosen.name, document=document)


@app_commands.command()
@slash
async def stats(context: Context, player: discord.User | None = None) -> Reply:
    """A player's record here, and a verdict on their dice.

    Args:
        player: Whose. Your own by default
    """
    context.check_may_read()
    context.check_rate()
    user = player or context.interaction.user
    outcomes, faces = await context.storage.read(campaigns.outcomes_and_dice, context.place.home, user.id)
    record = _record(outcomes.count("won"), outcomes.count("drawn"), outcomes.count("lost"))
    text = "\n".join([record, "", *verdict(faces)])
    footer = "Finished games in this channel and its public threads. Table dice are left out."
    return Reply("📊 Record", text, audience=Audience.PUBLIC, byline=user.display_name, footer=footer)
