from bot.chat.help.guide import help_
from bot.chat.help.rules import ShowRules, rules
from bot.chat.transport.feature import Feature

HELP = Feature(commands=[rules, help_], taps=[ShowRules])
