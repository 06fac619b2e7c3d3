from bot.rules.core.ruling import RuleSet
from bot.rules.faith.attempts import Attempt, CaughtUp, Tested
from bot.rules.faith.eligibility import open_effects
from bot.rules.faith.martyrdom import Martyred, SaintFell
from bot.rules.faith.pool import FOLLOW_THE_ARMY

FAITH = RuleSet(
    actions=(Attempt,),
    events=(Tested, CaughtUp, Martyred, SaintFell),
    answers=FOLLOW_THE_ARMY,
    open_effects=open_effects,
)
