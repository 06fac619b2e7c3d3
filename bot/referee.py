"""The one way to change a game: load the game, decide, commit, and hand back what happened."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import AsyncExitStack, suppress
from typing import NamedTuple
from weakref import WeakValueDictionary

from cachetools import LRUCache
from sqlite_utils import Database

from bot.dice.cup import Cup, new_seed
from bot.match import Match
from bot.match_cache import MatchCache
from bot.refusal import Refusal
from bot.rules.core.ending import Ended
from bot.rules.core.game import Entry, Game
from bot.rules.core.log import Log, Person
from bot.rules.core.refusals import NeedsConsent
from bot.rules.core.replay import advance, with_past_refilled
from bot.rules.core.ruling import Action, Actor, ButtonAction, Request
from bot.rules.core.seats import Replace, Setup, Start
from bot.rules.core.secrets import Secret, revealed_entry, sealed_events, with_sealed_dice
from bot.rules.core.undo import Undo
from bot.rules.rulebook import decide, fingerprint
from bot.storage import consent, games, privacy, secrets
from bot.storage.database import Storage
from bot.storage.games import Place
from bot.values import Value, copy_with

_REMATCHES = 20  # channels in which the game before the latest is kept too
NO_GAME = "There is no game in this channel. /game start opens one, and /help shows the way."
EARLIER_GAME = "That belongs to an earlier game. /game board shows the present one."


class Stale(Refusal):
    """What a button took for granted no longer holds."""


class Caller(Value):
    """Who asks, where and when."""

    interaction: int
    at: int
    place: Place
    person: Person
    moderator: bool = False


class Press(Value):
    """What a button adds to its action."""

    game: int
    fingerprint: str = ""  # a typed command relies on nothing
    overrule: bool = False
    keep_waiting: bool = False
    agrees_to: consent.OpenRequest | None = None


class Outcome(NamedTuple):
    entry: Entry
    match: Match
    before: Game


class Referee:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._matches = MatchCache()
        self._earlier: LRUCache[int, Match] = LRUCache(_REMATCHES)
        self._channel_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def _channel_lock(self, channel: int) -> asyncio.Lock:
        """A channel's actions happen one at a time."""
        return self._channel_locks.setdefault(channel, asyncio.Lock())

    async def match(self, channel: int) -> Match | None:
        """The game as last committed."""
        try:
            return self._matches[channel]
        except KeyError:
            async with self._channel_lock(channel):
                return await self._current(channel)

    async def match_by_id(self, channel: int, game_id: int) -> Match:
        """Any game of the channel, as last committed."""
        for match in (self._matches.get(channel), self._earlier.get(channel)):
            if match and match.id == game_id:
                return match
        return await self._storage.read(_load_game, game_id)

    async def _current(self, channel: int) -> Match | None:
        try:
            return self._matches[channel]
        except KeyError:
            match = self._matches[channel] = await self._storage.read(_load, channel)
            return match

    async def start(self, caller: Caller, name: str, sides: Sequence[Sequence[Person]], setup: Setup) -> Outcome:
        channel = caller.place.channel
        async with self._channel_lock(channel):
            try:
                previous = await self._current(channel) if await self._storage.read(games.in_play, channel) else None
            except games.Damaged:
                previous = None
            if previous and previous.id == caller.interaction:
                raise games.AlreadyDone
            if previous:
                raise Refusal("This channel has a game in play. Close it with /game end, or start yours in a thread.")
            match, starter = Match.of(caller.interaction, new_seed(), name, Game(), {}, 0).admit(caller.person)
            seats = []
            for people in sides:
                match, players = match.admit_all(people)
                seats.append(players)
            action, request = Start(tuple(seats), setup), Request(Actor(starter, caller.moderator), caller.at)
            entry = decide(match.game, action, request, Cup.seeded(match.seed, match.id), match.id, name)
            log = Log(match.id, match.seed, match.people, [entry])
            await self._storage.write(games.create, log, caller.place)
            if ended := self._matches.get(channel):
                self._earlier[channel] = ended
            match = self._matches[channel] = match.after(log.game)
            return Outcome(entry, match, Game())

    async def play(self, caller: Caller, action: Action, press: Press, text: str = "") -> Outcome:
        channel = caller.place.channel
        if action.allowed_after_end:
            channel = await self._channel_of(press.game, caller.place)
        async with self._channel_lock(channel):
            stored = await self._current(channel)
            if stored and stored.id == press.game:
                return await self._commit(channel, stored, stored, caller, action, press, text)
            if not action.allowed_after_end:
                raise Refusal(EARLIER_GAME)
            self._earlier.pop(channel, None)  # it may be about to change
            earlier = await self._storage.read(_load_game, press.game)
            return await self._commit(None, earlier, earlier, caller, action, press, text)

    async def _channel_of(self, game_id: int, asked_from: Place) -> int:
        """A finished game can be reached from its own channel, and from any that shares its campaign's home."""
        place = await self._storage.read(games.place_of, game_id)
        if place.channel == asked_from.channel:
            return place.channel
        if place.home != asked_from.home:
            raise Refusal(EARLIER_GAME)
        if not (await self.match_by_id(place.channel, game_id)).game.result:
            raise Refusal("That game is still in play in another channel or thread. Go there to do that.")
        return place.channel

    async def replace(self, caller: Caller, old: int, new: Person) -> Outcome:
        channel = caller.place.channel
        async with self._channel_lock(channel):
            stored = await self._current(channel)
            if stored is None:
                raise Refusal(NO_GAME)
            match, number = stored.admit(new)
            action = Replace(match.number_of(old) or 0, number)
            return await self._commit(channel, stored, match, caller, action, Press(match.id), "")

    async def _commit(
        self, channel: int | None, stored: Match, match: Match, caller: Caller, action: Action, press: Press, text: str
    ) -> Outcome:
        """`channel` is where the game is cached, unless it is an earlier one. `match` may have people that are new."""
        match, player = match.admit(caller.person)
        game, actor = match.game, Actor(player, caller.moderator)
        if press.fingerprint and isinstance(action, ButtonAction) and press.fingerprint != fingerprint(game, action):
            raise Stale(f"That button is out of date: {action.stale}. Nothing changed.")
        if press.agrees_to is None:
            request = Request(actor, caller.at, press.overrule, press.keep_waiting, tapped=bool(press.fingerprint))
        elif press.agrees_to.asker in match.people:
            asker = Actor(press.agrees_to.asker, press.agrees_to.by_moderator)
            request = Request(asker, caller.at, agreed_by=actor)
        else:
            raise Stale("Whoever asked for that has left.")
        newcomers = {n: person for n, person in match.people.items() if stored.people.get(n) != person}
        try:
            entry = decide(game, action, request, Cup.seeded(match.seed, caller.interaction), caller.interaction, text)
        except NeedsConsent:
            if newcomers and channel:  # the request will name the asker by number
                await self._storage.write(games.enrol, match.id, newcomers)
                self._matches[channel] = match
            raise
        revealed: list[Entry] = []
        if entry.find(Ended):  # what is still sealed comes out first, so that the end stays the last of play
            match, revealed = _revealing(match, await self._storage.read(secrets.unrevealed, match.id), caller.at)
            entry = copy_with(entry, number=match.game.entries + 1)
        match = match.after(advance(match.game, entry))
        await self._storage.write(_store, match, revealed, entry, newcomers, press.agrees_to)
        if channel:
            self._matches[channel] = match
            if isinstance(action, Undo) and not match.game.past:
                match = await self._reach_further_back(channel, match)
        return Outcome(entry, match, game)

    async def _reach_further_back(self, channel: int, match: Match) -> Match:
        """The moves kept in memory are used up, and the log may hold earlier ones."""
        self._matches.drop(channel)  # if the read fails, the next action loads the game afresh
        with suppress(Refusal):  # the undo is committed, so it must still be announced
            match = self._matches[channel] = await self._storage.read(_with_earlier_moves, match)
        return match

    async def seal(self, caller: Caller, action: Action, secret: Secret) -> None:
        """Decide a roll or a note as usual, and store it apart from the log."""
        async with self._channel_lock(caller.place.channel):
            match = await self._in_play(caller.place.channel, secret.game)
            request = Request(Actor(match.number_of(caller.person.user) or 0, caller.moderator), caller.at)
            entry = decide(match.game, action, request, Cup.seeded(match.seed, secret.id), secret.id)
            secret = copy_with(secret, events=sealed_events(entry))
            await self._storage.write(secrets.add, secret, caller.place.guild)
            self._matches[caller.place.channel] = match.after(with_sealed_dice(match.game, [secret]))

    async def reveal(self, caller: Caller, secret_id: int) -> Outcome:
        channel = caller.place.channel
        async with self._channel_lock(channel):
            secret = await self._storage.read(secrets.still_sealed, secret_id)
            stored = await self._in_play(channel, secret.game)
            match, (entry,) = _revealing(stored, [secret], caller.at)
            await self._storage.write(_store_revealed, match, entry)
            self._matches[channel] = match
            return Outcome(entry, match, stored.game)

    async def _in_play(self, channel: int, game_id: int | None) -> Match:
        match = await self._current(channel)
        if match is None or match.id != game_id:
            raise Refusal(EARLIER_GAME)
        match.game.check_in_play()
        return match

    async def forget(self, user: int) -> list[int]:
        """Remove a user from every game. Returns the channels where one of those is still in play."""
        channels, in_play = await self._storage.read(privacy.channels_of, user)
        async with AsyncExitStack() as held:
            for channel in channels:
                await held.enter_async_context(self._channel_lock(channel))
            try:
                while await self._storage.write(privacy.forget_in_some_finished_games, user):
                    pass
                # Games in play go last and together, so that a second try still finds the boards to repaint.
                await self._storage.write(privacy.forget, user)
            finally:
                self._drop(channels)
        return in_play

    async def sweep(self, present: frozenset[int], now: int) -> None:
        """Delete the data that has been kept for long enough, and take up any unfinished erasure."""
        for guild in await self._storage.write(privacy.departed, present, now):
            while channel := await self._storage.write(privacy.forget_part_of_server, guild):
                self._drop([channel])
        for channel in await self._storage.read(privacy.idle_direct_messages, now):
            async with self._channel_lock(channel):
                await self._storage.write(privacy.forget_direct_message, channel, now)
                self._drop([channel])
        await self._storage.write(privacy.forget_old_rolls, now)
        await self._storage.wipe_erased()

    async def note_presence(self, guild: int) -> None:
        """A server can use the commands without having the bot user, and has not departed while it does."""
        with suppress(Refusal):  # the storage has logged it, and the next command makes up for it
            await self._storage.write(privacy.note_presence, guild)

    def _drop(self, channels: list[int]) -> None:
        for channel in channels:
            self._matches.drop(channel)
            self._earlier.pop(channel, None)


def _revealing(match: Match, sealed: Sequence[Secret], at: int) -> tuple[Match, list[Entry]]:
    """The game once those secrets have entered its log, and their entries."""
    game, entries = match.game, []
    for secret in sealed:
        author = match.number_of(secret.author.user)
        assert author, "forgetting a player deletes their secrets"
        entries.append(revealed_entry(game, secret, author, at))
        game = advance(game, entries[-1])
    return match.after(game), entries


def _store_revealed(db: Database, match: Match, entry: Entry) -> None:
    secrets.reveal(db, entry.interaction)
    games.append(db, match.id, entry, {}, match.game)


def _store(
    db: Database,
    match: Match,
    revealed: Sequence[Entry],
    entry: Entry,
    newcomers: Mapping[int, Person],
    agreed: consent.OpenRequest | None,
) -> None:
    for secret in revealed:
        _store_revealed(db, match, secret)
    games.append(db, match.id, entry, newcomers, match.game)
    if agreed:
        consent.close(db, agreed.id)


def _with_earlier_moves(db: Database, match: Match) -> Match:
    game = match.game
    entries, undone = games.stretch(db, match.id, game.checkpoints[-1].entry + 1, game.table.entry)
    return match.after(with_past_refilled(game, [entry for entry in entries if entry.number not in undone]))


def _load(db: Database, channel: int) -> Match | None:
    game_id = games.latest(db, channel)
    return None if game_id is None else _load_game(db, game_id)


def _load_game(db: Database, game_id: int) -> Match:
    log = games.load(db, game_id)
    game = with_sealed_dice(log.game, secrets.unrevealed(db, game_id))
    return Match.of(log.id, log.seed, log.name, game, log.people, games.last_player(db, game_id))
