import itertools
from fractions import Fraction

import pytest

from bot.reports.sentences import lines
from bot.rules.core.phases import Lapsed
from bot.rules.core.ruling import Overruled
from bot.rules.core.undo import Undo
from bot.rules.faith.acts import Act
from bot.rules.faith.attempts import Attempt, Figure
from bot.rules.faith.eligibility import open_acts
from tests.rules.tabletop import (
    AGNA,
    ASSAULT,
    BOB,
    GUIDANCE,
    HAND,
    LIGHT,
    LITANIES,
    MOVEMENT,
    OURS,
    PASSION,
    SHOOTING,
    SIMULACRUM,
    SPIRIT,
    THEIRS,
    Tabletop,
    objected,
    refused,
)  # fmt: skip

UNDER = [0, 1, 3, 6, 10, 15, 21, 26, 30, 33, 35, 35, 35, 35]
OVER = [36, 36, 35, 33, 30, 26, 21, 15, 10, 6, 3, 1, 0, 0]
PASS_UNDER, PASS_OVER = (1, 1), (6, 6)


def told(table):
    return "\n".join(lines(table.entries[-1], table.write))


@pytest.mark.parametrize("act", Act)
def test_all_36_rolls_at_every_size_give_the_published_odds(act):
    for size, passes in enumerate(UNDER if act in (HAND, GUIDANCE) else OVER, 1):
        table = Tabletop()
        table.muster(f'{size} Order Militant "Unit", sororitas, faithful, faith points 1')
        table.go_to(MOVEMENT if act is LIGHT else ASSAULT)
        ready, results = table.game, []
        for dice in itertools.product(range(1, 7), repeat=2):
            table.game = ready
            results.append(table.attempt("Unit", act, dice, overrule=not passes))
        assert sum(result.passed for result in results) == passes
        assert results[0].chance == passes / 36


@pytest.mark.parametrize(
    ("side", "phase", "acts"),
    [
        (OURS, MOVEMENT, [LIGHT]),
        (OURS, SHOOTING, [GUIDANCE]),
        (OURS, ASSAULT, [HAND, GUIDANCE, PASSION, SPIRIT]),
        (THEIRS, MOVEMENT, []),
        (THEIRS, SHOOTING, [SPIRIT]),
        (THEIRS, ASSAULT, [HAND, GUIDANCE, PASSION, SPIRIT]),
    ],
)
def test_each_act_has_its_phases(table, side, phase, acts):
    table.muster(AGNA)
    table.go_to(phase, side)
    assert open_acts(table.state, OURS) == acts
    for act in set(Act) - set(acts):
        with objected("is for"):
            table.attempt("Agna", act)


def test_light_lasts_until_the_next_own_movement_phase_begins(table):
    table.muster(AGNA)
    table.attempt("Agna", LIGHT, PASS_OVER)
    table.go_to(ASSAULT, THEIRS)
    assert table.effects("Agna") == {LIGHT}
    assert table.next_phase().events[0].lapsed == (Lapsed("Agna", LIGHT, "Light of the Emperor"),)
    assert table.effects("Agna") == set()


@pytest.mark.parametrize(
    ("act", "dice"), [(HAND, PASS_UNDER), (GUIDANCE, PASS_UNDER), (PASSION, PASS_OVER), (SPIRIT, PASS_OVER)]
)
def test_the_other_acts_last_the_phase(table, act, dice):
    table.muster(AGNA)
    table.go_to(ASSAULT)
    table.attempt("Agna", act, dice)
    assert table.effects("Agna") == {act}
    table.next_phase()
    assert table.effects("Agna") == set()


@pytest.mark.parametrize(
    ("act", "dice", "effect"),
    [(HAND, PASS_UNDER, "S5, I1"), (PASSION, PASS_OVER, "I5"), (SPIRIT, PASS_OVER, "3+ invulnerable")],
)
def test_an_effect_is_told_in_the_units_own_numbers(table, act, dice, effect):
    table.muster(AGNA)
    table.go_to(ASSAULT)
    table.attempt("Agna", act, dice)
    assert effect in told(table)


def test_a1_each_army_has_one_pool_that_never_refreshes_and_has_no_cap(table):
    table.muster(f"Canoness; {AGNA}; Seraphim; 10 Battle Sisters; Repentia")
    table.muster("Palatine", THEIRS)
    assert (table.pool(OURS), table.pool(THEIRS)) == (4, 1)
    table.destroy("Canoness")
    for _ in range(6):
        table.next_phase()
    assert (table.pool(OURS), table.pool(THEIRS)) == (6, 1)


def test_a2_a_game_turn_is_two_player_turns_of_three_phases(table):
    seen = []
    for _ in range(7):
        seen.append((table.state.turn, table.state.active, table.state.phase))
        table.next_phase()
    assert seen == [(1, side, phase) for side in (0, 1) for phase in (MOVEMENT, SHOOTING, ASSAULT)] + [(2, 0, MOVEMENT)]


def test_a3_a_sororitas_unit_is_faithful_itself_or_through_a_character(table):
    table.muster(f'Canoness; 10 Battle Sisters "Bare"; Seraphim; {AGNA}; Repentia')
    for unit in ("Bare", "Repentia"):
        with objected("not Faithful"):
            table.attempt(unit, LIGHT)
    table.join("Canoness", "Bare")
    assert all(table.attempt(unit, LIGHT, PASS_OVER).passed for unit in ("Bare", "Seraphim", "Agna"))


def test_a4_a_faithless_character_stops_the_acts_even_beside_a_canoness(table):
    table.muster(f"{AGNA}; Canoness, joins Agna; Inquisitor, joins Agna")
    for named in ("Agna", "Canoness"):
        with objected("Inquisitor is not Faithful"):
            table.attempt(named, LIGHT)
    table.leave("Inquisitor")
    assert table.attempt("Agna", LIGHT, PASS_OVER).passed


def test_a4_a_priest_adds_to_size_and_shares_effects_but_makes_nobody_faithful(table):
    table.muster(f'{AGNA}, priest; 10 Battle Sisters "Bare", priest')
    with objected("not Faithful"):
        table.attempt("Bare", LIGHT)
    assert table.attempt("Agna", LIGHT, PASS_OVER).size == 11
    assert table.effects("Agna Priest") == {LIGHT}


def test_a5_a_squad_stays_faithful_until_the_phase_ends(table):
    table.muster(AGNA)
    table.go_to(ASSAULT)
    table.slay("Agna Veteran")
    assert table.attempt("Agna", HAND, (3, 4)).passed
    table.go_to(SHOOTING)
    with objected("not Faithful"):
        table.attempt("Agna", SPIRIT)


def test_a5_a_death_recorded_while_the_phase_is_behind_is_caught_up_once(table):
    table.muster(f"{AGNA}; Canoness")
    table.slay("Agna Veteran")
    with objected("is for") as objection:
        table.attempt("Agna", HAND)
    assert objection.value.fits == [2, 5]

    table.do(Attempt(table["Agna"].id, HAND, move_to=2))
    assert table.attempt("Agna", GUIDANCE, (3, 4)).passed
    with objected("is for") as objection:
        table.attempt("Agna", LIGHT)
    assert objection.value.fits == []


def test_a5_walking_away_gives_no_grace(table):
    table.muster('10 Battle Sisters "Bare"; Canoness, joins Bare')
    table.leave("Canoness")
    with objected("not Faithful"):
        table.attempt("Bare", LIGHT)


def test_a6_an_attempt_costs_a_point_pass_or_fail_and_none_is_made_without(table):
    table.muster(f"{AGNA}; Seraphim")
    table.go_to(ASSAULT)
    assert table.attempt("Agna", HAND, PASS_UNDER).passed
    assert not table.attempt("Agna", SPIRIT, PASS_UNDER).passed
    assert table.pool() == 0
    with refused("pool is empty"):
        table.attempt("Seraphim", HAND, overrule=True)


def test_a6_a_refused_attempt_costs_nothing(table):
    table.muster(AGNA)
    with objected("Assault"):
        table.attempt("Agna", HAND)
    assert table.pool() == 1


def test_a7_size_is_every_model_now_in_the_unit(table):
    table.muster(f"{AGNA}, priest; Canoness, joins Agna")
    assert table.size("Agna") == 12
    table.leave("Canoness")
    table.slay("Agna Priest")
    table.slay("Agna", 9)
    assert table.attempt("Agna", LIGHT, PASS_UNDER).size == 1


def test_a8_only_the_roll_under_acts_fail_on_a_12(table):
    table.muster('12 Battle Sisters "Agna", veteran; Canoness')
    table.go_to(ASSAULT)
    assert [table.attempt("Agna", act, (6, 6)).passed for act in (HAND, GUIDANCE, SPIRIT)] == [False, False, True]


def test_a9_each_act_gets_one_try_a_phase_and_different_acts_combine(table):
    table.muster(f"{AGNA}; Canoness; Seraphim")
    table.go_to(ASSAULT)
    table.attempt("Agna", PASSION, PASS_UNDER)
    with objected("one try"):
        table.attempt("Agna", PASSION)
    table.attempt("Agna", GUIDANCE, PASS_UNDER)
    table.attempt("Agna", SPIRIT, PASS_OVER)
    assert table.effects("Agna") == {GUIDANCE, SPIRIT}
    table.go_to(ASSAULT, THEIRS)
    assert table.attempt("Agna", PASSION, PASS_OVER).passed


def test_a9_leaving_and_joining_earns_no_second_try(table):
    table.muster(f"{AGNA}; Canoness, joins Agna; Seraphim")
    table.attempt("Agna", LIGHT, PASS_UNDER)
    table.leave("Canoness")
    for named in ("Canoness", "Agna"):
        with objected("one try"):
            table.attempt(named, LIGHT)
    table.join("Canoness", "Seraphim")
    with objected("Canoness attempted"):
        table.attempt("Seraphim", LIGHT)


@pytest.mark.parametrize(("first", "second"), [(HAND, PASSION), (PASSION, HAND)])
def test_a10_a_success_blocks_the_other_of_hand_and_passion_and_a_failure_does_not(table, first, second):
    passing = {HAND: PASS_UNDER, PASSION: PASS_OVER}
    table.muster(f"{AGNA}; Seraphim; Canoness")
    table.go_to(ASSAULT)
    table.attempt("Agna", first, passing[first])
    with objected("cannot share"):
        table.attempt("Agna", second)
    table.attempt("Seraphim", first, passing[second])
    assert table.attempt("Seraphim", second, passing[second]).passed


def test_a11_the_moment_is_shown_and_not_policed(table):
    table.muster(f"{AGNA}; Canoness")
    table.go_to(ASSAULT)
    table.attempt("Agna", GUIDANCE, PASS_UNDER)
    assert table.attempt("Agna", PASSION, PASS_OVER).passed
    assert "at the start of the phase" in told(table)


@pytest.mark.parametrize("act", Act)
@pytest.mark.parametrize(("dice", "passed"), [((5, 4), True), ((1, 1), True), ((5, 5), False)])
def test_a12_a_lone_character_tests_on_leadership(table, act, dice, passed):
    table.muster("Palatine")
    table.go_to(MOVEMENT if act is LIGHT else ASSAULT)
    tested = table.attempt("Palatine", act, dice)
    assert (tested.passed, tested.leadership, table.pool()) == (passed, 9, 0)


def test_a12_in_a_sororitas_unit_naming_her_tests_the_unit(table):
    table.muster("5 Seraphim; Canoness, joins Seraphim")
    tested = table.attempt("Canoness", LIGHT, (2, 3))
    assert (tested.unit.name, tested.size, tested.leadership, tested.passed) == ("Seraphim", 6, None, False)


def test_a12_characters_who_join_only_each_other_test_on_leadership(table):
    table.muster("Canoness; Palatine, joins Canoness")
    assert table.attempt("Palatine", LIGHT, (4, 5)).leadership == 9
    assert table.effects("Canoness") == {LIGHT}


@pytest.mark.parametrize("write", ["Repentia", "Inquisitor"])
def test_a13_in_any_other_unit_her_acts_cover_only_her(table, write):
    table.muster(f"{write}; Canoness, joins {write}")
    with objected("Name Canoness"):
        table.attempt(write, LIGHT)
    assert table.attempt("Canoness", LIGHT, (5, 5)).leadership == 10
    assert (table.effects("Canoness"), table.effects(write)) == ({LIGHT}, set())


def test_a14_an_effect_outlives_changes_of_size_and_leader(table):
    table.muster(f"{AGNA}; Canoness, joins Agna")
    table.attempt("Agna", LIGHT, PASS_OVER)
    table.leave("Canoness")
    table.slay("Agna Veteran")
    table.next_phase()
    assert table.effects("Agna") == table.effects("Canoness") == {LIGHT}


def test_a14_a_latecomer_lacks_the_effect_and_cancels_fearless_while_she_stays(table):
    table.muster(f"{AGNA}; Canoness")
    table.attempt("Agna", LIGHT, PASS_OVER)
    table.go_to(SHOOTING)
    table.attempt("Agna", GUIDANCE, PASS_UNDER)
    table.join("Canoness", "Agna")
    assert "not Fearless" in told(table)
    assert (table.effects("Canoness"), table.effects("Agna")) == (set(), {GUIDANCE})
    table.leave("Canoness")
    table.muster("Priest, joins Agna")
    assert table.effects("Agna") == {LIGHT, GUIDANCE}


@pytest.mark.parametrize(("size", "act"), [(13, PASSION), (1, HAND)])
def test_a18_a_hopeless_test_is_refused_with_overrule(table, size, act):
    table.muster(AGNA)
    table.go_to(ASSAULT)
    with objected("cannot pass"):
        table.attempt("Agna", act, size=size)
    assert not table.attempt("Agna", act, size=size, overrule=True).passed
    assert table.entries[-1].find(Overruled)


def test_a19_an_act_cannot_be_resisted_or_turned_by_destiny(table):
    table.muster(f"{AGNA}, destiny 3")
    table.muster("Barge, faith 3, destiny 3", THEIRS)
    table.attempt("Agna", LIGHT, (4, 5))
    with refused("No opposed roll"):
        table.resist(1)
    with refused("No opposed roll"):
        table.destiny(1, by=BOB)


def test_a20_litanies_need_no_test_and_no_point_once_a_game(table):
    table.muster('20 Battle Sisters "Agna"; Canoness, litanies, joins Agna')
    table.grant(-2)
    tested = table.attempt("Agna", LIGHT, using=LITANIES)
    assert (tested.passed, tested.roll, table.pool()) == (True, None, 0)
    table.go_to(ASSAULT)
    with refused("once a game"):
        table.attempt("Agna", HAND, using=LITANIES, overrule=True)


def test_a20_the_other_rules_still_apply_to_litanies(table):
    table.muster("Canoness, litanies")
    with objected("Assault"):
        table.attempt("Canoness", HAND, using=LITANIES)
    table.attempt("Canoness", LIGHT, using=LITANIES)
    with objected("one try"):
        table.attempt("Canoness", LIGHT)


def test_a20_the_cloak_makes_her_save_2(table):
    table.muster("5 Seraphim; Canoness, cloak, joins Seraphim")
    table.go_to(ASSAULT)
    assert table.attempt("Seraphim", SPIRIT, PASS_OVER).figures == (Figure("Seraphim", 3), Figure("Canoness", 2))


@pytest.mark.parametrize(("act", "dice", "shown"), [(HAND, (6, 6, 4), "= **10**"), (SPIRIT, (1, 4, 6), "= **10**")])
def test_a21_the_simulacrum_keeps_the_two_dice_that_suit(table, act, dice, shown):
    table.muster(f"{AGNA}, simulacrum")
    table.go_to(ASSAULT)
    tested = table.attempt("Agna", act, dice, using=SIMULACRUM)
    assert tested.passed
    assert tested.chance == float(Fraction(212, 216) if act is HAND else Fraction(77, 216))
    assert shown in told(table)


def test_a21_once_a_player_turn_and_never_on_leadership(table):
    table.muster(f"{AGNA}, simulacrum; Canoness")
    table.attempt("Agna", LIGHT, using=SIMULACRUM)
    table.go_to(ASSAULT)
    with objected("this player turn"):
        table.attempt("Agna", HAND, using=SIMULACRUM)
    with objected("Leadership"):
        table.attempt("Canoness", HAND, using=SIMULACRUM)
    table.go_to(SHOOTING)
    assert len(table.attempt("Agna", SPIRIT, using=SIMULACRUM).roll.faces) == 3


def test_the_true_size_corrects_the_rank_and_file_on_the_way(table):
    table.muster(f"{AGNA}, priest")
    assert table.attempt("Agna", LIGHT, (3, 3), size=6).passed
    assert (table["Agna"].models, table.pool()) == (4, 0)


def test_an_act_out_of_phase_offers_each_phase_in_which_it_next_fits(table):
    table.muster(AGNA)
    with objected("is for") as objection:
        table.attempt("Agna", GUIDANCE)
    assert objection.value.fits == [1, 2, 5]
    before = table.state
    table.attempt("Agna", GUIDANCE, move_to=5)
    assert (table.state.active, table.state.phase) == (THEIRS, ASSAULT)
    table.do(Undo(), agreed_by=BOB)
    assert table.state == before


def test_no_move_is_offered_where_waiting_would_not_help(table):
    table.muster('10 Battle Sisters "Bare"; Canoness')
    with objected("is for") as objection:
        table.attempt("Bare", HAND)
    assert objection.value.fits == []


@pytest.mark.parametrize(("dice", "words"), [((7, 1), "no 7"), ((0, 1), "no 0"), ((3,), "2D6"), ((1, 2, 3), "2D6")])
def test_faces_that_no_roll_has_are_refused(table, dice, words):
    table.muster(AGNA)
    with refused(words):
        table.attempt("Agna", LIGHT, dice)


def test_table_dice_are_refused_in_a_game_without_them():
    table = Tabletop(table_dice=False)
    table.muster(AGNA)
    with refused("The bot rolls"):
        table.attempt("Agna", LIGHT, (6, 6))
