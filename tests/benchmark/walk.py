"""Two players who tap at random, and so reach attacks and panels that nobody chose to be quick."""

from collections import Counter, defaultdict

from tests.benchmark.battles import buttons, verb_of

# The tour times these. They end the game, or lead to a form or away from play.
_AVOIDED = {"ending", "end", "choose-army"}
_TAPS = 250  # in one game, after which too little of the armies is left


class Walk:
    """It prefers the buttons that lead to what it has pressed least, and so soon reaches all of them."""

    def __init__(self, rng, timed):
        self._rng, self._timed = rng, timed
        self._pressed, self._leads_to = Counter(), defaultdict(set)

    async def through(self, table):
        message = newest = await table.alice.slash("adjust", what="faith_points", by=1, reason="A relic").done()
        player = table.alice
        for _ in range(_TAPS):
            choices = [custom_id for custom_id in buttons(message) if verb_of(custom_id) not in _AVOIDED]
            if not choices or (message.private and self._rng.random() < 0.05):
                message = newest
                continue
            player = player if message.private else self._rng.choice(table.players)
            custom_id = self._choose(choices)
            message = await self._timed(player.press(custom_id, message), may_be_refused=True)
            newest = newest if message.private else message
            if not message.declined:
                self._pressed[verb_of(custom_id)] += 1
            if message.private and not message.declined:
                self._leads_to[verb_of(custom_id)] |= set(map(verb_of, buttons(message))) - _AVOIDED

    def _choose(self, choices):
        verbs = Counter(map(verb_of, choices))
        weights = {verb: 1 / count / self._familiarity(verb) for verb, count in verbs.items()}
        return self._rng.choices(choices, [weights[verb_of(custom_id)] for custom_id in choices])[0]

    def _familiarity(self, verb):
        reachable, unvisited = set(), [verb]
        while unvisited:
            reachable.add(latest := unvisited.pop())
            unvisited += self._leads_to[latest] - reachable
        return (1 + min(self._pressed[each] for each in reachable)) * (1 + self._pressed[verb]) ** 0.5
