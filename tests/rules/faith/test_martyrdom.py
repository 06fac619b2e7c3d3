import pytest

from bot.rules.core.losses import Slain
from bot.rules.core.pieces import Status
from bot.rules.faith.martyrdom import Martyred
from tests.rules.tabletop import AGNA, LIGHT, THEIRS, refused


def test_a15_a_martyr_returns_her_points_to_be_spent_at_once(table):
    table.muster("Canoness; Seraphim")
    table.grant(-3)
    table.slay("Canoness")
    assert table.pool() == 2
    table.attempt("Seraphim", LIGHT)
    assert table.pool() == 1


def test_a15_each_army_gets_only_its_own_martyrs(table):
    table.muster("Canoness")
    table.muster("Palatine", THEIRS)
    table.slay("Palatine")
    assert (table.pool(), table.pool(THEIRS)) == (2, 2)


def test_a16_a_veteran_returns_her_point_and_her_squad_then_none(table):
    table.muster(AGNA)
    table.slay("Agna Veteran")
    assert table.pool() == 2
    table.destroy("Agna")
    assert table.pool() == 2


def test_a16_seraphim_return_theirs_with_the_last_sister(table):
    table.muster("5 Seraphim, veteran")
    table.slay("Seraphim Veteran")
    table.slay("Seraphim", 3)
    assert table.pool() == 1
    table.slay("Seraphim")
    assert table.pool() == 2


def test_a16_the_last_sister_may_be_the_veteran(table):
    table.muster("5 Seraphim, veteran")
    table.slay("Seraphim", 4)
    assert (table.pool(), table.size("Seraphim")) == (1, 1)
    table.slay("Seraphim Veteran")
    assert (table.pool(), table["Seraphim"].status) == (2, Status.SLAIN)


def test_a16_a_squad_faithful_only_through_a_canoness_returns_none(table):
    table.muster('10 Battle Sisters "Bare"; Canoness, joins Bare')
    table.destroy("Bare")
    assert (table.pool(), table["Canoness"].on_table, table.size("Canoness")) == (2, True, 1)


def test_a16_a_squads_stated_contribution_is_its_veterans(table):
    table.muster(f"{AGNA}, faith 2")
    table.slay("Agna Veteran")
    assert table.pool() == 4


def test_a16_coming_back_earns_no_second_refund(table):
    table.muster(f"{AGNA}, priest")
    table.destroy("Agna")
    table.bring_back("Agna")
    assert (table.size("Agna"), table.pool()) == (11, 2)
    assert table.destroy("Agna").find(Martyred).withheld == "already"
    assert table.pool() == 2


def test_a17_fleeing_returns_nothing_for_the_unit_or_its_characters(table):
    table.muster(f"{AGNA}, priest; Canoness, joins Agna")
    table.flee("Agna")
    assert {piece.status for piece in table.state.pieces.values()} == {Status.FLED}
    assert table.pool() == 3


def test_a17_a_character_named_alone_flees_alone(table):
    table.muster(f"{AGNA}; Canoness, joins Agna")
    table.flee("Canoness")
    assert (table.size("Agna"), table.pool()) == (10, 3)


def test_a17_one_who_fled_has_not_used_up_her_martyrdom(table):
    table.muster("8 Seraphim")
    table.slay("Seraphim", 5)
    table.flee("Seraphim")
    table.bring_back("Seraphim")
    assert table.size("Seraphim") == 3
    table.destroy("Seraphim")
    assert table.pool() == 2


@pytest.mark.parametrize("removal", ["slay", "destroy", "flee"])
def test_a22_celestine_returns_nothing_and_costs_d6_the_first_time(table, removal):
    table.muster("Saint Celestine; Canoness")
    getattr(table, removal)("Saint Celestine", dice=(2,))
    assert table.pool() == 3
    table.bring_back("Saint Celestine")
    table.slay("Saint Celestine")
    assert table.pool() == 3


@pytest.mark.parametrize(("roll", "after_a_martyr"), [(5, 2), (6, 0)])
def test_a22_only_a_pool_taken_below_zero_ends_martyrdom(table, roll, after_a_martyr):
    table.muster("Saint Celestine; Canoness")
    table.slay("Saint Celestine", dice=(roll,))
    assert table.pool() == 0
    table.slay("Canoness")
    assert table.pool() == after_a_martyr


def test_casualties_take_the_veteran_last_and_never_a_priest_or_character(table):
    table.muster(f"{AGNA}, priest; Canoness, joins Agna")
    table.slay("Agna", 9)
    assert table["Agna Veteran"].on_table
    assert table.slay("Agna", 50).find(Slain).count == 1
    assert [piece.name for piece in table.state.pieces.values() if piece.on_table] == ["Agna Priest", "Canoness"]
    assert table.size("Canoness") == 2


def test_destroyed_takes_the_veteran_and_priest_and_leaves_a_character(table):
    table.muster(f"{AGNA}, priest; Canoness, joins Agna")
    table.destroy("Agna")
    assert [piece.name for piece in table.state.pieces.values() if piece.on_table] == ["Canoness"]


def test_the_dead_take_no_more_losses(table):
    table.muster("Canoness")
    table.slay("Canoness")
    with refused("off the table"):
        table.slay("Canoness")


def test_dice_are_refused_where_nothing_is_rolled(table):
    table.muster(AGNA)
    with refused("Nothing is rolled"):
        table.slay("Agna", dice=(3,))
