"""A small vocabulary, so that a rule's test reads like the rule."""

import pytest

from bot.armies.text import read_army
from bot.dice.cup import Cup
from bot.refusal import Refusal
from bot.reports.sentences import MarkdownWriter, lines
from bot.rules.affinity.opposed_rolls import Resist, SpendDestiny
from bot.rules.affinity.powers import Cast, Invoke
from bot.rules.core.attachments import Join, Leave
from bot.rules.core.corrections import Adjust, Remove
from bot.rules.core.game import Game
from bot.rules.core.log import Log, Person, PlayerNames
from bot.rules.core.losses import Casualty, Destroy, Flee
from bot.rules.core.muster import Muster
from bot.rules.core.phases import ChangePhase
from bot.rules.core.profiles import Phase
from bot.rules.core.refusals import Objection
from bot.rules.core.replay import advance
from bot.rules.core.returns import Return
from bot.rules.core.ruling import Actor, Request
from bot.rules.core.seats import Setup, Start
from bot.rules.core.stores import Store
from bot.rules.faith.acts import Act, Gear
from bot.rules.faith.attempts import Attempt, Tested
from bot.rules.rulebook import decide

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
        groups = [faces[start : start + 16] for start in range(0, len(faces), 16)] or [()]
        super().__init__(
            iter([b"".join((face - 1).to_bytes(2) for face in group).ljust(32, b"\0") for group in groups] * 9)
        )


class Tabletop:
    def __init__(self, opponent=BOB, table_dice=True, edition=4):
        self.game, self.entries, self.now = Game(), [], 1_800_000_000
        self.do(Start(((ALICE,), (opponent,) if opponent else ()), Setup(table_dice, edition)))

    def do(
        self,
        action,
        by=ALICE,
        *,
        overrule=False,
        keep_waiting=False,
        agreed_by=None,
        moderator=False,
        cup=None,
        text="",
    ):
        agreed = agreed_by and Actor(agreed_by, agreed_by == MODERATOR)
        request = Request(Actor(by, moderator or by == MODERATOR), self.now, overrule, keep_waiting, agreed)
        interaction = 1000 + len(self.entries)
        entry = decide(self.game, action, request, cup or Cup.seeded(SEED, interaction), interaction, text)
        self.entries.append(entry)
        self.game = advance(self.game, entry, depth=1000)
        return entry

    @property
    def log(self):
        return Log(1000, SEED, PEOPLE, self.entries)

    @property
    def write(self):
        return MarkdownWriter(PlayerNames.of(self.game, PEOPLE))

    @property
    def told(self):
        """The latest entry in words, without its Markdown."""
        return "\n".join(lines(self.entries[-1], self.write)).replace("**", "").replace("\\", "")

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
        return {effect.key for effect in self.state.unit_of(self[name]).effects_on(self[name], self.state.step)}

    def muster(self, text, side=OURS):
        return self.do(Muster(read_army(text).army, side), (self.game.holders(side) or [ALICE])[0])

    def grant(self, points):
        self.do(Adjust(Store.FAITH_POINTS, points, OURS))

    def go_to(self, phase, side=None):
        if self.state.phase is not phase or side not in (None, self.state.active):
            return self.do(ChangePhase(phase, side))
        return None

    def next_phase(self, **how):
        return self.do(ChangePhase(), **how)

    def join(self, character, unit):
        return self._as_owner(character, Join, self[unit].id)

    def leave(self, character):
        return self._as_owner(character, Leave)

    def attempt(self, name, act, dice=(), size=None, using=None, move_to=None, **how):
        return self._as_owner(name, Attempt, act, size, using, dice, move_to, **how).find(Tested)

    def slay(self, name, models=1, dice=(), **how):
        return self._as_owner(name, Casualty, models, dice, **how)

    def destroy(self, name, dice=()):
        return self._as_owner(name, Destroy, dice)

    def flee(self, name, dice=()):
        return self._as_owner(name, Flee, dice)

    def bring_back(self, name):
        return self._as_owner(name, Return)

    def remove(self, name):
        return self._as_owner(name, Remove)

    def cast(self, caster, power, target=None, cost=None, move_to=None, **how):
        return self._as_owner(caster, Cast, power, target and self[target].id, cost, move_to, **how)

    def invoke(self, hero, action, cost=None, **how):
        return self._as_owner(hero, Invoke, action, cost, **how)

    def resist(self, faith, dice=(), hero=None, pool=(), by=BOB, **how):
        return self.do(Resist(faith, hero and self[hero].id, tuple(self[name].id for name in pool), dice), by, **how)

    def destiny(self, points, by, **how):
        return self.do(SpendDestiny(points), by, **how)


def objected(words):
    """A game rule says no, and offers Overrule."""
    return pytest.raises(Objection, match=words)


def refused(words):
    """No, and there is no overruling it."""
    return pytest.raises(Refusal, match=words, check=lambda refusal: not isinstance(refusal, Objection))
