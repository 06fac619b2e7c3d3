from bot.dice.notation import read
from bot.rules.core.rolls import RolledOff, RollOff
from tests.rules.tabletop import ALICE, BOB, Loaded


def test_a_roll_off_rolls_again_only_for_those_tied_at_the_top(table):
    event = table.do(RollOff(read("1d6"), (ALICE, None, BOB)), cup=Loaded(5, 2, 5, 1, 4)).find(RolledOff)
    assert (event.totals, event.winner, "The winner is Bob" in table.told) == (((5, 1), (2,), (5, 4)), 2, True)
