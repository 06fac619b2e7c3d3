from bot.armies.traits import read_edit
from bot.rules.core.corrections import Adjust, Edit
from bot.rules.core.muster import Muster, full_strength
from bot.rules.core.phases import ChangePhase, GiveFirstTurn
from bot.rules.core.stores import Store
from bot.values import copy_with
from tests.rules.tabletop import AGNA, ASSAULT, BOB, LIGHT, MOVEMENT, OURS, SHOOTING, THEIRS, Tabletop, refused


def names(table):
    return [piece.name for piece in table.state.pieces.values()]


def edit(table, name, /, traits=None, **changes):
    profile = read_edit(table[name].profile, traits).profile if traits else table[name].profile
    table.do(Edit(table[name].id, copy_with(profile, **changes)))


def test_repeats_are_numbered_from_2_across_both_armies(table):
    table.muster("Battle Sisters, veteran; Battle Sisters, veteran")
    table.muster("battle sisters, priest", THEIRS)
    assert names(table) == [
        *("Battle Sisters", "Battle Sisters Veteran", "Battle Sisters 2", "Battle Sisters 2 Veteran"),
        *("Battle Sisters 3", "Battle Sisters 3 Priest"),
    ]


def test_a_later_list_can_join_a_unit_on_the_table(table):
    table.muster(AGNA)
    table.muster("Canoness, joins agna")
    assert table.size("Agna") == 11


def test_a_side_holds_200_pieces(table):
    table.muster("\n".join(f'"Mob {n}x"' for n in range(200)))
    with refused("at most 200"):
        table.muster("Canoness")


def test_a_character_brings_her_company_when_she_joins(table):
    table.muster(f"{AGNA}; Canoness, priest")
    table.join("Canoness", "Agna Veteran")
    assert table.size("Agna") == 12


def test_only_characters_join_and_only_their_own_side(table):
    table.muster(f"{AGNA}; Seraphim; Canoness")
    table.muster("5 Mob", THEIRS)
    for piece in ("Seraphim", "Agna Veteran"):
        with refused("is neither"):
            table.join(piece, "Canoness")
    with refused("other side"):
        table.join("Canoness", "Mob")
    with refused("in that unit already"):
        table.join("Canoness", "Canoness")


def test_an_edit_renames_the_veteran_too_and_moves_the_pool_and_stores(table):
    table.muster(f"{AGNA}; Canoness")
    edit(table, "Agna", name="Lucia")
    edit(table, "Canoness", "faith points 3, destiny 2")
    assert names(table) == ["Lucia", "Lucia Veteran", "Canoness"]
    assert (table.pool(), table["Canoness"].destiny) == (4, 2)
    with refused("Another piece"):
        edit(table, "Lucia", name="canoness")


def test_removing_a_piece_takes_back_all_that_it_gave(table):
    table.muster(f"{AGNA}, priest; Canoness, joins Agna")
    table.slay("Agna Veteran")
    table.remove("Agna")
    assert (names(table), table.pool(), table.size("Canoness")) == (["Canoness"], 2, 1)


def test_removing_a_squad_spares_a_priest_who_only_joined_it(table):
    table.muster(f"{AGNA}; Priest, joins Agna")
    table.remove("Agna")
    assert (names(table), table.size("Priest")) == (["Priest"], 1)


def test_removing_is_refused_once_its_points_are_spent(table):
    table.muster("Canoness")
    table.attempt("Canoness", LIGHT)
    with refused("spent"):
        table.remove("Canoness")


def test_a_veteran_returns_to_her_squad_but_not_without_it(table):
    table.muster(AGNA)
    table.slay("Agna Veteran")
    table.bring_back("Agna Veteran")
    assert table.size("Agna") == 10
    table.destroy("Agna")
    with refused("Return Agna instead"):
        table.bring_back("Agna Veteran")


def test_adjusting_stays_within_what_can_be(table):
    table.muster(AGNA)
    agna = table["Agna"].id
    with refused("from 1 to -1"):
        table.grant(-2)
    with refused("from 1 to 200"):
        table.do(Adjust("models", -10, OURS, agna))
    with refused("Name the unit"):
        table.do(Adjust(Store.DESTINY, 1, OURS))
    table.do(Adjust("models", -9, OURS, agna))
    assert (table.size("Agna"), table.pool()) == (1, 1)


def test_a_saved_army_is_at_full_strength(table):
    table.muster(f"{AGNA}, priest; Canoness, joins Agna")
    table.slay("Agna", 4)
    table.slay("Canoness")
    later = Tabletop()
    later.do(Muster(full_strength(table.state, OURS), OURS))
    assert (later.size("Agna"), later.pool()) == (12, 3)


def test_the_first_turn_changes_hands_only_until_play_begins(table):
    table.muster(AGNA)
    table.do(GiveFirstTurn(THEIRS))
    assert (table.state.turn, table.state.active, table.state.phase) == (1, THEIRS, MOVEMENT)
    table.next_phase()
    with refused("Play has begun"):
        table.do(GiveFirstTurn(OURS))


def test_the_phase_goes_forward_to_the_next_such_and_either_side_may_move_it(table):
    table.do(ChangePhase(ASSAULT), BOB)
    with refused("already"):
        table.do(ChangePhase(ASSAULT))
    table.do(ChangePhase(SHOOTING, OURS))
    assert (table.state.turn, table.state.active, table.state.phase) == (2, OURS, SHOOTING)
    table.do(ChangePhase(side=THEIRS))
    assert (table.state.turn, table.state.active, table.state.phase) == (2, THEIRS, MOVEMENT)
