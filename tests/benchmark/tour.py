"""One evening that uses every command, form and autocomplete, and the buttons that random play seldom meets."""

from msgspec.structs import astuple

from bot.chat.presses import PAYLOADS
from bot.chat.transport.button_ids import ButtonId, read_id
from tests.benchmark.battles import HORDE, buttons, new_army, press, upload
from tests.benchmark.library import REGULAR
from tests.process.payloads import ANNALS, MODERATOR, Channel
from tests.process.people import Person
from tests.process.tables import new_channel
from tests.process.waiting import until

_FILLED_IN = {"unit": "Red Agna", "caster": "Red Seer", "hero": "Red Vale"}
_ROLL = "20 3+ 4+ 5+"


def commands(specs, prefix=""):
    """Each command in a synced tree, with the names of its options that autocomplete."""
    for spec in specs:
        name, options = prefix + spec["name"], spec.get("options", [])
        if any(option["type"] in (1, 2) for option in options):
            yield from commands(options, f"{name} ")
        else:
            yield name, [option["name"] for option in options if option.get("autocomplete")]


class Tour:
    """`timed(exchange, variant)` waits for the answer, and returns it. The tour ends the game that it is given."""

    def __init__(self, table, game, pieces, timed):
        self.table, self.game, self.pieces, self.timed = table, game, pieces, timed
        self.alice, self.bob = table.players
        self.carol, self.dave = (table.person(self.bob.id + offset) for offset in (1, 2))
        self.moderator = table.person(MODERATOR)
        self.board = None

    async def run(self):
        self.board = await self.alice.slash("game board")  # untimed, since it loads the game
        in_play = self.reading, self.saved_items, self.dice, self.units, self.powers, self.mustering, self.attacks
        for stage in (*in_play, self.seats, self.records, self.campaigns, self.ending, self.next_games):
            await stage()
        await self.tap(self.alice, await self.slash(self.alice, "privacy forget"), "forget")

    async def slash(self, person, command, /, variant="", **options):
        return await self.timed(person.slash(command, **options), variant)

    async def tap(self, person, message, *verbs, variant=""):
        """The first button with each verb, on the reply to the one before."""
        for verb in verbs:
            message = await self.timed(press(person, verb, message), variant)
        return message

    async def press(self, person, verb, *fields):
        """For a button that only a longer list, or a rarer moment, would show."""
        return await self.timed(person.press(str(ButtonId(PAYLOADS[verb](*fields), self.game)), self.board))

    async def reading(self):
        alice = self.alice
        self.board = await self.slash(alice, "game board")
        await self.tap(alice, await self.slash(alice, "help"), "rules", "rules")
        await self.slash(alice, "rules", topic="martyrdom")
        await self.slash(alice, "log note", text="The line holds.")
        await self.slash(alice, "log show")
        await self.press(alice, "log-from", 20)
        await self.press(alice, "log-mine")

    async def saved_items(self):
        alice = self.alice
        for name in ("kept", "spare"):
            await self.slash(alice, "macro save", name=name, dice=_ROLL)
            await self.slash(alice, "army save", name=name)
        for kind, verb in (("macro", "macros"), ("army", "armies")):
            await self.press(alice, verb)
            await self.slash(alice, f"{kind} delete", name="spare")
            await self.tap(alice, await self.slash(alice, f"{kind} list"), "discarded", "restore")

    async def dice(self):
        alice = self.alice
        await self.tap(alice, await self.slash(alice, "roll", dice=_ROLL), "again")
        await self.slash(alice, "roll", "2000d6", dice="2000d6")
        await self.tap(alice, await self.slash(alice, "roll", "sealed", dice=_ROLL, sealed=True), "look", "reveal")
        await self.slash(alice, "r", dice="2d6")
        await self.slash(alice, "odds", dice=_ROLL)
        await self.tap(alice, await self.tap(self.bob, await self.slash(alice, "rolloff"), "enter"), "close")

    async def units(self):
        alice = self.alice
        await self.slash(alice, "adjust", what="faith_points", by=9, reason="A relic is found")
        await self.slash(alice, "act", unit="Red Agna", act="Light of the Emperor")
        for command in ("casualty", "destroyed", "fled"):
            await self.slash(alice, command, unit="Red Agna")
            await self.slash(alice, "undo")
        await self.slash(alice, "fled", unit="Red Thralls")
        await self.slash(alice, "unit return", unit="Red Thralls")
        await self.slash(alice, "unit join", character="Red Mira", unit="Red Agna")
        await self.slash(alice, "unit leave", character="Red Mira")
        await self.slash(alice, "unit mark", unit="Red Mira", mark="On the hill")
        await self.slash(alice, "unit unmark", unit="Red Mira", mark="On the hill")
        await self.slash(alice, "unit edit", unit="Red Mira", traits="cloak")
        await self.slash(alice, "unit remove", unit="Red Escort")

    async def powers(self):
        alice, bob = self.alice, self.bob

        async def tied_roll():
            await self.slash(alice, "cast", caster="Red Seer", power="Dread", target="Blue Vale")
            return await self.slash(bob, "resist", faith=1, dice="3 3")

        await self.tap(bob, await tied_roll(), "destiny")
        await tied_roll()
        await self.slash(bob, "destiny", points=1)
        await self.slash(alice, "invoke", hero="Red Vale", action="Rally")
        cast = await self.slash(alice, "cast", caster="Red Lord", power="Blast", target="Blue Vale")
        await self.suggestions()
        await self.tap(bob, cast, "pool")
        await self.tap(alice, await self.timed(bob.tap("Decline", cast)), "roll-power")

    async def suggestions(self):
        for command, options in commands(self.table.discord.commands.values()):
            for option in options:
                earlier = options[: options.index(option)]
                filled = {name: _FILLED_IN[name] for name in earlier if name in _FILLED_IN}
                await self.timed(self.alice.suggestions(command, option, **filled))

    async def mustering(self):
        alice, reserves = self.alice, new_army(self.pieces, self.table.channel.id)
        await self.tap(alice, await self.slash(alice, "army add", list="5 Dominions"), "undo")
        asked = await self.slash(alice, "army add", "file", file=upload(reserves))
        await self.tap(alice, asked, "muster-list", "undo")
        await self.tap(alice, await self.slash(alice, "army load", name="kept"), "load", "undo")
        box = await self.tap(alice, await self.press(alice, "choose-army"), "paste")
        mistaken = await alice.submit(box, "Canoness, ld 99")
        doubtful = await self.timed(alice.submit(await self.tap(alice, mistaken, "fix"), reserves + "5 Serafim\n" * 5))
        await self.tap(alice, doubtful, "doubt", "list")

    async def attacks(self):
        alice = self.alice
        await self.slash(alice, "phase")
        panel = await self.slash(alice, "attack", unit="Red Agna", target="Blue Host")
        await self.slash(alice, "attack", "typed", unit="Red Host", dice="40 2+ 2+ 4+", target="Blue Host")
        await self.press(alice, "typed", _fields(panel, "change")[0], _ROLL, None)
        await self.press(alice, "waiting")
        for how in ("fire", "fight"):
            await self.largest_attack(how, "200 against 200")

    async def largest_attack(self, how, variant):
        unit, target = f"Red {how}", f"Blue {how}"
        for player, name in ((self.alice, unit), (self.bob, target)):
            await player.slash("army add", list=HORDE.format(name)).done()
        panel = await self.slash(self.alice, "attack", variant, unit=f"{unit} Horde", target=f"{target} Horde")
        message = await self.tap(self.alice, panel, "change", "attack", variant=variant)
        while message.private:  # each template is counted first
            verb = how if buttons(message, how) else "template"
            message = await self.timed(self.alice.press(buttons(message, verb)[-1], message), variant)
        for verb in ("roll-on", "saves") * 4:  # in an assault, both sides answer at each Initiative
            for player in self.table.players:
                if buttons(message, verb):
                    answer = await self.timed(press(player, verb, message), variant, may_be_refused=True)
                    message = message if answer.private else answer

    async def seats(self):
        bob, carol, dave = self.bob, self.carol, self.dave
        await self.tap(bob, await self.press(carol, "join-game"), "refuse")
        await self.tap(bob, await self.press(carol, "seat", None), "refuse")
        await self.tap(bob, await self.slash(carol, "game join"), "agree")
        await self.press(self.moderator, "master")
        await self.slash(self.moderator, "game replace", old=carol.id, new=dave.id)
        await self.slash(dave, "game leave")

    async def records(self):
        for kind in ("markdown", "html", "json", "csv"):
            await self.slash(self.alice, "log export", kind, format=kind)
        await self.slash(self.alice, "privacy export")
        await self.slash(self.alice, "privacy policy")

    async def campaigns(self):
        alice = self.alice
        if buttons(standings := await self.slash(alice, "campaign standings"), "honours"):  # once a game has ended
            await self.tap(alice, standings, "honours")
        await self.press(alice, "standings")
        await self.slash(alice, "stats", player=REGULAR)
        await self.slash(alice, "campaign honours")
        await self.slash(alice, "campaign chronicle")
        # Elsewhere, since a new campaign here would empty the standings.
        host, guest = (Person(alice.discord, MODERATOR, channel) for channel in (Channel(ANNALS), new_channel()))
        name = f"The Drift {self.game}"
        await self.slash(host, "campaign start", name=name)
        await self.slash(host, "campaign edit", win_points=2)
        await self.tap(guest, await self.slash(guest, "campaign include", name=name), "include")
        choices = await self.slash(host, "campaign exclude")
        await self.press(host, "choose-channel", *_fields(choices, "exclude")[:1])
        await self.tap(host, choices, "exclude", "exclude")
        await self.tap(host, await self.slash(host, "campaign start", name=f"A slip {self.game}"), "restore-campaign")

    async def ending(self):
        bob = self.bob
        await self.press(bob, "ending", self.game)
        ending = press(bob, "end", await self.slash(bob, "game end", winner="theirs"))
        ended = await self.timed(ending)
        await until(lambda: ending.followups)  # drawing the recap would slow whatever came next
        await self.tap(bob, ended, "report")
        await self.tap(self.alice, await self.tap(self.alice, ended, "rematch", "same-army"), "first")

    async def next_games(self):
        """What can only be done before play begins."""
        here, there = (self.carol._replace(channel=new_channel()) for _ in range(2))
        invitation = await self.slash(here, "game start", opponent=self.dave.id)
        await self.slash(here, "game first", side="theirs")
        await self.tap(here._replace(id=self.dave.id), invitation, "decline-game")
        await self.tap(there, await there.slash("help"), "start")


def _fields(message, verb):
    return astuple(read_id(buttons(message, verb)[0], PAYLOADS).payload)
