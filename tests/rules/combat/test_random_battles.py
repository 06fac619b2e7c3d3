"""Seeded battles, with every wound accounted for."""

import json
import random
from collections import Counter
from contextlib import suppress

import pytest

from bot.armies.samples import SAMPLES
from bot.refusal import Refusal
from bot.reports.exports import as_json
from bot.reports.verify import verify
from bot.rules.combat.answers import CountBlast, RollOn, RollSaves, SetSavesAtOnce
from bot.rules.combat.attacks import Fight, Fire, TypedAttack
from bot.rules.combat.changes import Change, Setting, write_changes
from bot.rules.combat.hits import Overheated
from bot.rules.combat.morale import CheckMorale, Pursued
from bot.rules.combat.moved_losses import LossMoved, MoveLoss
from bot.rules.combat.saves import SavesRolled, WoundsLeftOver
from bot.rules.combat.state import Harm, Wait
from bot.rules.combat.wounds import WoundsRolled
from bot.rules.core.attachments import Join, Leave
from bot.rules.core.ending import End
from bot.rules.core.phases import ChangePhase
from bot.rules.core.replay import replay
from bot.rules.core.undo import Undo
from bot.rules.faith.acts import Act
from bot.rules.faith.attempts import Attempt
from bot.rules.rulebook import events_as_json, read_events
from bot.values import copy_with
from tests.rules.combat.battlefield import Battlefield

OURS = SAMPLES["Sisters of Battle"] + "Saint Celestine\n2 Penitent Engines\n6 Repentia"
THEIRS = (
    SAMPLES["Heretics"] + "4 Ogres, stats 4 2 5 4 3 3 2 8 5+, assault cannon\n5 Guard, like Terminator, plasma cannon"
)


def any_action(rng, field):
    table = field.state
    unit, *others = rng.sample(list(table.pieces.values()), len(table.pieces))
    enemy = next(piece for piece in others if piece.side != unit.side)
    friend = next(piece for piece in others if piece.side == unit.side)
    if table.waiting and rng.random() < 0.6:
        attack = rng.choice(table.waiting)
        own = attack.members(table, attack.answering) or [unit]
        answer = {
            Wait.BLAST: CountBlast(attack.id, rng.randrange(5)),
            Wait.SAVES: RollSaves(attack.id, rng.choice([None, 4]), rng.choice([None, rng.choice(own).id])),
            Wait.MORALE: CheckMorale(own[0].id),
        }.get(attack.wait, RollOn(attack.id))
        return attack.answering, rng.choice([answer, answer, Attempt(own[0].id, rng.choice(list(Act)))])
    changes = write_changes((Change("", Setting.COVERED, 3), Change("", Setting.HIT, 4)), [])
    return unit.side, rng.choice(
        [
            *[Fire(unit.id, enemy.id, rng.choice([6, 8, 12, 24]), changes)] * 3,
            *[Fight(unit.id, enemy.id, rng.random() < 0.5, changes)] * 2,
            ChangePhase() if enemy.profile.vehicle else TypedAttack(unit.id, "d6 shots 3+ 4+", enemy.id),
            MoveLoss(rng.choice([0, *table.exchanges]), unit.id, "Meltagun"),
            SetSavesAtOnce(unit.side, rng.random() < 0.3),
            Join(unit.id, friend.id),
            Leave(unit.id),
            ChangePhase(),
            Undo() if len(field.game.past) > 2 else ChangePhase(),
        ]
    )


def battle(seed, watch=lambda before, field: None):
    rng = random.Random(seed)
    field = Battlefield(OURS, THEIRS, rng.choice([4, 5]))
    for _ in range(400):
        (side, action), before = any_action(rng, field), field.state
        with suppress(Refusal):
            field.do(action, side + 1, overrule=True, keep_waiting=True, agreed_by=2 - side)
            watch(before, field)
    return field


def wounds_in(table):
    return sum(piece.total_wounds for piece in table.pieces.values() if piece.on_table and not piece.profile.vehicle)


def events_of(entry, kind):
    return [event for event in entry.events if isinstance(event, kind)]


def unsaved_in(entry):
    saves = [save for save in events_of(entry, SavesRolled) if save.harm in (Harm.WOUND, Harm.PAST_ARMOUR)]
    return saves, sum(save.unsaved for save in saves)


@pytest.mark.parametrize("seed", range(12))
def test_the_table_loses_exactly_the_wounds_that_were_not_saved(seed):
    checked = Counter()

    def watch(before, field):
        entry = field.entries[-1]
        saves, unsaved = unsaved_in(entry)
        lost = wounds_in(before) - wounds_in(field.state)
        if not entry.is_move or entry.find(Pursued) or entry.find(LossMoved):
            return
        if any(save.instant_death for save in saves):
            assert lost > 0
        elif entry.find(WoundsLeftOver):
            assert 0 < lost <= unsaved
        else:
            assert lost == unsaved, field.told
            checked[bool(unsaved)] += 1

    battle(seed, watch)
    assert checked[True] > 5


@pytest.mark.parametrize("seed", range(12))
def test_every_wound_is_saved_against_once_or_is_still_owed_or_has_nobody_left_to_take_it(seed):
    def watch(before, field):
        entry = field.entries[-1]
        attack = field.state.exchange_with(entry.number)
        if not (attack and entry.is_move) or any(wounds.volley.armour for wounds in attack.wounds):
            return
        earlier = before.exchanges.get(attack.id)
        owed_before, owed_now = (
            sum(w.count for w in each.wounds if not w.volley.armour) if each else 0 for each in (earlier, attack)
        )
        caused = sum(event.wounds for event in events_of(entry, WoundsRolled) + events_of(entry, Overheated))
        answered = sum(save.count for save in unsaved_in(entry)[0])
        if entry.find(WoundsLeftOver) or not all(attack.members(field.state, side) for side in (0, 1)):
            assert answered + owed_now <= owed_before + caused
        else:
            assert answered + owed_now == owed_before + caused

    battle(seed, watch)


@pytest.mark.parametrize("seed", range(6))
def test_a_battle_is_stored_replayed_and_verified(seed):
    field = battle(seed)
    field.do(End(winner=1))
    stored = [copy_with(entry, events=read_events(events_as_json(entry.events))) for entry in field.entries]
    assert stored == field.entries
    assert replay(stored).table == field.state
    export = "".join(as_json(field.log))
    findings = verify(export.encode())
    assert (findings.checked, findings.differences) == (field.game.dice, [])
    assert findings.checked > 200 and json.loads(export)["state"]["sides"][0]["victory_points"] == 0
