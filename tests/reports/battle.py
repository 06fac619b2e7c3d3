"""Six turns between two sample armies, played through the real rules with dice from a seed."""

import random
from contextlib import suppress

from bot.armies.samples import SAMPLES
from bot.dice.cup import Cup
from bot.refusal import Refusal
from bot.rules.combat.answers import CountBlast, RollOn, RollSaves
from bot.rules.combat.attacks import Fight, Fire
from bot.rules.combat.morale import CheckMorale
from bot.rules.combat.state import Wait, attacks
from bot.rules.core.ending import End
from bot.rules.core.rolls import Note
from bot.rules.core.score import Score
from bot.values import copy_with
from tests.rules.tabletop import ALICE, ASSAULT, BOB, GUIDANCE, HAND, MOVEMENT, OURS, SHOOTING, SPIRIT, THEIRS, Tabletop

NOTES = {
    1: (ALICE, "Dawn over the ash fields. The Order has come to take back the shrine."),
    3: (BOB, "The Cardinal promises the mob a place in paradise. They believe him."),
    5: (ALICE, "Down to the last few, and nobody is falling back."),
}
AFTERWORD = "Closer than the score says. Next time the tank hides behind the chapel."


class Battle(Tabletop):
    def __init__(self, seed=0, name="The Shrine of St Aspira"):
        self.seed, self.chance = seed, random.Random(seed)
        super().__init__(table_dice=False)
        self.entries[0] = copy_with(self.entries[0], text=name)
        self.muster(SAMPLES["Sisters of Battle"])
        self.muster(SAMPLES["Heretics"], THEIRS)
        for turn in range(1, 7):
            if turn in NOTES:
                self.do(Note(), NOTES[turn][0], text=NOTES[turn][1])
            for side in (OURS, THEIRS):
                self.play_turn(turn, side)
        ours, theirs = self.state.victory_points
        self.do(End(None if ours == theirs else int(theirs > ours)), agreed_by=BOB)
        self.do(Note(), BOB, text=AFTERWORD)

    def do(self, action, by=ALICE, **how):
        how.setdefault("cup", Cup.seeded(f"{self.seed:064x}", len(self.entries)))
        return super().do(action, by, **how)

    def attempt_to(self, action, side):
        """A player does not insist on what the rules refuse."""
        with suppress(Refusal):
            self.do(action, (ALICE, BOB)[side])

    def call_on(self, piece, act):
        with suppress(Refusal):
            self.attempt(piece.name, act)

    def units(self, side):
        return [unit.head for unit in self.state.units() if unit.head.side == side]

    def play_turn(self, turn, side):
        self.go_to(SHOOTING, side)
        for unit in self.chance.sample(self.units(side), min(2, len(self.units(side)))):
            if targets := self.units(1 - side):
                self.attempt_to(Fire(unit.id, self.chance.choice(targets).id, 24 if turn < 3 else 12), side)
                self.answer()
        fighters, targets = ([p for p in self.units(s) if not p.profile.vehicle] for s in (side, 1 - side))
        if turn >= 3 and fighters and targets:
            self.go_to(ASSAULT, side)
            unit, target = self.chance.choice(fighters), self.chance.choice(targets)
            self.call_on(*((unit, HAND) if side == OURS else (target, SPIRIT)))
            self.attempt_to(Fight(unit.id, target.id, charging=True), side)
            self.answer()
        if turn >= 2 and (points := self.chance.randint(0, min(2, len(self.units(side))))):
            self.attempt_to(Score(side, points), side)
        if (turn, side) != (6, THEIRS):
            self.go_to(MOVEMENT, 1 - side)

    def answer(self):
        while waiting := attacks(self.state):
            attack = waiting[0]
            side = attack.answering
            head = attack.members(self.state, side)[0]
            if attack.wait is Wait.WOUNDS and sum(hits.count for hits in attack.hits) >= 7:
                self.call_on(head, GUIDANCE)
            answers = {
                Wait.BLAST: CountBlast(attack.id, 4),
                Wait.SAVES: RollSaves(attack.id),
                Wait.MORALE: CheckMorale(head.id),
            }
            self.do(answers.get(attack.wait, RollOn(attack.id)), (ALICE, BOB)[side])
