from bot.rules.affinity.opposed_rolls import DestinySpent, Resist, Resisted, SpendDestiny
from bot.rules.affinity.outcomes import Settled, TookEffect
from bot.rules.affinity.powers import Cast, Invoke, Invoked, PowerCast
from bot.rules.core.ruling import RuleSet

AFFINITY = RuleSet(
    actions=(Cast, Invoke, Resist, SpendDestiny),
    events=(PowerCast, Invoked, Resisted, DestinySpent, Settled, TookEffect),
)
