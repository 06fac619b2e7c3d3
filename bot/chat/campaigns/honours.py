"""The roll of honour, as a message. The chronicle has all of it."""

from cachetools import LRUCache
from discord import app_commands

from bot.chat.campaigns.naming import campaign_by_id, campaign_named, campaigns_here
from bot.chat.options import Name
from bot.chat.panels import listing
from bot.chat.transport.context import Context
from bot.chat.transport.dispatch import slash
from bot.chat.transport.reply import Audience, Reply
from bot.chat.transport.taps import Tap
from bot.reports import documents
from bot.reports.honours import RollOfHonour
from bot.reports.markdown import bold, plain
from bot.storage import campaigns
from bot.storage import honours as stored_honours
from bot.storage.campaigns import Campaign
from bot.storage.database import Storage
from bot.storage.honours import StoredArmies

_UNITS_EACH = 5

# Each one's latest roll, and the armies that are in it.
_lately_shown: LRUCache[Campaign, tuple[RollOfHonour, StoredArmies]] = LRUCache(4)


async def _roll_of_honour(storage: Storage, campaign: Campaign) -> RollOfHonour:
    """A game's records are stored with its recap. Any that lack them are read from their logs, once."""
    game_ids = await storage.read(campaigns.finished, campaign)
    if unrecorded := await storage.read(stored_honours.unrecorded, game_ids):
        await storage.write(stored_honours.store, await storage.read_in_worker(documents.records_of_games, unrecorded))
    return _added_up(campaign, await storage.read(stored_honours.in_games, game_ids))


def _added_up(campaign: Campaign, armies: StoredArmies) -> RollOfHonour:
    """Adding up takes longer than reading, and usually the earlier games are as they were the last time."""
    roll, counted = _lately_shown.pop(campaign, (RollOfHonour(), ()))
    if armies[: len(counted)] != counted:
        roll, counted = RollOfHonour(), ()
    for person, units in stored_honours.decoded(armies[len(counted) :]):
        roll.add_army(person, units)
    _lately_shown[campaign] = roll, armies
    return roll


class ShowHonours(Tap):
    campaign: int
    page: int = 0

    verb = "honours"

    async def answer(self, context: Context) -> Reply:
        context.check_rate()
        campaign = await campaign_by_id(context, self.campaign)
        players = [
            "\n".join([bold(player.name), *(f"- {plain(u.name)}: {u}" for u in player.units[:_UNITS_EACH]), ""])
            for player in (await _roll_of_honour(context.storage, campaign)).players
        ]
        reply = listing(self, "🎖️ Roll of honour", players or ["No army has yet fought in a game that counts."])
        reply.byline = campaign.name
        if players:
            reply.footer = f"Each player's first {_UNITS_EACH} units. /campaign chronicle has them all."
        return reply


@app_commands.command()
@app_commands.autocomplete(campaign=campaigns_here)
@slash
async def honours(context: Context, campaign: Name | None = None) -> Reply:
    """The roll of honour: the battles, Acts, kills and martyrdoms of each player's units.

    Args:
        campaign: An earlier campaign of this channel. The current one by default
    """
    chosen = await campaign_named(context, campaign)
    reply = await ShowHonours(chosen.id).answer(context)
    reply.audience = Audience.PUBLIC
    return reply
