"""Seeded games of whatever comes to mind, legal or not."""

import dataclasses
import random
from contextlib import suppress

from bot.armies.samples import SAMPLES
from bot.armies.text import read_army
from bot.dice.notation import read, read_chain
from bot.refusal import Refusal
from bot.rules import actions as do
from bot.rules.events import Store
from bot.rules.five_acts import Act, Gear
from tests.rules.tabletop import ALICE, BOB, OURS, THEIRS, Tabletop

REINFORCEMENTS = read_army("Saint Celestine; Inquisitor, priest; Palatine, priest").army


def any_action(rng, game):
    table = game.table

    def piece():
        return rng.choice([*table.pieces, 999])

    def powered(kind):
        having = [(p.id, power.name) for p in table.pieces.values() for power in getattr(p.profile, kind)]
        return rng.choice(having or [(999, "Blast")])

    def edited():
        old = rng.choice(list(table.pieces.values()))
        return do.Edit(
            old.id, dataclasses.replace(old.profile, name=f"Named {rng.randrange(9)}", destiny=rng.randrange(4))
        )

    side, ahead = rng.randrange(2), rng.choice([None, None, table.step + rng.randint(1, 6)])
    size, gear = rng.choice([None, None, 6]), rng.choice([None, None, *Gear])
    return rng.choice(
        [
            *[lambda: do.Attempt(piece(), rng.choice(list(Act)), size, gear, (), ahead)] * 4,
            *[lambda: do.Resist(rng.randrange(3), None, tuple(piece() for _ in range(rng.randrange(2))))] * 2,
            *[lambda: do.Join(piece(), piece()), lambda: do.Return(piece()), do.Undo] * 2,
            do.ChangePhase,
            do.Note,
            edited,
            lambda: do.Casualty(piece(), rng.randint(1, 12)),
            lambda: do.Destroy(piece()),
            lambda: do.Flee(piece()),
            lambda: do.Leave(piece()),
            lambda: do.Remove(piece()) if rng.random() < 0.2 and len(table.pieces) > 9 else do.GiveFirstTurn(side),
            lambda: do.Muster(REINFORCEMENTS, side) if len(table.pieces) < 30 else do.RollOff(read("1d6"), 2),
            lambda: do.Adjust(rng.choice([*Store, "models"]), rng.randint(-2, 4), side, piece()),
            lambda: do.Cast(*powered("powers"), piece(), None, ahead),
            lambda: do.Invoke(*powered("actions")),
            lambda: do.SpendDestiny(rng.randrange(3)),
            lambda: do.RollDice(read("4d6kh3")),
            lambda: do.RollToHit(piece(), read_chain("6 3+ 4+ 5+")[0], piece()),
            lambda: do.RollToWound(side),
            lambda: do.TakeToll(*rng.choice([*table.tolls, (1, 1)])),
            lambda: do.RollSaves(side, rng.choice([None, 4])),
        ]
    )()  # fmt: skip


def random_game(seed, tries=400, watch=lambda before, table: None):
    rng, table = random.Random(seed), Tabletop()
    for side, armies in (
        (OURS, ("Sisters of Battle", "Empire Fleet")),
        (THEIRS, ("Eldritch Host", "Sisters of Battle")),
    ):
        for army in armies:
            table.muster(SAMPLES[army], side)
    for _ in range(tries):
        before, (player, other) = table.game, rng.sample([ALICE, BOB], 2)
        action = any_action(rng, before)
        if isinstance(action, do.Undo) and len(before.past) <= 4:
            continue
        with suppress(Refusal):
            table.do(action, player, overrule=rng.random() < 0.3, agreed_by=other)
        if table.game is not before:
            watch(before, table)
    return table
