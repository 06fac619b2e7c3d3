"""Six turns at about 1,500 points a side, by buttons alone, against the goals for effort."""

import re

from bot.reports.verify import verify
from bot.rules.combat.state import Wait
from bot.rules.core.marks import State

MOST_TAPS, MOST_PUBLIC_MESSAGES = 600, 130

SISTERS = """\
Canoness, litanies, cloak, blessed weapon, inferno pistol
5 Celestians, 2 meltaguns, veteran with eviscerator
10 Battle Sisters "Agna", meltagun, heavy flamer, veteran, simulacrum, priest
10 Battle Sisters "Berenike", 2 storm bolters, veteran
10 Battle Sisters "Cassia", meltagun, flamer, veteran
8 Seraphim, 2 twin hand flamers, veteran with eviscerator
6 Retributors, 4 heavy bolters, veteran
Exorcist
Immolator
"""
RENEGADES = """\
Chaos Lord, character, stats 5 5 4 4 3 5 3 10 3+, invulnerable 5+, bolt pistol, power weapon, fearless
10 Reavers, like Chaos Marine, plasma gun, power fist
10 Despoilers, like Chaos Marine, meltagun
8 Havocs, like Chaos Marine, 2 heavy bolters, 2 lascannons
5 Chosen, like Terminator
30 Cultists, like Cultist, 2 flamers
Defiler, like Dreadnought
Predator, armour 13 11 10, bs 4, twin-linked lascannon, 2 heavy bolters
Siege Tank, like Leman Russ
"""


class General:
    """Closes in over the turns, gives every unit that can act something to do, and spends Faith on big volleys."""

    def __init__(self, club, side):
        self.club, self.side, self.person = club, side, (club.alice, club.bob)[side]

    async def table(self):
        return (await self.club.game()).table

    async def units(self, side):
        return [unit for unit in (await self.table()).units() if unit.head.side == side]

    async def take_turn(self, turn):
        if turn <= 2:
            await self.person.tap("Dice", "Higher of 2D6")  # difficult ground
        for place in range(len(await self.units(self.side))):
            await self.attack(place, turn, "Fire")
        if turn >= 3:
            await self.attack(0, turn, "Fight")

    async def attack(self, place, turn, how):
        own, enemies = await self.units(self.side), await self.units(1 - self.side)
        if place >= len(own) or not enemies:
            return
        unit = own[place].head
        if {State.PINNED, State.SHAKEN, State.STUNNED, State.FALLING_BACK} & {mark.text for mark in unit.marks}:
            return
        reach = max((weapon.range or 0 for weapon in unit.profile.weapons), default=0)
        if how == "Fire" and reach < {1: 36, 2: 24}.get(turn, 0):
            return
        hunts_tanks = how == "Fire" and bool(unit.profile.vehicle)
        fitting = [enemy for enemy in enemies if bool(enemy.head.profile.vehicle) == hunts_tanks] or enemies
        panel = await self.person.tap("Attack", unit.name, fitting[place % len(fitting)].head.name)
        choices = [label for label in panel.labels if label.startswith(how)]
        if not choices:
            return
        reply = await self.person.tap(choices[-1 if how == "Fire" and turn >= 4 else 0], on=panel)
        while reply.private:
            assert "Not done" not in reply
            reply = await self.person.tap("1" if "Template" in reply else "Fight", on=reply)
        await self.see_it_through()

    async def see_it_through(self):
        while waiting := (await self.table()).waiting:
            attack, newest = waiting[0], self.club.newest
            person = (self.club.alice, self.club.bob)[attack.answering]
            if sum(hits.count for hits in attack.hits) >= 7 and any("Guidance" in label for label in newest.labels):
                await person.tap("Divine Guidance")
            label = {Wait.ACTS: "Fight", Wait.BLAST: "1", Wait.WOUNDS: "to wound", Wait.SAVES: "Roll saves"}
            assert not (await person.tap(label.get(attack.wait, "Morale"))).private


async def test_a_whole_battle_takes_no_typing_and_few_taps_and_messages(club):
    alice, bob = club.alice, club.bob
    await alice.slash("game start", opponent=bob.actor)
    await alice.slash("army add", file=("sisters.txt", SISTERS.encode()))
    await bob.slash("army add", file=("renegades.txt", RENEGADES.encode()))
    before = len(club.channel.history())

    generals = [General(club, side) for side in (0, 1)]
    for turn in range(1, 7):
        for general in generals:
            await general.take_turn(turn)
    table = (await club.game()).table
    await alice.tap("Board", "Score", "+3")
    await bob.tap("End game", on=await bob.tap("Board", "End game…", "Victory for Alice"))

    export = await (await alice.slash("log export", format="json")).file()
    attacks, tests = (len(re.findall(kind, export)) for kind in (b'"attack_began"', b'"tested"'))
    public = [message for message in club.channel.history()[before:] if not message.flags.ephemeral]
    print(f"{alice.taps + bob.taps} taps and {len(public)} public messages, for {attacks} attacks and {tests} tests")
    assert (table.turn, attacks >= 60, tests >= 5) == (6, True, True)
    assert alice.taps + bob.taps <= MOST_TAPS
    assert len(public) <= MOST_PUBLIC_MESSAGES
    assert verify(export).differences == []
