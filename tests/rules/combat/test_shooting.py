import pytest

from bot.dice.chain import Stage
from bot.rules.combat.answers import SetSavesAtOnce
from bot.rules.combat.attacks import remembered
from bot.rules.combat.changes import Change, Setting
from bot.rules.combat.figures import MissingFigures, Stat, Supply
from bot.rules.combat.moved_losses import MoveLoss
from bot.rules.combat.state import Wait
from bot.rules.combat.volleys import ranges
from bot.rules.core.profiles import Profile
from tests.rules.combat.battlefield import HUMAN, MARINE, Battlefield, owed
from tests.rules.tabletop import ALICE, BOB, SHOOTING, THEIRS, refused

GUARD = f"10 Guard, {HUMAN}"
AGNA = '10 Battle Sisters "Agna", meltagun, veteran, priest'


def gunner(weapon, count=1):
    return f"{count} Gunners, {MARINE}, weapon Gun {weapon}"


def hurt(target, wounds, weapon="s 4 ap 1"):
    """That many wounds from a gun that cannot miss, with their saves still to roll."""
    field = Battlefield(gunner(f"{weapon} assault {wounds}"), target)
    field.fire(*[6] * 2 * wounds)
    return field


def test_c1_a_missing_figure_is_asked_for_given_by_either_side_and_never_overwritten():
    field = Battlefield(gunner("s 4 assault 1"), "20 Hordes, t 5, veteran")
    with pytest.raises(MissingFigures) as missing:
        field.fire()
    assert missing.value.stats == [Stat.WOUNDS, Stat.SAVE]
    supply = Supply(field["Hordes"].id, Profile("", toughness=1, wounds=1, save=6))
    field.do(supply, ALICE)
    assert "Alice gives Hordes: W1, 6+ save" in field.told
    assert field.shots()[0].wound == Stage(5)
    assert field.fire(6, 6).wait is Wait.SAVES
    with refused("has those figures already"):
        field.do(supply, BOB)


def test_c2_rapid_fire_is_two_shots_within_12_and_each_range_that_differs_is_offered():
    field = Battlefield(AGNA, GUARD)
    assert ranges(field.matchup()) == [24, 12]
    assert [(volley.name, volley.dice) for volley in field.shots(24)] == [("Boltgun", 9)]
    assert [(volley.name, volley.dice) for volley in field.shots(12)][:2] == [("Boltgun", 18), ("Meltagun", 1)]


def test_c2_twin_linked_rerolls_misses_once():
    field = Battlefield(gunner("s 4 assault 3 twin-linked"), GUARD)
    assert owed(field.fire(3, 2, 1, 6, 2, 6, 6)) == 2


def test_c2_a_random_number_of_shots_is_rolled():
    field = Battlefield("Exorcist", GUARD)
    assert owed(field.fire(2, 6, 6, 6, 6, 6, 6)) == 2
    assert "1d6 gives 2 shots" in field.told


def test_firing_moves_the_phase_on_in_the_same_entry():
    field = Battlefield(gunner("s 4 assault 1"), GUARD)
    field.fire()
    assert (field.state.phase, field.game.entries) == (SHOOTING, 4)


def test_c3_a_template_hits_the_number_given_with_no_roll_and_no_cover():
    field = Battlefield(f"Burner, {MARINE}, flamer", GUARD)
    with refused("under the template"):
        field.fire(within=8)
    assert owed(field.fire(3, 3, 2, within=8, changes=[("Flamer", Setting.COVERED, 3)])) == 2
    field.save(6, 6, cover=4)
    assert field.size("Guard") == 8


@pytest.mark.parametrize(
    ("edition", "changes", "dice", "told"),
    [
        (4, [], [3], "1 to hit on 3+"),
        (4, [("Gun", Setting.SCATTER, 1)], [1, 3, 4], "scatter d6"),
        (5, [], [1, 3, 4, 4], "scatter 2d6-4"),
    ],
)
def test_c3_a_blast_rolls_to_hit_or_scatters_and_then_asks_the_number(edition, changes, dice, told):
    field = Battlefield(gunner("s 4 heavy 1 blast"), GUARD, edition)
    assert field.fire(*dice, changes=changes).wait is Wait.BLAST
    assert told in field.told
    assert owed(field.count_blast(3, 6, 6, 1)) == 2


def test_c3_a_blast_that_misses_asks_nothing():
    assert Battlefield(gunner("s 4 heavy 1 blast"), GUARD).fire(2).wait is None


def test_c4_wounds_are_against_the_majoritys_toughness_or_on_a_fixed_roll():
    field = Battlefield(
        f"{gunner('s 4 assault 1')}; Sniper, {HUMAN}, sniper rifle",
        f"{GUARD}; Ogre, character, stats 3 3 5 9 3 3 1 7 5+, joins Guard",
    )
    assert field.shots()[0].wound == Stage(3)
    field.leave("Ogre")
    assert field.shots(target="Ogre")[0].wound is None
    assert field.shots(unit="Sniper", target="Ogre")[0].wound == Stage(4)


@pytest.mark.parametrize(
    ("weapon", "traits", "cover", "told"),
    [
        ("s 4 ap 4", "", None, "3+ armour"),
        ("s 4 ap 3", "", None, "no save"),
        ("s 4 ap 3", "", 5, "5+ cover"),
        ("s 4", "", 4, "3+ armour"),
        ("s 4 ap 2", ", invulnerable 4+", 5, "4+ invulnerable"),
    ],
)
def test_c5_a_wound_gets_one_save_the_best_that_it_is_allowed(weapon, traits, cover, told):
    field = hurt(f"5 Marines, {MARINE}{traits}", 1, weapon)
    field.save(1, 6, cover=cover)
    assert (told in field.told, field.size("Marines")) == (True, 4)


def test_c6_one_wound_on_a_canoness_takes_a_wound_and_returns_no_points():
    field = hurt("Canoness", 1)
    field.save()
    assert (field["Canoness"].wounds, field["Canoness"].on_table, field.pool(THEIRS)) == (2, True, 2)


@pytest.mark.parametrize(("strength", "lives"), [(5, True), (6, False)])
def test_c6_instant_death_is_at_double_toughness(strength, lives):
    field = hurt("Canoness", 1, f"s {strength} ap 1")
    field.save()
    assert field["Canoness"].on_table == lives


def test_c6_whole_models_go_before_the_next_is_hurt():
    field = hurt("3 Ogres, stats 3 3 5 4 3 3 1 7 5+", 4)
    field.save()
    assert (field.size("Ogres"), field["Ogres"].wounds) == (2, 2)


@pytest.mark.parametrize(
    ("wounds", "left"),
    [(8, ["Meltagun", "Boltgun", "Agna Priest: Laspistol"]), (9, ["Boltgun", "Agna Priest: Laspistol"])],
)
def test_c7_basic_weapons_fall_first_then_special_ones_then_the_veteran(wounds, left):
    field = hurt(AGNA, wounds)
    field.save()
    assert [volley.name for volley in field.shots(unit="Agna", target="Gunners")] == left


def test_c7_no_wound_is_lost_while_a_model_remains_and_the_rest_are_told():
    field = hurt(f"{AGNA}; Canoness, joins Agna", 17)
    field.save()
    assert not [piece for piece in field.state.army(THEIRS) if piece.on_table]
    assert "No model is left to take the last 2 wounds" in field.told


def test_c7_each_saves_on_their_own_figure():
    field = hurt(f"2 Guard, {HUMAN}; Canoness, cloak, joins Guard", 4, "s 4")
    field.save(1, 1, 2, 1)
    assert "2 to save on 5+ armour" in field.told and "on Canoness: 2 to save on 2+ armour" in field.told
    assert field["Canoness"].wounds == 2


def test_c7_the_defender_may_put_someone_else_first():
    field = hurt(f"{GUARD}; Canoness, joins Guard", 1)
    field.save(first="Canoness")
    assert (field.size("Guard"), field["Canoness"].wounds) == (11, 2)


def test_c7_the_defender_moves_each_loss_once_to_another_model():
    field = hurt(AGNA, 2)
    attack = field.save()
    with refused("other side's piece"):
        field.do(MoveLoss(attack.id, field["Agna Veteran"].id), ALICE)
    field.do(MoveLoss(attack.id, field["Agna Veteran"].id), BOB)
    field.do(MoveLoss(attack.id, field["Agna"].id, "Meltagun"), BOB)
    assert (field.size("Agna"), field.pool(THEIRS)) == (9, 2)
    assert [(v.name, v.models) for v in field.shots(unit="Agna", target="Gunners")][:-1] == [("Boltgun", 8)]
    with refused("no loss left"):
        field.do(MoveLoss(attack.id, field["Agna Priest"].id), BOB)


def test_c8_each_1_to_hit_wounds_the_firer_who_gets_a_save_and_drops_the_gun():
    field = Battlefield(f"5 Marines, {MARINE}, plasma gun", GUARD)
    field.fire(1, 1, 2, 2)
    assert (field.size("Marines"), field.shots()) == (4, [])


def test_c8_vehicles_are_exempt():
    field = Battlefield("Tank, armour 12 12 10, bs 3, plasma gun", GUARD)
    field.fire(1, 1)
    assert "Gets Hot" not in field.told


@pytest.mark.parametrize(("edition", "dice"), [(4, [6, 3, 1]), (5, [3, 3, 6, 1])])
def test_rending_is_on_a_6_to_hit_or_to_wound_by_edition_whatever_the_toughness(edition, dice):
    field = Battlefield(gunner("s 3 assault 2 rending"), "Beast, stats 3 3 5 9 3 3 1 7 2+", edition)
    field.fire(*dice)
    field.save(6, 6)
    assert field["Beast"].wounds == 2


def test_every_number_can_be_changed_and_the_entry_says_so():
    field = Battlefield(AGNA, GUARD)
    changes = [("Boltgun", Setting.MODELS, 2), ("Meltagun", Setting.MODELS, 0), ("", Setting.HIT, 5)]
    changes += [("Boltgun", Setting.WOUND, 6), ("Boltgun", Setting.SAVE, 2), ("", Setting.REROLL_HITS, 1)]
    bolters, _ = field.shots(changes=changes)
    assert (bolters.dice, bolters.hit, bolters.wound, bolters.save) == (4, Stage(5, (1, 2, 3, 4)), Stage(6), Stage(2))
    field.fire(changes=changes)
    assert "Changed by Alice: Boltgun 2 taking part; Meltagun left out; hits on 5+" in field.told


def test_a_units_choices_are_remembered_and_those_about_its_target_only_against_that_target():
    field = Battlefield(AGNA, f"{GUARD}; 5 Marines, {MARINE}")
    left_out, harder = Change("Meltagun", Setting.MODELS, 0), Change("Boltgun", Setting.WOUND, 6)
    field.fire(changes=[("Meltagun", Setting.MODELS, 0), ("Boltgun", Setting.WOUND, 6)])
    assert remembered(field.state, field["Agna"], field["Guard"]) == (left_out, harder)
    assert remembered(field.state, field["Agna"], field["Marines"]) == (left_out,)


def test_a_side_that_plays_by_post_has_its_saves_rolled_at_once():
    field = Battlefield(gunner("s 4 assault 1"), GUARD)
    with refused("other side"):
        field.do(SetSavesAtOnce(THEIRS, True), ALICE)
    field.do(SetSavesAtOnce(THEIRS, True), BOB)
    assert (field.fire(6, 6, 1).wait, field.size("Guard")) == (None, 9)


def test_a_change_to_every_gun_is_remembered_for_the_next_volley_and_not_for_an_assault():
    field = Battlefield(AGNA, GUARD)
    field.fire(changes=[("", Setting.REROLL_HITS, 1)])
    assert remembered(field.state, field["Agna"], field["Guard"]) == (Change("", Setting.REROLL_HITS, 1),)
    field.next_phase()
    assert remembered(field.state, field["Agna"], field["Guard"]) == ()


def test_an_attack_tells_only_the_changes_that_reach_it():
    field = Battlefield(AGNA, GUARD)
    field.fight(changes=[("Meltagun", Setting.MODELS, 0), ("Agna", Setting.MODELS, 2)])
    assert "Changed by Alice: Agna 2 taking part." in field.told


def test_c7_moving_a_loss_by_instant_death_gives_the_whole_model_back():
    field = Battlefield(gunner("s 8 ap 1 heavy 1"), "3 Ogres, stats 4 3 5 4 3 3 2 8 5+, veteran")
    field.fire(6, 6)
    field.do(MoveLoss(field.save().id, field["Ogres Veteran"].id), BOB)
    assert (field["Ogres"].models, field["Ogres"].wounds, field["Ogres Veteran"].on_table) == (2, 3, False)
