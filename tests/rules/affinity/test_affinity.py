import itertools

import pytest

from bot.rules.affinity.opposed_rolls import ABSENT_AFTER, DestinySpent, Resisted, chance_to_negate
from bot.rules.affinity.outcomes import Settled
from bot.rules.affinity.state import opposed_roll
from bot.rules.core.corrections import Adjust
from bot.rules.core.stores import Changed, Store
from bot.rules.core.undo import Undo
from tests.rules.tabletop import ALICE, BOB, CAROL, MODERATOR, SHOOTING, THEIRS, objected, refused

HORROR = "Horror, affinity 6, destiny {}, power Blast 2 shooting, power Hex 1"


def blast(table, defenders="Barge, faith 3", target="Barge", destiny=0):
    table.muster(HORROR.format(destiny))
    table.muster(defenders, THEIRS)
    table.go_to(SHOOTING)
    return table.cast("Horror", "Blast", target)


def negated(entry):
    return entry.find(Settled).negated


def test_f1_a_power_keeps_to_its_phase_in_either_turn(table):
    table.muster(HORROR.format(0))
    with objected("Shooting phase") as objection:
        table.cast("Horror", "Blast")
    assert objection.value.fits == [1, 4]
    table.cast("Horror", "Hex")
    table.cast("Horror", "blast", move_to=4)
    assert (table["Horror"].affinity, table.state.active) == (3, THEIRS)


@pytest.mark.parametrize(("power", "cost", "words"), [("Doom", 3, "no power"), ("Hex", 3, "costs 1, not 3")])
def test_f1_an_unlisted_power_or_another_cost_is_refused_with_overrule(table, power, cost, words):
    table.muster(HORROR.format(0))
    with objected(words):
        table.cast("Horror", power, cost=cost)
    table.cast("Horror", power, cost=cost, overrule=True)
    assert table["Horror"].affinity == 3


def test_f1_overrule_gives_no_affinity_that_is_not_there(table):
    table.muster(HORROR.format(0))
    with refused("6 left"):
        table.cast("Horror", "Hex", cost=7, overrule=True)


def test_f2_affinity_is_spent_whatever_follows_and_never_refreshes(table):
    blast(table)
    assert negated(table.resist(1, (6, 1)))
    for _ in range(6):
        table.next_phase()
    assert (table["Horror"].affinity, table["Barge"].faith) == (4, 2)


@pytest.mark.parametrize("target", [None, "Horror", "Mob"])
def test_f3_a_power_works_at_once_without_an_enemy_who_has_faith(table, target):
    assert blast(table, "Barge, faith 3; 5 Mob", target).find(Settled).how == "unopposed"
    assert opposed_roll(table.state) is None


def test_f3_only_the_target_may_resist_and_need_not(table):
    blast(table, "Barge, faith 3; Escort, faith 3")
    with refused("target unit"):
        table.resist(1, hero="Escort")
    with refused("other side's"):
        table.resist(1, by=ALICE)
    assert not negated(table.resist(0))
    assert table["Barge"].faith == 3


def test_f4_each_faith_past_the_first_adds_one(table):
    blast(table)
    with refused("has 3 Faith"):
        table.resist(4)
    assert table.resist(3, (2, 3)).find(Resisted).faith_total == 4
    assert table["Barge"].faith == 0


def test_f4_no_faith_follows_the_dice(table):
    blast(table, "Barge, faith 3, destiny 2")
    table.resist(1, (3, 3))
    with refused("no Faith can follow"):
        table.resist(1)


def test_f5_each_side_rolls_one_d6_and_totals_may_pass_6(table):
    blast(table)
    resisted = table.resist(3, (6, 6)).find(Resisted)
    assert (resisted.roll.faces, resisted.faith_total, resisted.affinity_total) == ((6, 6), 8, 6)


@pytest.mark.parametrize(("faith", "negations"), list(enumerate([15, 21, 26, 30, 33, 35, 36], 1)))
def test_f6_only_a_higher_faith_total_negates(table, faith, negations):
    blast(table, "Barge, faith 7")
    ready, count = table.game, 0
    for dice in itertools.product(range(1, 7), repeat=2):
        table.game = ready
        count += negated(table.resist(faith, dice))
    assert count == negations == chance_to_negate(faith) * 36


def test_f7_destiny_goes_back_and_forth_until_the_loser_cannot_turn_it(table):
    blast(table, "Barge, faith 1, destiny 4", destiny=2)
    table.resist(1, (2, 3))
    with refused("takes 2 Destiny"):
        table.destiny(1, by=BOB)
    table.destiny(2, by=BOB)
    with refused("other side's"):
        table.destiny(1, by=BOB)
    table.destiny(1, by=ALICE)
    assert negated(table.destiny(2, by=BOB))
    assert (table["Barge"].destiny, table["Horror"].destiny) == (0, 1)


def test_f7_the_loser_may_concede(table):
    blast(table, destiny=5)
    table.resist(1, (4, 3))
    assert negated(table.destiny(0, by=ALICE))
    assert table["Horror"].destiny == 5


def test_f8_the_worked_example(table):
    blast(table, "Empire Barge, faith 3, destiny 1", "Empire Barge")
    resisted = table.resist(2, (4, 5)).find(Resisted)
    assert (resisted.faith_total, resisted.affinity_total) == (5, 5)
    turned = table.destiny(1, by=BOB)
    assert turned.find(DestinySpent).faith_total == 6
    assert negated(turned)
    assert (table["Horror"].affinity, table["Empire Barge"].faith, table["Empire Barge"].destiny) == (4, 1, 0)


@pytest.mark.parametrize(("unit", "resister"), [("Barge, faith 1", "Barge"), ("Barge", "Vale")])
def test_f9_the_target_resists_by_default_else_its_only_member_with_faith(table, unit, resister):
    blast(table, f"{unit}; Vale, character, faith 2, joins Barge")
    assert table.resist(1).find(Resisted).hero.name == resister
    with refused("No opposed roll"):
        table.resist(1)


def test_f9_among_several_one_must_be_named(table):
    blast(table, "Barge; Vale, character, faith 2, joins Barge; Ode, character, faith 2, joins Barge")
    with refused("Vale or Ode"):
        table.resist(1)
    table.resist(2, hero="Ode")
    assert (table["Vale"].faith, table["Ode"].faith) == (2, 0)


def test_f10_a_pool_is_one_roll_with_each_share_recorded_and_no_destiny(table):
    blast(table, "Barge, faith 1, pools faith; Escort, faith 1, destiny 5; Chaplain, character, faith 3")
    entry = table.resist(1, (1, 4), pool=["Escort", "Chaplain", "Chaplain"])
    assert entry.find(Resisted).faith_total == 4
    shares = {event.piece.name: event.before - event.after for event in entry.events if isinstance(event, Changed)}
    assert shares == {"Barge": 1, "Escort": 1, "Chaplain": 2}
    assert not negated(entry)


def test_f10_a_target_with_no_faith_of_its_own_can_still_pool(table):
    blast(table, "Barge, pools faith; Escort, faith 1")
    assert negated(table.resist(0, (6, 1), pool=["Escort"]))


@pytest.mark.parametrize(
    ("barge", "pool", "words"),
    [("", ["Escort"], "no rule for pooling"), (", pools faith", ["Escort"] * 2, "has 1 Faith"),
     (", pools faith", ["Horror"], "friendly"), (", pools faith", ["Barge"], "other")],
)  # fmt: skip
def test_f10_pooling_needs_the_rule_and_friends_who_have_the_faith(table, barge, pool, words):
    blast(table, f"Barge, faith 1{barge}; Escort, faith 1")
    with refused(words):
        table.resist(1, pool=pool)


def test_f11_a_faith_action_is_paid_in_faith_with_no_roll(table):
    table.muster("Vale, character, faith 2, action Rally 1 movement; Canoness")
    entry = table.invoke("Vale", "Rally")
    assert (table["Vale"].faith, table.pool(), entry.thrown(), opposed_roll(table.state)) == (1, 2, [], None)
    table.next_phase()
    with objected("Movement phase"):
        table.invoke("Vale", "Rally")


def test_f12_one_roll_is_open_and_the_phase_and_its_pieces_wait_for_it(table):
    blast(table, "Barge, faith 3; Vale, character, joins Barge; 5 Mob")
    for attempt in (
        lambda: table.cast("Horror", "Hex"),
        table.next_phase,
        lambda: table.slay("Horror"),
        lambda: table.leave("Vale"),
        lambda: table.remove("Barge"),
        lambda: table.do(Adjust(Store.DESTINY, 5, THEIRS, table["Barge"].id), BOB),
    ):
        with refused("Settle that first"):
            attempt()
    table.slay("Mob")
    assert table.size("Mob") == 4


def test_f12_the_waiting_player_may_decline_for_the_absent_one_after_48_hours(table):
    blast(table)
    table.now += ABSENT_AFTER - 1
    with refused("48 hours"):
        table.resist(0, by=ALICE)
    table.now += 1
    with refused("other side's"):
        table.resist(1, by=ALICE)
    with refused("not playing"):
        table.resist(0, by=CAROL)
    assert table.resist(0, by=ALICE).find(Settled).for_absentee


def test_f12_the_48_hours_start_again_with_each_answer(table):
    blast(table, "Barge, faith 1, destiny 3")
    table.now += ABSENT_AFTER
    table.resist(1, (3, 3))
    with refused("48 hours"):
        table.destiny(0, by=ALICE)


def test_f12_a_moderator_may_concede_at_once(table):
    blast(table, "Barge, faith 1, destiny 3")
    table.resist(1, (3, 3))
    with refused("not playing"):
        table.destiny(0, by=CAROL)
    assert not negated(table.destiny(0, by=MODERATOR))


def test_f12_a_moderator_who_is_the_opponent_has_to_mean_it(table):
    blast(table)
    with objected("As a moderator"):
        table.resist(0, by=ALICE, moderator=True)
    assert table.resist(0, by=ALICE, moderator=True, overrule=True).find(Settled).for_absentee
    table.do(Undo(), BOB)
    assert opposed_roll(table.state)


def test_f12_the_48_hours_start_again_when_an_answer_is_undone(table):
    blast(table)
    table.now += ABSENT_AFTER
    table.resist(0)
    table.do(Undo(), BOB)
    with refused("48 hours"):
        table.resist(0, by=ALICE)
