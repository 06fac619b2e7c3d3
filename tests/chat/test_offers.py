"""What is shown as available works: two players tap through random games, and no fresh button is refused.

On a private message, every button is available to its reader, except that a label which ends in "…" may be answered
with a rule's objection and Overrule. A public message is seen by both players. There a button may be refused to one of
them only if it works for the other, and the message or the label names that other player.
"""

import random
import re
from collections import Counter, defaultdict

import pytest

from bot.chat.presses import PAYLOADS
from bot.chat.transport.button_ids import Flag, read_id
from bot.dice.cup import Cup
from bot.refusal import Refusal
from bot.rules.combat.figures import MissingFigures
from bot.rules.core.refusals import NeedsConsent, StillWaiting
from bot.rules.core.ruling import Actor, ButtonAction, Request
from bot.rules.rulebook import decide
from tests.chat.club import Seen

GAMES = {
    "acts of faith": (["Sisters of Battle"], ["Heretics"]),
    "sisters on both sides": (["Sisters of Battle"], ["Sisters of Battle"]),
    "faith against affinity": (["Eldritch Host"], ["Empire Fleet"]),
    "both at once": (["Sisters of Battle", "Empire Fleet"], ["Eldritch Host"]),
}
MUST_REACH = {  # some verbs, to show that the walk gets to the heart of each game
    "acts of faith": "act attack saves roll board",
    "sisters on both sides": "act attack undo",
    "faith against affinity": "resist attack",
    "both at once": "act resist",
}
NO_FIGURES = "Inquisitor; 6 Strangers"  # one who stops Acts, and a squad whose figures must be asked for
TAPS = 240
# Typed now and then, to reach what a random tap seldom does. One that does not fit the game is passed over.
OPENINGS = [
    ("adjust", {"what": "destiny", "by": 4, "reason": "omens", "unit": "Empire Barge"}),
    ("cast", {"caster": "Void Seer", "power": "Dread", "target": "Empire Barge"}),
    ("attack", {"unit": "Traitor Tank", "target": "Exorcist"}),
    ("attack", {"unit": "Traitor Tank", "target": "Berenike"}),
    ("attack", {"unit": "Celestians", "target": "Traitor Tank"}),
]


def payload(button):
    return read_id(button["custom_id"], PAYLOADS).payload


def is_refusal(reply):
    return reply.private and reply.title in ("✋ Not done", "⏩ Not in this phase")


def refusal_to(player, match, button):
    pressed = read_id(button["custom_id"], PAYLOADS)
    move, flags = pressed.payload, pressed.flags
    request = Request(Actor(match.number_of(player.id)), 0, Flag.OVERRULE in flags, Flag.KEEP_WAITING in flags)
    try:
        decide(match.game, move, request, Cup.loose())
    except (NeedsConsent, StillWaiting, MissingFigures):
        pass  # each is a question, after which the move goes ahead
    except Refusal as refusal:
        return refusal
    return None


def names(message, label, name):
    asked = re.search(rf"⏳ (Waiting for )?{name}|{name} (asks|proposes|is invited)", message.text)
    return bool(asked) or f"({name})" in label


class Walk:
    """It prefers the kinds of button that it has pressed least, and so soon reaches all of them."""

    def __init__(self, club, seed, pressed):
        self.club, self.rng, self.pressed = club, random.Random(seed), pressed
        self.players = {"Alice": club.alice, "Bob": club.bob}
        self.message, self.reader = club.newest, None
        self.leads_to = defaultdict(set)

    def choose(self, *, may_end):
        shunned = {"decline-game"} if may_end else {"decline-game", "end"}  # each would cut the walk short
        buttons = [button for button in self.message.buttons if payload(button).verb not in shunned]
        kinds = Counter(payload(button).verb for button in buttons)
        weights = [1 / kinds[verb] / self.familiarity(verb) for verb in (payload(b).verb for b in buttons)]
        return self.rng.choices(buttons, weights)[0] if buttons else None

    def familiarity(self, verb):
        """A panel stays worth opening while something behind it has seldom been pressed."""
        reachable, unvisited = set(), [verb]
        while unvisited:
            reachable.add(latest := unvisited.pop())
            unvisited += self.leads_to[latest] - reachable
        return (1 + min(self.pressed[each] for each in reachable)) ** 2 * (1 + self.pressed[verb]) ** 0.5

    async def check_every_move(self):
        """Pressing one move would spoil the rest, so the rules are asked about each of them."""
        match = await self.club.bot.referee.match(self.club.channel.id)
        readers = [self.reader] if self.message.private else self.players
        for button in self.message.buttons:
            if isinstance(payload(button), ButtonAction) and not button["label"].endswith("…"):
                refusals = [refusal_to(self.players[reader], match, button) for reader in readers]
                assert None in refusals, f"{button['label']} on {self.message}: {refusals}"

    async def open_with(self, command, options):
        for name, player in self.players.items():
            if not is_refusal(reply := await player.slash(command, **options)):
                self.message, self.reader = reply, name
                return

    async def step(self, *, may_end):
        await self.check_every_move()
        message, button = self.message, self.choose(may_end=may_end)
        if button is None or (message.private and self.rng.random() < 0.05):
            self.message = self.club.newest
            return
        self.pressed[payload(button).verb] += 1
        name, other = (self.reader, None) if message.private else self.rng.sample(sorted(self.players), 2)
        reply = await self.press(name, button)
        if other and self.is_refused(button, reply):
            assert names(message, button["label"], other), f"{button['label']} on {message} gave {name} {reply}"
            name, reply = other, await self.press(other, button)
        assert not self.is_refused(button, reply), f"{button['label']} on {message} gave {name} {reply}"
        if reply.private:
            self.leads_to[payload(button).verb] |= {payload(each).verb for each in reply.buttons} - {"end"}
        self.message, self.reader = reply if reply.private else self.club.newest, name

    @staticmethod
    def is_refused(button, reply):
        was_warned = button["label"].endswith("…") and "Overrule" in reply.labels
        return is_refusal(reply) and not was_warned

    async def press(self, name, button):
        player = self.players[name]
        reply = await player.press(self.message, button["custom_id"])
        return reply if isinstance(reply, Seen) else await player.paste(reply, "5 Dominions, veteran")


async def play(club, armies, seed, pressed, taps=TAPS):
    await club.alice.slash("game start", opponent=club.bob.actor, edition=4 + seed % 2)
    for player, own in zip((club.alice, club.bob), armies, strict=True):
        for army in own:
            if (reply := await player.slash("army load", name=army)).private:
                await player.tap("Muster as well", on=reply)
        await player.slash("army add", list=NO_FIGURES)
    walk = Walk(club, seed, pressed)
    for tap in range(taps):
        if tap % 12 == 0:
            await walk.open_with(*OPENINGS[tap // 12 % len(OPENINGS)])
        await walk.step(may_end=False)
    await walk.open_with("game end", {})
    for _ in range(taps // 10):
        await walk.step(may_end=True)


@pytest.mark.parametrize(("seed", "kind"), list(enumerate(GAMES)))
async def test_no_fresh_button_that_is_shown_as_available_is_refused(club, seed, kind):
    pressed = Counter()
    await play(club, GAMES[kind], seed, pressed)

    assert len(pressed) >= 45
    assert set(MUST_REACH[kind].split()) <= set(pressed)
