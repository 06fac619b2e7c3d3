"""Seeded games of whatever comes to mind, legal or not."""

import random
from contextlib import suppress

from bot.armies.samples import SAMPLES
from bot.armies.text import read_army
from bot.dice.notation import read
from bot.refusal import Refusal
from bot.rules.affinity.opposed_rolls import Resist, SpendDestiny
from bot.rules.affinity.powers import Cast, Invoke
from bot.rules.combat.answers import RollOn, RollSaves
from bot.rules.combat.attacks import TypedAttack
from bot.rules.combat.morale import CheckMorale
from bot.rules.core.attachments import Join, Leave
from bot.rules.core.corrections import Adjust, Edit, Remove
from bot.rules.core.losses import Casualty, Destroy, Flee, Wound
from bot.rules.core.marks import SetMark, State
from bot.rules.core.muster import Muster
from bot.rules.core.phases import ChangePhase, GiveFirstTurn
from bot.rules.core.returns import Return
from bot.rules.core.rolls import Note, RollDice, RollOff
from bot.rules.core.stores import Store
from bot.rules.core.undo import Undo
from bot.rules.faith.acts import Act, Gear
from bot.rules.faith.attempts import Attempt
from bot.values import copy_with
from tests.rules.tabletop import ALICE, BOB, MODERATOR, OURS, THEIRS, Tabletop

REINFORCEMENTS = read_army("Saint Celestine; Inquisitor, priest; Palatine, priest").army


def any_action(rng, game):
    table = game.table

    def piece():
        return rng.choice([*table.pieces, 999])

    def waiting():
        return rng.choice([*table.exchanges, 0])

    def powered(kind):
        having = [(p.id, power.name) for p in table.pieces.values() for power in getattr(p.profile, kind)]
        return rng.choice(having or [(999, "Blast")])

    def edited():
        old = rng.choice(list(table.pieces.values()))
        return Edit(old.id, copy_with(old.profile, name=f"Named {rng.randrange(9)}", destiny=rng.randrange(4)))

    side, ahead = rng.randrange(2), rng.choice([None, None, table.step + rng.randint(1, 6)])
    size, gear = rng.choice([None, None, 6]), rng.choice([None, None, *Gear])
    return rng.choice(
        [
            *[lambda: Attempt(piece(), rng.choice(list(Act)), size, gear, (), ahead)] * 4,
            *[lambda: Resist(rng.randrange(3), None, tuple(piece() for _ in range(rng.randrange(2))))] * 2,
            *[lambda: Join(piece(), piece()), lambda: Return(piece()), Undo] * 2,
            ChangePhase,
            Note,
            edited,
            lambda: Casualty(piece(), rng.randint(1, 12)),
            lambda: Destroy(piece()),
            lambda: Flee(piece()),
            lambda: Leave(piece()),
            lambda: Remove(piece()) if rng.random() < 0.2 and len(table.pieces) > 9 else GiveFirstTurn(side),
            lambda: Muster(REINFORCEMENTS, side) if len(table.pieces) < 30 else RollOff(read("1d6"), (1, 2)),
            lambda: Adjust(rng.choice([*Store, "models"]), rng.randint(-2, 4), side, piece()),
            lambda: Cast(*powered("powers"), piece(), None, ahead),
            lambda: Invoke(*powered("actions")),
            lambda: SpendDestiny(rng.randrange(3)),
            lambda: RollDice(read("4d6kh3")),
            lambda: TypedAttack(piece(), "6 3+ 4+ 5+", piece()),
            lambda: RollOn(waiting()),
            lambda: RollSaves(waiting(), rng.choice([None, 4])),
            lambda: CheckMorale(piece()),
            lambda: SetMark(piece(), rng.choice(list(State)), rng.random() < 0.5),
            lambda: Wound(piece(), rng.randint(1, 3)),
        ]
    )()  # fmt: skip


def random_game(seed, tries=400, watch=lambda before, table: None, *, with_master=False):
    rng, table = random.Random(seed), Tabletop()
    for side, armies in (
        (OURS, ("Sisters of Battle", "Empire Fleet")),
        (THEIRS, ("Eldritch Host", "Sisters of Battle")),
    ):
        for army in armies:
            table.muster(SAMPLES[army], side)
    for _ in range(tries):
        before, (player, other) = table.game, rng.sample([ALICE, BOB], 2)
        player = MODERATOR if with_master and rng.random() < 0.3 else player
        action = any_action(rng, before)
        if isinstance(action, Undo) and len(before.past) <= 4:
            continue
        with suppress(Refusal):
            table.do(action, player, overrule=rng.random() < 0.3, keep_waiting=True, agreed_by=other)
        if table.game is not before:
            watch(before, table)
    return table
