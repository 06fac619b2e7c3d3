from bot.chat.campaigns import channels, commands, honours, organising
from bot.chat.transport.feature import Feature, group_of

_GROUP = group_of(
    "campaign",
    "Many games, in one channel or several",
    organising.start,
    organising.edit,
    channels.include,
    channels.exclude,
    commands.standings,
    honours.honours,
    commands.chronicle,
)

CAMPAIGNS = Feature(
    commands=[_GROUP, commands.stats],
    taps=[
        organising.RestoreCampaign,
        channels.IncludeChannel,
        channels.ChooseChannel,
        channels.ExcludeChannel,
        commands.ShowStandings,
        honours.ShowHonours,
    ],
)
