"""Keeping each channel's latest game in memory, so that a move need not replay its log."""

import pickle
import zlib
from collections import OrderedDict

from cachetools import LRUCache

from bot.match import Match
from bot.values import copy_with

CACHED_CHANNELS = 2000  # any other is read from its log when it is next played
READY_CHANNELS = 200  # the rest are packed into a tenth of the memory, and unpacked when they are next played


class MatchCache:
    """By channel, with None for one that has no game. A channel is either ready or packed, and never both."""

    def __init__(self) -> None:
        self._ready: OrderedDict[int, Match | None] = OrderedDict()  # the longest unused first
        self._packed: LRUCache[int, bytes] = LRUCache(CACHED_CHANNELS - READY_CHANNELS)

    def __getitem__(self, channel: int) -> Match | None:
        if channel in self._ready:
            self._ready.move_to_end(channel)
        else:
            self[channel] = _unpack(self._packed[channel])
        return self._ready[channel]

    def __setitem__(self, channel: int, match: Match | None) -> None:
        self.drop(channel)
        self._ready[channel] = match
        if len(self._ready) > READY_CHANNELS:
            idle_channel, idle = self._ready.popitem(last=False)
            self._packed[idle_channel] = _pack(idle)

    def get(self, channel: int) -> Match | None:
        try:
            return self[channel]
        except KeyError:
            return None

    def drop(self, channel: int) -> None:
        self._ready.pop(channel, None)
        self._packed.pop(channel, None)


def _pack(match: Match | None) -> bytes:
    bare = match and copy_with(match, worked_out={})
    return zlib.compress(pickle.dumps(bare), level=1)


def _unpack(packed: bytes) -> Match | None:
    match: Match | None = pickle.loads(zlib.decompress(packed))
    return match
