import pytest

from bot.dice.notation import read
from bot.rules import rulebook
from bot.rules.core.corrections import Adjust
from bot.rules.core.ending import End, Ended
from bot.rules.core.refusals import NeedsConsent
from bot.rules.core.rolls import Note, RollDice
from bot.rules.core.seats import LeaveSeat, Replace, TakeSeat
from bot.rules.core.stores import Store
from bot.rules.core.undo import Undo
from tests.rules.tabletop import AGNA, ALICE, BOB, CAROL, HAND, LIGHT, MODERATOR, OURS, THEIRS, Tabletop, refused


def asks(*players):
    return pytest.raises(NeedsConsent, check=lambda consent: list(consent.players) == list(players))


@pytest.fixture
def contested(table):
    table.muster(AGNA)
    table.muster("5 Mob", THEIRS)
    return table


def test_nobody_touches_the_other_sides_pieces_even_by_overrule(contested):
    with refused("other side's piece"):
        contested.attempt("Agna", LIGHT, by=BOB, overrule=True)
    with refused("not playing"):
        contested.slay("Agna", by=CAROL)
    with refused("other side's piece"):
        contested.slay("Agna", by=BOB, moderator=True)
    with refused("theirs to adjust"):
        contested.do(Adjust(Store.FAITH_POINTS, -1, OURS), BOB)


def test_one_person_keeps_both_sides_until_somebody_joins():
    table = Tabletop(opponent=None)
    table.muster("5 Mob", THEIRS)
    table.slay("Mob", by=ALICE)
    with asks(ALICE):
        table.do(TakeSeat(), BOB)
    table.do(TakeSeat(), BOB, agreed_by=ALICE)
    with refused("other side's piece"):
        table.slay("Mob", by=ALICE)


def test_joining_a_held_side_takes_a_tap_from_that_side_or_a_moderator(table):
    with asks(BOB):
        table.do(TakeSeat(THEIRS), CAROL)
    with refused("not yours to give"):
        table.do(TakeSeat(THEIRS), CAROL, agreed_by=ALICE)
    with refused("not playing"):
        table.do(TakeSeat(THEIRS), CAROL, agreed_by=CAROL)
    table.do(TakeSeat(THEIRS), CAROL, agreed_by=MODERATOR)
    assert table.game.holders(THEIRS) == [BOB, CAROL]


def test_nobody_changes_sides_even_after_leaving(table):
    table.do(LeaveSeat(), BOB)
    with refused("changes sides"):
        table.do(TakeSeat(OURS), BOB, agreed_by=ALICE)
    with refused("changes sides"):
        table.do(Replace(ALICE, BOB), MODERATOR)
    with refused("last player"):
        table.do(LeaveSeat(), ALICE)


def test_only_a_moderator_replaces_a_player_and_no_result_falls_on_one_who_never_played(contested):
    for player in (ALICE, BOB, CAROL):
        with refused("Only a moderator"):
            contested.do(Replace(BOB, CAROL), player)
    contested.do(Replace(BOB, CAROL), MODERATOR)
    assert contested.game.holders(THEIRS) == [CAROL]
    contested.do(End(OURS, as_moderator=True), MODERATOR)
    assert [contested.game.outcome_for(player) for player in (BOB, CAROL)] == ["lost", None]


def test_declining_a_game_by_leaving_it_is_no_defeat(table):
    table.do(LeaveSeat(), BOB)
    table.do(End(winner=OURS), ALICE)
    assert table.game.outcome_for(ALICE) is table.game.outcome_for(BOB) is None


def test_conceding_takes_only_your_own_tap(contested):
    contested.do(End(winner=THEIRS), ALICE)
    assert [contested.game.outcome_for(player) for player in (ALICE, BOB)] == ["lost", "won"]


@pytest.mark.parametrize("ending", [End(winner=OURS), End(), End(abandoned=True)])
def test_any_other_result_takes_the_other_sides_tap(contested, ending):
    with asks(BOB):
        contested.do(ending, ALICE)
    for impostor in (ALICE, MODERATOR):
        with refused("not yours to give"):
            contested.do(ending, ALICE, agreed_by=impostor)
    assert contested.do(ending, ALICE, agreed_by=BOB).find(Ended).how == "agreed"


def test_a_game_that_no_second_person_played_can_be_closed_alone_and_counts_for_nobody(table):
    with asks(ALICE):
        table.do(End(winner=THEIRS), BOB)
    with asks(BOB):
        table.do(End(winner=OURS), ALICE)
    table.do(End(winner=OURS, alone=True), ALICE)
    assert table.game.outcome_for(ALICE) is table.game.outcome_for(BOB) is None


def test_walking_out_does_not_shed_a_defeat(contested):
    contested.do(LeaveSeat(), BOB)
    contested.do(End(winner=OURS), ALICE)
    assert contested.game.outcome_for(BOB) == "lost"


def test_ending_is_final_and_only_a_moderator_corrects_the_result(contested):
    with refused("Only a moderator"):
        contested.do(End(OURS, as_moderator=True), ALICE)
    contested.do(End(OURS, as_moderator=True), MODERATOR)
    with refused("has ended"):
        contested.do(Undo())
    with refused("Only a moderator"):
        contested.do(End(THEIRS), BOB)
    contested.do(End(), MODERATOR)
    assert contested.game.outcome_for(ALICE) == "drawn"


def test_a_full_game_refuses_play_and_can_still_be_ended(contested, monkeypatch):
    monkeypatch.setattr(rulebook, "MAX_ENTRIES", contested.game.entries)
    with refused("full"):
        contested.next_phase()
    assert contested.do(End(THEIRS)).find(Ended)


def test_your_own_action_with_no_dice_is_undone_alone_and_repeatedly(contested):
    contested.slay("Agna", 2)
    contested.slay("Agna", 3)
    contested.do(Note(), BOB)
    contested.do(Undo())
    contested.do(Undo())
    assert contested.size("Agna") == 10
    with asks(BOB):
        contested.do(Undo())


@pytest.mark.parametrize("dice", [(), (1, 1)])
def test_undoing_dice_takes_the_other_sides_tap_and_so_does_all_before_them(contested, dice):
    contested.slay("Agna")
    contested.attempt("Agna", LIGHT, dice)
    with asks(BOB):
        contested.do(Undo())
    contested.do(Undo(), agreed_by=BOB)
    assert contested.pool() == 1
    with asks(BOB):
        contested.do(Undo())


def test_undo_passes_over_a_plain_roll_but_then_needs_a_tap(contested):
    contested.slay("Agna")
    contested.do(RollDice(read("2d6")), BOB)
    with asks(BOB):
        contested.do(Undo())
    contested.do(Undo(), agreed_by=BOB)
    assert contested.size("Agna") == 10


def test_undo_passes_over_a_change_of_player(contested):
    contested.slay("Agna")
    contested.do(TakeSeat(THEIRS), CAROL, agreed_by=BOB)
    contested.do(Undo())
    assert (contested.size("Agna"), contested.game.holders(THEIRS)) == (10, [BOB, CAROL])


def test_the_other_side_undoes_an_overrule_alone(contested):
    contested.attempt("Agna", HAND, overrule=True)
    with asks(BOB):
        contested.do(Undo(), ALICE)
    contested.do(Undo(), BOB)
    assert contested.pool() == 1


def test_the_start_of_a_game_is_not_undone(table):
    with refused("nothing to undo"):
        table.do(Undo())
