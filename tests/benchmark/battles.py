"""The armies of the benchmark, and a script that plays them with attacks from the panel."""

import re
import string

from bot.chat.transport.button_ids import PATTERN
from tests.process import tables
from tests.process.payloads import Upload

_SUPPORT = """\
8 Seraphim "{0} Wings", 2 twin hand flamers, veteran with eviscerator
6 Retributors "{0} Guns", 2 heavy bolters, 2 multi-meltas, veteran
12 {0} Reavers, like Chaos Marine, plasma gun, flamer, missile launcher
{0} Tank, like Leman Russ
{0} Walker, like Dreadnought
{0} Lord, character, stats 5 5 4 4 3 5 3 10 3+, power weapon, affinity 9, power Blast 1 dice 2d6
5 Celestians "{0} Guard", 2 meltaguns, veteran
"""
# A squad at the limits of models and of kinds of weapon.
HORDE = (
    '199 Battle Sisters "{0} Horde", 20 storm bolters, 20 flamers, 20 meltaguns, 20 heavy bolters, 20 multi-meltas, '
    "20 plasma guns, 10 heavy flamers, 10 lascannons, 10 power weapons, 10 eviscerators, veteran, simulacrum, priest"
)


def army(name, pieces=20):
    """Infantry, vehicles and powers. The first twenty pieces are called Red Agna, Red Tank and so on, after `name`."""
    names = [name, *(f"{name}{letter}" for letter in "abcdefghi")][: pieces // 20]
    return "".join(tables.army(each) + _SUPPORT.format(each) for each in names)


def new_army(pieces, number):
    """A list with no line that the bot has read before, for each number."""
    return army("G" + "".join(string.ascii_lowercase[int(digit)] for digit in str(number)), pieces)


def upload(text):
    return Upload("army.txt", text.encode())


def verb_of(custom_id):
    return PATTERN.fullmatch(custom_id)["verb"]


def buttons(message, verb=None):
    """The ids of a message's buttons, or of those with that verb."""
    ids = [part["custom_id"] for part in message.parts if part.get("type") == 2]
    return [custom_id for custom_id in ids if verb in (None, verb_of(custom_id))]


def press(person, verb, message):
    assert buttons(message, verb), f"no [{verb}] on {message!r}"
    return person.press(buttons(message, verb)[0], message)


class Battle(tables.Table):
    entries = 0
    attacking = False

    def opening(self, pieces=tables.DETACHMENT):
        yield self.alice.slash("game start", opponent=self.bob.id, table_dice=True)
        for player, name in zip(self.players, tables.SIDE_NAMES, strict=True):
            text = tables.army(name) if pieces == tables.DETACHMENT else army(name, pieces)
            yield player.slash("army add", list=text.strip().replace("\n", "; "))

    def _attack(self, attacker, unit, defender, target):
        self.attacking = True
        yield attacker.slash("attack", unit=unit, target=target)
        yield press(attacker, "fire", self.latest)
        for player, verb in ((attacker, "roll-on"), (defender, "saves"), (defender, "morale")):
            if buttons(self.latest, verb):
                yield press(player, verb, self.latest)
        self.attacking = False
        if lost := re.search(r"lost (\d+) model", self.latest.text):  # so that the armies last
            yield defender.slash("adjust", what="models", by=int(lost[1]), unit=target, reason="Reserves")

    async def announced(self, exchange):
        self.latest = await exchange.done()
        assert not self.latest.private or exchange.name == "/attack", f"{exchange.name}: {self.latest!r}"
        self.entries += not self.latest.private
        return exchange
