from fractions import Fraction
from math import comb

from bot.rules.combat.forecast import Fighter, forecast
from tests.rules.combat.battlefield import HUMAN, MARINE, Battlefield


def forecast_of(field):
    matchup = field.matchup()
    return forecast(Fighter(matchup, charging=False), Fighter(matchup.reverse, charging=False))


def test_c10_the_slower_unit_strikes_with_those_who_are_left():
    slays = Fraction(2, 3) * Fraction(2, 3) * Fraction(2, 3)  # hits on 3+, wounds on 3+, and a 5+ save fails
    slays_back = Fraction(1, 2) * Fraction(1, 3) * Fraction(1, 3)
    chances = {slain: comb(5, slain) * slays**slain * (1 - slays) ** (5 - slain) for slain in range(6)}
    suffered = sum(chance * (10 - slain) * slays_back for slain, chance in chances.items())
    assert forecast_of(Battlefield(f"5 Marines, {MARINE}", f"10 Guard, {HUMAN}")) == (5 * slays, suffered)


def test_c10_equals_strike_at_once_with_every_model():
    each = Fraction(1, 2) * Fraction(1, 2) * Fraction(2, 3)
    assert forecast_of(Battlefield(f"6 Guard, {HUMAN}", f"12 Rebels, {HUMAN}")) == (6 * each, 12 * each)


def test_a_unit_that_is_sure_to_fall_first_causes_nothing():
    assert forecast_of(Battlefield(f"2 Guard, {HUMAN}", f"60 Marines, {MARINE}"))[0] == 0


def test_there_is_none_against_a_vehicle():
    assert forecast_of(Battlefield(f"5 Marines, {MARINE}", "Ancient, like Dreadnought")) is None
