import pytest

from bot.dice.notation import read_chain
from bot.reports.recap import recap
from bot.reports.sentences import MarkdownWriter
from bot.reports.story.story import Story
from bot.rules.combat.answers import RollOn, RollSaves
from bot.rules.combat.attacks import Fire, TypedAttack
from bot.rules.combat.first_format import AttackRolled, AttackSoFar, LossesTaken
from bot.rules.combat.morale import CheckMorale
from bot.rules.combat.moved_losses import MoveLoss
from bot.rules.combat.picked_damage import PickDamage
from bot.rules.core.corrections import Edit
from bot.rules.core.ending import End
from bot.rules.core.phases import GiveFirstTurn
from bot.rules.core.rolls import Note
from bot.rules.core.score import Score
from bot.rules.core.undo import Undo
from bot.values import copy_with
from tests.reports.battle import AFTERWORD, Battle
from tests.reports.files import as_html, as_markdown
from tests.rules.combat.test_random_battles import battle as random_battle
from tests.rules.tabletop import (
    AGNA,
    BOB,
    CAROL,
    GUIDANCE,
    LIGHT,
    MODERATOR,
    MOVEMENT,
    OURS,
    SHOOTING,
    SPIRIT,
    THEIRS,
    Loaded,
    Tabletop,
    refused,
)


def told(table):
    write = MarkdownWriter(table.log.names)
    moments = [moment for turn in Story(table.log).player_turns() for moment in turn.moments]
    return [moment.tell(write).replace("**", "").replace("\\", "") for moment in moments]


def records(table):
    return {record.piece.name: record.summary for army in Story(table.log).armies for record in army}


@pytest.fixture
def table():
    table = Tabletop()
    table.muster(f"{AGNA}; Canoness; Exorcist")
    table.muster("20 Cultists, like Cultist", THEIRS)
    return table


def attack(table, unit, target, dice, *faces):
    """Returns its id."""
    by = table.game.holders(table[unit].side)[0]
    return table.do(TypedAttack(table[unit].id, dice, table[target].id), by, cup=Loaded(*faces)).number


def test_an_act_is_told_with_the_attack_that_it_helped(table):
    table.go_to(SHOOTING)
    shots = attack(table, "Agna", "Cultists", "3 3+ 4+ 2+", 6, 6, 6)
    table.attempt("Agna", GUIDANCE, (1, 1))
    table.do(RollOn(shots), cup=Loaded(6, 6, 1))
    table.do(RollSaves(shots), BOB)
    assert told(table) == [
        "Agna passed Divine Guidance (92% chance), which put 2 wounds past armour. Agna attacked Cultists, slaying 2."
    ]
    assert records(table)["Agna"] == "2 kills, 1 Act"
    assert "Divine Guidance put 2 wounds past armour and helped to slay 2" in recap(Story(table.log))


def test_saves_and_morale_are_credited_to_the_acts_behind_them(table):
    table.attempt("Agna", LIGHT, (6, 6))
    table.go_to(SHOOTING, THEIRS)
    table.attempt("Agna", SPIRIT, (6, 6))
    shots = attack(table, "Cultists", "Agna", "4 2+ 2+ no save", *[5] * 8)
    table.do(RollSaves(shots), cup=Loaded(6, 1, 1, 1))
    light, spirit = told(table)
    assert light.endswith("which spared 1 Morale check.")
    assert spirit.endswith("which saved 1 of 4 wounds. Cultists attacked Agna, slaying 3. Agna held firm.")


def test_routine_attacks_come_to_one_line_and_a_miss_to_none(table):
    table.go_to(SHOOTING, THEIRS)
    attack(table, "Cultists", "Agna", "1 4+ 4+", 1)
    assert told(table) == []
    table.do(RollSaves(attack(table, "Cultists", "Agna", "1 4+ 4+ no save", 5, 5)))
    table.slay("Agna")
    assert told(table) == ["Agna lost 2 models."]
    assert records(table)["Cultists"] == "1 kill"


def test_a_loss_moved_to_the_veteran_is_one_kill_and_a_martyrdom(table):
    table.go_to(SHOOTING, THEIRS)
    shots = attack(table, "Cultists", "Agna", "1 4+ 4+ no save", 5, 5)
    table.do(RollSaves(shots))
    table.do(MoveLoss(shots, table["Agna Veteran"].id))
    assert told(table) == [
        "Cultists attacked Agna, slaying 1. Agna Veteran fell.",
        "The martyrdom of Agna Veteran gave back 1 Faith Point.",
    ]
    assert (Story(table.log).slain, records(table)["Agna Veteran"]) == ([0, 1], "martyred")


def test_a_wreck_whose_damage_is_changed_is_no_kill(table):
    table.muster("Gunner, like Guardsman, lascannon", THEIRS)
    shots = table.do(Fire(table["Gunner"].id, table["Exorcist"].id, 24), BOB, cup=Loaded(6, 6)).number
    table.do(RollSaves(shots), cup=Loaded(5))
    assert told(table) == ["Gunner fired on Exorcist, dealing the final blow."]
    table.do(PickDamage(shots))
    assert (told(table), Story(table.log).slain, records(table)["Gunner"]) == ([], [0, 0], "")


def test_a_unit_that_breaks_is_told(table):
    table.do(CheckMorale(table["Cultists"].id), BOB, cup=Loaded(6, 6, 1, 1))
    table.flee("Cultists")
    assert told(table) == ["Cultists broke and fell back.", "Cultists fled the table."]


def test_a_power_turned_by_destiny_is_one_moment():
    table = Tabletop()
    table.muster("Horror, affinity 2, destiny 2, power Hex 1")
    table.muster("Barge, faith 2", THEIRS)
    table.cast("Horror", "Hex", "Barge")
    table.resist(1, (4, 3))
    table.destiny(1, by=1)
    assert told(table) == [
        "Horror cast Hex at Barge. Barge resisted with 1 Faith, and rolled 4 against 3. "
        "Horror turned the roll with 1 Destiny. The power took effect."
    ]


def test_what_was_undone_is_no_part_of_the_story(table):
    table.slay("Canoness")
    table.do(Undo())
    table.go_to(MOVEMENT, THEIRS)
    table.do(Note(), text="Too soon")
    table.do(Undo())
    table.do(Score(OURS, 2))
    assert told(table) == ["Too soon", "Alice scored 2 victory points: 2–0."]
    assert [(turn.turn, turn.side) for turn in Story(table.log).player_turns()] == [(1, OURS)]


def test_the_armies_are_as_they_played_and_the_first_turn_is_whose_it_became(table):
    table.do(Note(), text="Before the roll-off")
    table.do(GiveFirstTurn(THEIRS))
    table.remove("Exorcist")
    table.do(Edit(table["Canoness"].id, copy_with(table["Canoness"].profile, name="Ephrael")))
    assert list(records(table)) == ["Agna", "Agna Veteran", "Ephrael", "Cultists"]
    report = as_markdown(table.log)
    assert (b"Turn 1: Bob" in report, b"Turn 1: Alice" in report) == (True, False)


def test_notes_after_the_end_come_afterwards_and_leave_the_result_alone(table):
    table.do(End(winner=THEIRS))
    result = table.game.result
    table.do(Note(), BOB, text="Well fought")
    table.do(Note(), MODERATOR, text="The shrine burns")
    with refused("not playing|seat|join"):
        table.do(Note(), CAROL, text="Graffiti")
    story = Story(table.log)
    assert [(note.signature, note.text) for note in story.afterword] == [
        ("Bob", "Well fought"),
        ("Mod (game master)", "The shrine burns"),
    ]
    assert (table.game.result, story.result(table.write)) == (result, "Victory for **Bob**. Alice conceded.")


@pytest.mark.parametrize("seed", range(8))
def test_the_kills_of_a_whole_battle_are_the_models_that_the_enemy_lacks(seed):
    story = Story(Battle(seed).log)
    for side in (OURS, THEIRS):
        lacking = sum(p.profile.models - (p.models if p.on_table else 0) for p in story.table.army(1 - side))
        assert sum(fighter.deeds.kills for fighter in story.armies[side]) == story.slain[side] == lacking


def test_the_report_has_the_story_before_any_dice():
    story, _, dice = as_markdown(Battle(3).log).decode().partition("## The dice")
    assert story.index("Victory for") < story.index("## The armies") < story.index("## Turn 1") < story.index(AFTERWORD)
    assert ("to hit" in story, "to hit" in dice) == (False, True)


@pytest.mark.parametrize("seed", range(10))
def test_any_battle_can_be_told_and_no_unit_has_kills_that_its_side_lacks(seed):
    log = random_battle(seed).log
    story = Story(log)
    assert as_html(log).count(b"(undone)") == as_markdown(log).count(b"(undone)")
    for army, slain in zip(story.armies, story.slain, strict=True):
        kills = [fighter.deeds.kills for fighter in army]
        assert min(kills) >= 0 and sum(kills) <= slain


def test_the_losses_of_an_attack_in_the_first_format_are_its_kills(table):
    shots = AttackSoFar(table["Cultists"].ref, THEIRS, table["Agna"].ref, read_chain("4 4+ 4+")[0], 3, 2, unsaved=2)
    losses = table.slay("Agna", 2)
    table.entries[-1:] = [
        copy_with(losses, events=(AttackRolled("hit", shots, "4+", ()), AttackRolled("save", shots, "3+", ()))),
        copy_with(losses, number=losses.number + 1, events=(*losses.events, LossesTaken(table["Agna"].id, 2))),
    ]
    assert records(table)["Cultists"] == "2 kills"
