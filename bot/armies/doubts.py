"""What a reader is unsure of, and what it has to tell the player.

A reader never stops at a doubt. It asks, goes on with the player's answer or else with the first choice, and so finds
every doubt in one pass. To answer one, read the same list again with the answer added.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from bot.phrasing import clip, counted
from bot.refusal import Refusal
from bot.rules.core.profiles import MAX_MODELS, MAX_NAME
from bot.values import Value

Answers = Mapping[str, str]  # a choice, by its doubt's key

MAX_CHOICES = 5  # for one doubt
KEEP = "Keep as typed"
USUAL_SIZES = (5, 10, 20, 3, 1)  # to offer where a list gives no hint


class Doubt(Value):
    source: str  # the line or the unit that it is about
    question: str
    choices: tuple[str, ...]
    answer: str | None = None

    @property
    def key(self) -> str:
        return f"{self.source}: {self.question}"


@dataclass(slots=True)
class Remarks:
    """Collects all that a reader has to say about one list."""

    answers: Answers
    doubts: dict[str, Doubt] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    unused: dict[str, list[str]] = field(default_factory=dict)
    passed_over: list[str] = field(default_factory=list)

    def ask(self, source: str, question: str, *choices: str) -> str:
        key = Doubt(source, question, choices).key
        answer = self.answers[key] if self.answers.get(key) in choices else None
        self.doubts[key] = Doubt(source, question, choices, answer)
        return answer or choices[0]

    def ask_size(self, source: str, sizes: Iterable[int]) -> int:
        """The size, asked for only if there is more than one that it could be."""
        possible = list(dict.fromkeys(sizes))
        choices = {counted(size, "model"): size for size in possible if 1 <= size <= MAX_MODELS}
        if len(choices) < 2:
            return next(iter(choices.values()), possible[0])
        return choices[self.ask(source, "How many models are in it?", *list(choices)[:MAX_CHOICES])]

    def has_no_effect(self, owner: str, gear: Iterable[str]) -> None:
        for name in gear:
            self.unused.setdefault(owner, []).append(clip(name, MAX_NAME))

    def shortened(self, name: str) -> str:
        """A name that an app wrote, cut to fit."""
        short = clip(name, MAX_NAME)
        if short != name:
            self.notes.append(f"{short}: shortened to {MAX_NAME} characters")
        return short


@contextmanager
def blaming(source: str) -> Iterator[None]:
    """Says in any refusal where the trouble is."""
    try:
        yield
    except Refusal as refusal:
        raise type(refusal)(f"{source}: {refusal}") from None
