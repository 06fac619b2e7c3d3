import pytest

from bot.match import Match
from bot.match_cache import CACHED_CHANNELS, READY_CHANNELS, MatchCache
from bot.rules.core.game import Game
from bot.values import copy_with
from tests.rules.random_play import random_game


def crowd(cache, channels):
    for channel in range(1000, 1000 + channels):
        cache[channel] = None


def match_with(entries):
    return Match.of(7, "seed", "", Game(entries=entries), {}, 0)


@pytest.mark.parametrize("seed", range(5))
def test_a_packed_game_comes_back_the_same(seed):
    log, cache = random_game(seed).log, MatchCache()
    match = cache[1] = Match.of(log.id, log.seed, log.name, log.game, log.people, 9)
    match.remembered("anything", (), lambda: lambda: "that cannot be pickled")
    crowd(cache, READY_CHANNELS)
    assert cache[1] == copy_with(match, worked_out={}) and cache[1].game is not match.game


def test_a_game_in_use_is_never_packed():
    cache = MatchCache()
    match = cache[1] = match_with(1)
    for channel in range(1000, 1000 + 2 * READY_CHANNELS):
        cache[channel] = None
        assert cache[1] is match


def test_a_packed_game_gives_way_to_a_newer_one_and_can_be_dropped():
    cache = MatchCache()
    cache[1] = cache[2] = match_with(1)
    crowd(cache, READY_CHANNELS)
    cache[1] = match_with(2)
    cache.drop(2)
    assert (cache.get(1), cache.get(2)) == (match_with(2), None)
    cache.drop(1)
    assert cache.get(1) is None


def test_a_channel_with_no_game_is_told_from_one_that_is_not_cached():
    cache = MatchCache()
    crowd(cache, CACHED_CHANNELS + 1)
    assert cache[1001] is None
    with pytest.raises(KeyError):
        cache[1000]
