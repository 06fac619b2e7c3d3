"""Every cell, written out. A dash cannot wound."""

import pytest

from bot.rules.combat.charts import damage, to_hit_at_range, to_hit_in_assault, to_wound

STATS = range(1, 11)


def chart(cell):
    return ["".join(str(cell(row, column) or "-") for column in STATS) for row in STATS]


def test_c2_to_hit_by_ballistic_skill():
    assert [to_hit_at_range(skill) for skill in STATS] == [6, 5, 4, 3, 2, 2, 2, 2, 2, 2]


def test_c4_to_wound_by_strength_down_and_toughness_across():
    assert chart(to_wound) == [
        "4566------",
        "34566-----",
        "234566----",
        "2234566---",
        "22234566--",
        "222234566-",
        "2222234566",
        "2222223456",
        "2222222345",
        "2222222234",
    ]


def test_c11_to_hit_by_own_weapon_skill_down_and_the_enemys_across():
    assert chart(to_hit_in_assault) == [
        "4455555555",
        "3444555555",
        "3344445555",
        "3334444455",
        "3333444444",
        "3333344444",
        "3333334444",
        "3333333444",
        "3333333344",
        "3333333334",
    ]


@pytest.mark.parametrize(
    ("edition", "penetrating", "results"),
    [
        (4, False, "shaken, shaken, shaken, stunned, weapon destroyed, immobilised, destroyed, destroyed"),
        (
            4,
            True,
            "stunned, stunned, weapon destroyed + stunned, immobilised + stunned, "
            "destroyed, destroyed, explodes, explodes",
        ),
        (5, True, "shaken, shaken, stunned, weapon destroyed, immobilised, destroyed, explodes, explodes"),
    ],
)
def test_c9_damage_for_totals_of_0_to_7(edition, penetrating, results):
    assert ", ".join(" + ".join(damage(total, edition, penetrating=penetrating)) for total in range(8)) == results
