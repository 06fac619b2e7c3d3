"""All the rule sets together, and the one way into them: an action becomes an entry, or a Refusal."""

import functools
import operator
import zlib
from collections.abc import Iterable
from typing import Any

import msgspec

from bot.dice.cup import Cup
from bot.rules.affinity.rule_set import AFFINITY
from bot.rules.combat.rule_set import COMBAT
from bot.rules.core.game import Entry, Event, Game
from bot.rules.core.refusals import Remedy, RuleRefusal, not_playing
from bot.rules.core.rule_set import CORE
from bot.rules.core.ruling import Action, ButtonAction, Request, Ruling
from bot.rules.faith.rule_set import FAITH

MAX_ENTRIES = 10_000
MAX_DICE = 500_000

RULE_SETS = (CORE, FAITH, AFFINITY, COMBAT)
ACTIONS = {action.verb: action for rule_set in RULE_SETS for action in rule_set.actions}

_ANY_EVENT: Any = functools.reduce(operator.or_, [event for rule_set in RULE_SETS for event in rule_set.events])
_EVENTS = msgspec.json.Decoder(tuple[_ANY_EVENT, ...])


def events_as_json(events: Iterable[Event]) -> str:
    return msgspec.json.encode([event.as_stored() for event in events]).decode()


def read_events(stored: str) -> tuple[Event, ...]:
    return _EVENTS.decode(stored)


def decide(game: Game, action: Action, request: Request, cup: Cup, interaction: int = 0, text: str = "") -> Entry:
    """The game's next entry. Who may act is checked in the rules, so no command or button can miss it."""
    if not action.allowed_after_end:
        game.check_in_play()
    if not action.allowed_when_full:
        _check_room(game, request.actor.player)
    agreed_by = request.agreed_by
    if agreed_by and not agreed_by.moderator and game.side_of(agreed_by.player) is None:
        raise not_playing()
    ruling = Ruling(game, request, cup, RULE_SETS)
    action.decide(ruling)
    table, events = ruling.table, ruling.finish()
    entry = Entry(
        game.entries + 1, interaction, ruling.player, request.at, table.step, table.turn, table.phase, table.active,
        events, text,
    )  # fmt: skip
    # Dice that no event lists could be undone without consent, which is a free re-roll.
    recorded = sum([len(roll.faces) for _, roll, _ in entry.thrown() if not roll.table])
    assert recorded == sum([len(roll.faces) for roll in cup.rolls]), "an event does not list its dice"
    return entry


def _check_room(game: Game, player: int) -> None:
    """Half of each limit is kept for each side, so that neither can shut the other out."""
    if game.entries < MAX_ENTRIES and game.dice < MAX_DICE:
        return
    side = game.side_of(player)
    own = [known for known in game.players.values() if known.side == side]
    entries, dice = sum(known.entries for known in own), sum(known.dice for known in own)
    if side is None or 2 * entries >= MAX_ENTRIES or 2 * dice >= MAX_DICE:
        limits = f"{MAX_ENTRIES:,} entries or {MAX_DICE:,} dice"
        raise RuleRefusal(f"This game is full: it holds {limits}. You can still export it.", Remedy.END_GAME)


def fingerprint(game: Game, action: ButtonAction) -> str:
    """A short check on the facts that a button relies on, so that a stale one can be told."""
    return f"{zlib.crc32(repr(action.relies_on(game)).encode()):x}"
