import pytest

from bot.dice.notation import read, read_chain
from bot.rules import actions as do
from bot.rules import events as ev
from tests.rules.tabletop import AGNA, ALICE, ASSAULT, BOB, GUIDANCE, OURS, SPIRIT, THEIRS, Loaded, refused


@pytest.fixture
def table(table):
    table.muster(AGNA)
    table.muster("5 Seraphim", THEIRS)
    return table


def hit(table, dice, *faces):
    action = do.RollToHit(table["Agna"].id, read_chain(dice)[0], table["Seraphim"].id)
    return table.do(action, cup=Loaded(*faces)).find(ev.AttackRolled).attack


def wound(table, *faces, by=ALICE):
    return table.do(do.RollToWound(OURS), by, cup=Loaded(*faces)).find(ev.AttackRolled).attack


def save(table, *faces, special=None, by=BOB):
    return table.do(do.RollSaves(OURS, special), by, cup=Loaded(*faces)).find(ev.AttackRolled).attack


def test_each_stage_is_rolled_by_its_own_side(table):
    assert hit(table, "4 3+ 4+ 3+", 2, 3, 4, 6).hits == 3
    with refused("attacker"):
        wound(table, by=BOB)
    assert wound(table, 3, 4, 6).wounds == 2
    with refused("defender"):
        save(table, by=ALICE)
    assert save(table, 2, 3).unsaved == 1
    assert table.state.attacks == (None, None)


@pytest.mark.parametrize(("special", "faces", "unsaved"), [(None, (3,), 2), (5, (3, 5, 4), 1)])
def test_under_guidance_wounding_6s_skip_the_armour_save(table, special, faces, unsaved):
    hit(table, "4 3+ 4+ 3+", 6, 6, 6, 6)
    table.attempt("Agna", GUIDANCE, (1, 1), move_to=1)
    attack = wound(table, 6, 6, 4, 1)
    assert (attack.wounds, attack.sixes) == (3, 2)
    assert save(table, *faces, special=special).unsaved == unsaved


def test_a_failed_guidance_counts_no_6s_apart(table):
    hit(table, "2 3+ 4+ 3+", 6, 6)
    table.attempt("Agna", GUIDANCE, (6, 6), move_to=1)
    assert wound(table, 6, 6).sixes == 0


@pytest.mark.parametrize("dice", ["2 3+ 4+ 5+", "2 3+ 4+"])
def test_spirit_of_the_martyr_saves_every_wound_on_the_armours_number(table, dice):
    table.go_to(ASSAULT)
    table.attempt("Seraphim", SPIRIT, (6, 6))
    table.attempt("Agna", GUIDANCE, (1, 1))
    hit(table, dice, 6, 6)
    wound(table, 6, 4)
    assert save(table, 3, 3).unsaved == 0


def test_an_attack_ends_early_with_nothing_left_to_roll(table):
    assert hit(table, "2 3+ 4+ 3+", 1, 2).unsaved == 0
    hit(table, "2 3+ 4+", 6, 6)
    assert wound(table, 4, 1).unsaved == 1
    assert table.state.attacks == (None, None)


def test_an_attack_lapses_with_its_phase(table):
    hit(table, "2 3+ 4+", 6, 6)
    assert table.next_phase().find(ev.AttackDropped)
    with refused("No attack"):
        wound(table)


def test_a_new_attack_or_the_attackers_removal_drops_an_unfinished_one_openly(table):
    hit(table, "2 3+ 4+", 6, 6)
    hit(table, "3 3+ 4+", 6, 6, 6)
    assert table.entries[-1].find(ev.AttackDropped)
    assert table.remove("Agna").find(ev.AttackDropped)


def test_the_target_can_catch_the_phase_up_to_pray_before_saving(table):
    hit(table, "2 3+ 4+ 6+", 6, 6)
    wound(table, 6, 6)
    table.attempt("Seraphim", SPIRIT, (6, 6), move_to=1)
    assert save(table, 3, 3).unsaved == 0


def test_each_attacks_losses_are_recorded_once_in_any_order_and_not_after_an_undo(table):
    seraphim = table["Seraphim"].id
    for wounds in (1, 2, 3):
        hit(table, f"{wounds} 3+ 4+", 6, 6, 6)
        wound(table, 6, 6, 6)
    table.do(do.Undo(), agreed_by=BOB)
    table.do(do.TakeToll(seraphim, 2), BOB)
    table.do(do.TakeToll(seraphim, 1), BOB)
    for wounds in (2, 3):
        with refused("recorded already, or their attack was undone"):
            table.do(do.TakeToll(seraphim, wounds), BOB)
    assert table.size("Seraphim") == 2


def test_a_roll_off_rolls_again_only_for_those_tied_at_the_top(table):
    event = table.do(do.RollOff(read("1d6"), 3), cup=Loaded(5, 2, 5, 1, 4)).find(ev.RolledOff)
    assert (event.totals, event.winner) == (((5, 1), (2,), (5, 4)), 2)
