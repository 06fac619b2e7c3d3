"""One evening that uses every command, button and autocomplete, and ends the game that it is given."""

from bot.chat.transport.button_ids import link
from tests.benchmark.library import REGULAR
from tests.process.payloads import MODERATOR, Upload
from tests.process.people import Person
from tests.process.tables import army, new_channel
from tests.process.waiting import until

_FILLED_IN = {"act": {"unit": "Red Agna"}, "cast": {"caster": "Red Seer"}, "invoke": {"hero": "Red Vale"}}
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
    """`timed(exchange, variant)` waits for the answer, and returns it."""

    def __init__(self, table, game, pieces, timed):
        self.table, self.game, self.pieces, self.timed = table, game, pieces, timed
        self.alice, self.bob = table.players
        self.carol, self.dave = (table.person(self.bob.id + offset) for offset in (1, 2))
        self.board = None

    async def run(self):
        self.board = await self.alice.slash("game board")  # untimed, since it loads the game
        for stage in (self.reading, self.saved_items, self.dice, self.acts, self.losses, self.characters, self.powers):
            await stage()
        for stage in (self.mustering, self.seats, self.records, self.ending, self.next_game, self.forgetting):
            await stage()

    async def slash(self, person, command, /, variant="", **options):
        return await self.timed(person.slash(command, **options), variant)

    async def tap(self, person, message, *labels):
        for label in labels:
            message = await self.timed(person.tap(label, message))
        return message

    async def press(self, person, verb, *arguments):
        """For a button that only a longer list would show."""
        return await self.timed(person.press(link(verb, *arguments), self.board))

    async def from_private_board(self, person, *labels):
        return await self.tap(person, self.board, "Board", *labels)

    async def reading(self):
        alice = self.alice
        self.board = await self.slash(alice, "game board")
        await self.tap(alice, await self.slash(alice, "help"), "Rules")
        await self.slash(alice, "rules", topic="martyrdom")
        await self.slash(alice, "log note", text="The line holds.")
        await self.tap(alice, await self.slash(alice, "log show"), "Later")
        await self.from_private_board(alice, "Log", "Earlier", "Since my last action")

    async def saved_items(self):
        alice = self.alice
        for name in ("kept", "spare"):
            await self.slash(alice, "macro save", name=name, dice=_ROLL)
            await self.slash(alice, "army save", name=name)
        for kind, verb in (("macro", "macros"), ("army", "armies")):
            await self.slash(alice, f"{kind} list")
            await self.press(alice, verb)
            await self.slash(alice, f"{kind} delete", name="spare")
            await self.tap(alice, await self.slash(alice, f"{kind} list"), "Restore…", "spare")

    async def dice(self):
        alice, bob = self.alice, self.bob
        await self.tap(alice, await self.slash(alice, "roll", dice=_ROLL), "Again")
        await self.slash(alice, "r", dice="2d6")
        await self.slash(alice, "odds", dice=_ROLL)
        await self.tap(alice, await self.tap(bob, await self.slash(alice, "rolloff"), "Join"), "Roll")
        hits = await self.slash(alice, "attack", unit="Red Host", dice="40 2+ 2+ 4+", target="Blue Host")
        await self.tap(bob, await self.tap(alice, hits, "to wound"), "save", "loses", "Undo")

    async def acts(self):
        alice = self.alice
        await self.slash(alice, "adjust", what="faith_points", by=2, reason="A relic is found")
        latest = await self.slash(alice, "act", unit="Red Agna", act="Light of the Emperor")
        await self.tap(alice, latest, "Next phase", "Act", "Red Host", "Change size", "12", "Divine Guidance")
        await self.slash(alice, "phase")

    async def losses(self):
        alice = self.alice
        for command in ("casualty", "destroyed", "fled"):
            await self.slash(alice, command, unit="Red Agna")
            await self.slash(alice, "undo")
        for loss in ("1", "Destroyed", "Fled"):
            await self.tap(alice, self.board, "Losses", "Red Agna", loss, "Undo")
        for unit in ("Red Agna", "Red Host", "Red Thralls"):  # the last stays away, to be suggested
            await self.slash(alice, "fled", unit=unit)
        await self.slash(alice, "unit return", unit="Red Agna")
        await self.from_private_board(alice, "Return", "Red Host")

    async def characters(self):
        alice = self.alice
        await self.slash(alice, "unit join", character="Red Mira", unit="Red Agna")
        await self.slash(alice, "unit leave", character="Red Mira")
        for choice in ("Red Agna", "Leave the unit"):
            await self.from_private_board(alice, "Characters", "Red Mira", choice)
        await self.slash(alice, "unit edit", unit="Red Mira", traits="cloak")
        await self.slash(alice, "unit remove", unit="Red Escort")

    async def powers(self):
        alice, bob = self.alice, self.bob

        async def tied_roll():
            await self.slash(alice, "cast", caster="Red Seer", power="Dread", target="Blue Vale")
            await self.press(bob, "answers", self.game)
            return await self.slash(bob, "resist", faith=1, dice="3 3")

        await self.tap(bob, await tied_roll(), "Spend 1 Destiny")
        await tied_roll()
        await self.slash(bob, "destiny", points=1)
        await self.slash(alice, "invoke", hero="Red Vale", action="Rally")
        cast = await self.tap(alice, self.board, "Cast", "Red Vale: Rally", "Cast", "Red Seer: Dread", "Blue Vale")
        await self.suggestions()
        await self.tap(bob, cast, "Pool Faith", "+1 Blue Escort")
        await bob.tap("Decline", cast).done()
        # Neither has Destiny, so whatever the dice, this roll is settled.
        await self.tap(bob, await self.tap(alice, self.board, "Cast", "Red Seer: Dread", "Blue Escort"), "Resist 2")

    async def suggestions(self):
        for command, options in commands(self.table.discord.commands.values()):
            for option in options:
                filled = {name: value for name, value in _FILLED_IN.get(command, {}).items() if name != option}
                offered = await self.timed(self.alice.suggestions(command, option, **filled))
                assert offered.data["choices"], f"/{command} suggested no {option}"

    async def mustering(self):
        alice, reserves = self.alice, army("Green")
        for variant, command, options in (
            ("", "army add", {"list": reserves.replace("\n", "; ")}),
            ("file", "army add", {"file": Upload("army.txt", reserves.encode())}),
            ("", "army load", {"name": "kept"}),
        ):
            await self.tap(alice, await self.slash(alice, command, variant, **options), "Muster", "Undo")
        await self.from_private_board(alice, "Muster", "kept", "Muster as well", "Undo")
        mistaken = await alice.submit(await self.from_private_board(alice, "Muster", "Paste a list"), "Canoness, ld 99")
        await self.timed(doubtful := alice.submit(await self.tap(alice, mistaken, "Fix the list"), "5 Serafim\n" * 5))
        await self.tap(alice, doubtful, "Seraphim #1", "More")

    async def seats(self):
        bob, carol, dave = self.bob, self.carol, self.dave
        await self.tap(bob, await self.press(carol, "seat", self.game), "Refuse")
        await self.tap(bob, await self.slash(carol, "game join"), "Agree")
        await self.slash(self.table.person(MODERATOR), "game replace", old=carol.id, new=dave.id)
        await self.slash(dave, "game leave")

    async def records(self):
        alice = self.alice
        for kind in ("markdown", "json", "csv"):
            await self.slash(alice, "log export", kind, format=kind)
        await self.slash(alice, "privacy export")
        await self.slash(alice, "privacy policy")
        await self.slash(alice, "campaign standings")
        await self.press(alice, "standings")
        await self.slash(alice, "stats", player=REGULAR)
        await self.slash(alice, "campaign chronicle")
        elsewhere = Person(alice.discord, MODERATOR, new_channel())  # here it would empty the standings
        await self.slash(elsewhere, "campaign start", name="The Drift")
        await self.tap(elsewhere, await self.slash(elsewhere, "campaign start", name="A slip"), "Restore")

    async def ending(self):
        await self.from_private_board(self.bob, "End game")
        await self.timed(ending := self.bob.tap("End game", await self.slash(self.bob, "game end", winner="theirs")))
        await until(lambda: ending.followups)  # drawing the recap would slow whatever came next

    async def next_game(self):
        """What can only be done before play begins."""
        carol = self.carol
        await self.slash(carol, "game start")
        for side, name in (("mine", "Red"), ("theirs", "Blue")):
            upload = Upload("army.txt", army(name, self.pieces).encode())
            mustered = await carol.slash("army add", file=upload, side=side).done()
        await self.tap(carol, mustered, "First turn")
        await self.slash(carol, "game first", side="mine")
        elsewhere = carol._replace(channel=new_channel())
        await self.tap(elsewhere, await elsewhere.slash("help"), "Start a game")

    async def forgetting(self):
        await self.tap(self.alice, await self.slash(self.alice, "privacy forget"), "Forget me")
