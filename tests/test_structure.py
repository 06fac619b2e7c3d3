"""Whatever part of a new action, event or button is forgotten, one of these fails."""

import importlib
import inspect
import pkgutil
import re
import typing
from collections import Counter

import msgspec
import pytest

import bot.chat
import bot.rules
from bot.chat.presses import TAPS
from bot.chat.transport.refusals import WAYS_FORWARD
from bot.chat.transport.taps import GameTap, Tap
from bot.dice.cup import Roll
from bot.rules.core.game import Event
from bot.rules.core.phases import PhasedAction
from bot.rules.core.refusals import Remedy
from bot.rules.core.ruling import ButtonAction
from bot.rules.rulebook import RULE_SETS
from bot.values import Value

ACTIONS = [action for rule_set in RULE_SETS for action in rule_set.actions]
EVENTS = [event for rule_set in RULE_SETS for event in rule_set.events]


def defined_in(package, base):
    """The classes of that kind that can be used as they are."""
    modules = [importlib.import_module(m.name) for m in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")]
    classes = {value for module in modules for value in vars(module).values() if inspect.isclass(value)}
    return {kind for kind in classes if issubclass(kind, base) and not is_abstract(kind)}


def is_abstract(kind):
    return any(getattr(member, "__isabstractmethod__", False) for _, member in inspect.getmembers(kind))


def holds_dice(hint):
    if inspect.isclass(hint) and issubclass(hint, Value):
        return hint is Roll or any(map(holds_dice, typing.get_type_hints(hint).values()))
    return any(map(holds_dice, typing.get_args(hint)))


def test_every_action_event_and_tap_is_listed():
    assert defined_in(bot.rules, ButtonAction) == set(ACTIONS)
    assert defined_in(bot.rules, Event) == set(EVENTS)
    assert defined_in(bot.chat, (Tap, GameTap)) == set(TAPS)


def test_no_two_buttons_share_a_verb():
    assert [verb for verb, count in Counter(kind.verb for kind in ACTIONS + TAPS).items() if count > 1] == []


@pytest.mark.parametrize("action", ACTIONS, ids=lambda action: action.__name__)
def test_an_action_says_why_its_button_is_stale(action):
    assert action.stale
    if issubclass(action, PhasedAction):
        assert action.doing and "move_to" in action.__struct_fields__


@pytest.mark.parametrize("event", EVENTS, ids=lambda event: event.__name__)
def test_an_event_with_dice_says_whose_they_are(event):
    assert holds_dice(event) == (event.thrown is not Event.thrown)


@pytest.mark.parametrize("event", EVENTS, ids=lambda event: event.__name__)
def test_an_event_names_its_kind_so_that_its_class_can_be_renamed(event):
    assert re.fullmatch("[a-z_]+", event.__struct_config__.tag)


@pytest.mark.parametrize("payload", ACTIONS + TAPS, ids=lambda payload: payload.__name__)
def test_a_buttons_fields_are_of_types_that_can_be_read_back(payload):
    assert msgspec.inspect.type_info(payload).cls is payload


def test_every_remedy_has_a_way_forward():
    assert set(WAYS_FORWARD) == set(Remedy)


def test_the_rules_name_no_slash_command_and_hold_no_markdown():
    modules = pkgutil.walk_packages(bot.rules.__path__, "bot.rules.")
    source = "\n".join(inspect.getsource(importlib.import_module(module.name)) for module in modules)
    assert re.findall(r'[ "]/[a-z]+|"\*\*|\*\*"|~~', source) == []
