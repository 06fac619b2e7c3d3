"""A small vocabulary, so that a rule's test reads like the rule."""

import pytest

from bot.armies.text import read_army
from bot.dice.cup import Cup
from bot.refusal import Refusal
from bot.rules import actions as do
from bot.rules import events as ev
from bot.rules.core.profiles import Phase
from bot.rules.decide import decide
from bot.rules.five_acts import Act, Gear
from bot.rules.fold import advance
from bot.rules.log import Log, Person
from bot.rules.ruling import Actor, Objection, Request
from bot.rules.state import Game

HAND, GUIDANCE, PASSION, LIGHT, SPIRIT = Act
MOVEMENT, SHOOTING, ASSAULT = Phase
SIMULACRUM, LITANIES = Gear
ALICE, BOB, CAROL, MODERATOR = 1, 2, 3, 9
OURS, THEIRS = 0, 1
SEED = "0123456789abcdef" * 4
PEOPLE = {1: Person(101, "Alice"), 2: Person(102, "Bob"), 3: Person(103, "Carol"), 9: Person(109, "Mod")}
AGNA = '10 Battle Sisters "Agna", veteran'


class Loaded(Cup):
    """A cup that gives the faces it is told to."""

    def __init__(self, *faces):
        super().__init__(iter([b"".join((face - 1).to_bytes(2) for face in faces).ljust(32, b"\0")] * 9))


class Tabletop:
    def __init__(self, opponent=BOB, table_dice=True):
        self.game, self.entries, self.now = Game(), [], 1_800_000_000
        self.do(do.Start(opponent, table_dice))

    def do(self, action, by=ALICE, *, overrule=False, agreed_by=None, moderator=False, cup=None, text=""):
        agreed = agreed_by and Actor(agreed_by, agreed_by == MODERATOR)
        request = Request(action, Actor(by, moderator or by == MODERATOR), self.now, overrule, agreed)
        interaction = 1000 + len(self.entries)
        entry = decide(self.game, request, cup or Cup.sealed(SEED, interaction), interaction, text)
        self.entries.append(entry)
        self.game = advance(self.game, entry, depth=1000)
        return entry

    @property
    def log(self):
        return Log(1000, SEED, PEOPLE, self.entries)

    @property
    def state(self):
        return self.game.table

    def __getitem__(self, name):
        return next(piece for piece in self.state.pieces.values() if piece.name == name)

    def _as_owner(self, name, action, *fields, by=None, **how):
        piece = self[name]
        return self.do(action(piece.id, *fields), by or (self.game.holders(piece.side) or [ALICE])[0], **how)

    def pool(self, side=OURS):
        return self.state.faith_points[side]

    def size(self, name):
        return self.state.unit_of(self[name]).size

    def effects(self, name):
        return {effect.act for effect in self.state.unit_of(self[name]).effects_on(self[name], self.state.step)}

    def muster(self, text, side=OURS):
        return self.do(do.Muster(read_army(text).army, side), (self.game.holders(side) or [ALICE])[0])

    def grant(self, points):
        self.do(do.Adjust(ev.Store.FAITH_POINTS, points, OURS))

    def go_to(self, phase, side=None):
        if self.state.phase is not phase or side not in (None, self.state.active):
            return self.do(do.ChangePhase(phase, side))
        return None

    def next_phase(self):
        return self.do(do.ChangePhase())

    def join(self, character, unit):
        return self._as_owner(character, do.Join, self[unit].id)

    def leave(self, character):
        return self._as_owner(character, do.Leave)

    def attempt(self, name, act, dice=(), size=None, using=None, move_to=None, **how):
        return self._as_owner(name, do.Attempt, act, size, using, dice, move_to, **how).find(ev.Tested)

    def slay(self, name, models=1, dice=(), **how):
        return self._as_owner(name, do.Casualty, models, dice, **how)

    def destroy(self, name, dice=()):
        return self._as_owner(name, do.Destroy, dice)

    def flee(self, name, dice=()):
        return self._as_owner(name, do.Flee, dice)

    def bring_back(self, name):
        return self._as_owner(name, do.Return)

    def remove(self, name):
        return self._as_owner(name, do.Remove)

    def cast(self, caster, power, target=None, cost=None, move_to=None, **how):
        return self._as_owner(caster, do.Cast, power, target and self[target].id, cost, move_to, **how)

    def invoke(self, hero, action, cost=None, **how):
        return self._as_owner(hero, do.Invoke, action, cost, **how)

    def resist(self, faith, dice=(), hero=None, pool=(), by=BOB, **how):
        return self.do(do.Resist(faith, hero and self[hero].id, tuple(self[name].id for name in pool), dice), by, **how)

    def destiny(self, points, by, **how):
        return self.do(do.SpendDestiny(points), by, **how)


def objected(words):
    """A game rule says no, and offers Overrule."""
    return pytest.raises(Objection, match=words)


def refused(words):
    """No, and there is no overruling it."""
    return pytest.raises(Refusal, match=words, check=lambda refusal: not isinstance(refusal, Objection))
