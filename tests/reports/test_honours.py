from bot.reports.honours import RollOfHonour
from bot.reports.story.story import Story
from bot.rules.core.ending import End
from tests.reports.battle import Battle
from tests.rules.tabletop import AGNA, BOB, LIGHT, OURS, THEIRS, Tabletop


def roll(*logs):
    honours = RollOfHonour()
    for log in logs:
        honours.add(Story(log))
    return {player.name: {unit.name: str(unit) for unit in player.units} for player in honours.players}


def martyrdom(bobs_army="Cultists", canoness="Canoness", abandoned=False):
    table = Tabletop()
    table.muster(bobs_army, THEIRS)
    table.muster(f"Canoness; {AGNA}")
    table.attempt(canoness, LIGHT, (1, 1))
    table.slay(canoness)
    table.do(End(abandoned=True) if abandoned else End(THEIRS), agreed_by=BOB)
    return table.log


def test_a_martyr_comes_back_with_her_history():
    assert roll(martyrdom(), martyrdom()) == {
        "Alice": {"Canoness": "2 battles, 2 Acts, 2 martyrdoms", "Agna": "2 battles"},
        "Bob": {"Cultists": "2 battles"},
    }


def test_a_unit_keeps_its_record_when_the_enemy_has_its_name():
    honours = roll(martyrdom(), martyrdom("Canoness", "Canoness 2"))
    assert honours["Alice"]["Canoness"] == "2 battles, 2 Acts, 2 martyrdoms"
    assert honours["Bob"]["Canoness"] == "1 battle"


def test_no_honours_for_a_game_that_does_not_count_or_a_forgotten_player():
    assert roll(martyrdom(abandoned=True)) == {}
    log = martyrdom()
    log.people = {number: person for number, person in log.people.items() if number != BOB}
    assert list(roll(log)) == ["Alice"]


def test_kills_add_up_over_battles():
    log = Battle(3).log
    best = max(Story(log).armies[OURS], key=lambda fighter: fighter.deeds.kills)
    assert f"{2 * best.deeds.kills} kills" in roll(log, log)["Alice"][best.piece.name]
