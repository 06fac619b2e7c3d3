"""Every feature. Their order is that of their buttons under a result."""

from bot.chat.affinity.feature import AFFINITY
from bot.chat.armies.feature import ARMIES
from bot.chat.campaigns.feature import CAMPAIGNS
from bot.chat.combat.feature import COMBAT
from bot.chat.consent import CONSENT
from bot.chat.controls import CONTROLS
from bot.chat.dice.feature import DICE
from bot.chat.faith.feature import FAITH
from bot.chat.game.feature import GAME
from bot.chat.help.feature import HELP
from bot.chat.log.commands import LOG
from bot.chat.privacy.commands import PRIVACY
from bot.chat.restoring import RESTORING
from bot.chat.units.feature import UNITS

FEATURES = (
    ARMIES,
    COMBAT,
    FAITH,
    AFFINITY,
    UNITS,
    DICE,
    GAME,
    LOG,
    CAMPAIGNS,
    HELP,
    PRIVACY,
    CONSENT,
    CONTROLS,
    RESTORING,
)

COMMANDS = [command for feature in FEATURES for command in feature.commands]
