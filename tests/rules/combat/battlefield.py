"""A few more words, for tests of combat. Dice are given in the order that they are rolled, and then are all 1s."""

from bot.rules.combat.answers import CountBlast, RollOn, RollSaves
from bot.rules.combat.attacks import Fight, Fire, TypedAttack
from bot.rules.combat.changes import Change, write_changes
from bot.rules.combat.morale import Check, CheckMorale
from bot.rules.combat.state import Attack
from bot.rules.combat.volleys import Matchup, blows, shots
from tests.rules.tabletop import THEIRS, Loaded, Tabletop

# With no weapon, so that a test gives only the one that it is about.
HUMAN = "stats 3 3 3 3 1 3 1 7 5+"
MARINE = "stats 4 4 4 4 1 4 1 8 3+"


class Battlefield(Tabletop):
    def __init__(self, ours, theirs, edition=4):
        super().__init__(edition=edition)
        self.muster(ours)
        self.muster(theirs, THEIRS)
        self.ours, self.theirs = (self.state.army(side)[0].name for side in (0, 1))

    def matchup(self, unit=None, target=None, changes=()):
        changes = tuple(Change(*change) for change in changes)
        return Matchup.between(
            self.state, self.state.step, self[unit or self.ours], self[target or self.theirs], changes
        )

    def shots(self, within=12, **how):
        return shots(self.matchup(**how), within)

    def blows(self, charging=False, **how):
        return blows(self.matchup(**how), charging=charging)

    def _attack(self, action, option, dice, unit, target, changes, **how):
        matchup = self.matchup(unit, target, changes)
        fields = matchup.targets[0].id, option, write_changes(matchup.changes, matchup.rows())
        self._as_owner(matchup.attackers[0].name, action, *fields, cup=Loaded(*dice), **how)
        return self.attack

    def fire(self, *dice, within=12, unit=None, target=None, changes=(), **how):
        return self._attack(Fire, within, dice, unit, target, changes, **how)

    def fight(self, *dice, charging=False, unit=None, target=None, changes=(), **how):
        return self._attack(Fight, charging, dice, unit, target, changes, **how)

    def type(self, typed, *dice, unit=None, target=None, **how):
        self._as_owner(unit or self.ours, TypedAttack, typed, self[target or self.theirs].id, cup=Loaded(*dice), **how)
        return self.attack

    @property
    def attack(self):
        """The latest to have moved on."""
        attacks = [exchange for exchange in self.state.exchanges.values() if isinstance(exchange, Attack)]
        return max(attacks, key=lambda attack: attack.entries[-1])

    def answer(self, action, *fields, dice=(), by=None, attack=None):
        attack = attack or self.attack
        self.do(action(attack.id, *fields), by or self.game.holders(attack.answering)[0], cup=Loaded(*dice))
        return self.state.exchanges[attack.id]

    def roll_on(self, *dice, **how):
        return self.answer(RollOn, dice=dice, **how)

    def count_blast(self, models, *dice):
        return self.answer(CountBlast, models, dice=dice)

    def save(self, *dice, cover=None, first=None, **how):
        return self.answer(RollSaves, cover, first and self[first].id, dice=dice, **how)

    def check(self, name, *dice, check=Check.MORALE, modifier=0):
        return self._as_owner(name, CheckMorale, check, modifier, cup=Loaded(*dice))

    def marks(self, name):
        return [mark.text for mark in self[name].marks]


def owed(attack):
    return sum(wounds.count for wounds in attack.wounds)
