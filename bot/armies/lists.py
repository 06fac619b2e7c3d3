"""From the entries of a list, typed or in a roster file, to the pieces of an army."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

from bot.armies.known import PRIEST, VETERAN_LEADERSHIP, known_as
from bot.armies.traits import apply_traits
from bot.armies.vocabulary import Trait
from bot.armies.words import quote, shorten
from bot.names import UnknownName, find, name_key
from bot.phrasing import clip, listed
from bot.refusal import Refusal
from bot.rules.core.profiles import MAX_MODELS, MAX_NAME, MAX_PIECES, Army, Kind, Profile, Recruit


@dataclass(frozen=True, slots=True)
class ArmyList:
    """An army as it was read, with plain-text lines on what was skipped or assumed."""

    army: Army
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Entry:
    """A squad or character as its list has it: the profile still holds the Veteran's place, gear and Faith Point."""

    profile: Profile
    source: str  # where a refusal points the player
    veteran: bool = False
    priests: int = 0
    states_contribution: bool = False
    joins: int | str | None = None  # another entry, by its index or by the name typed
    followers_traits: tuple[Trait, ...] = ()


@contextmanager
def blaming(source: str) -> Iterator[None]:
    """Says in any refusal where the trouble is."""
    try:
        yield
    except Refusal as refusal:
        raise type(refusal)(f"{source}: {refusal}") from None


def check_pieces(pieces: int) -> None:
    if pieces > MAX_PIECES:
        raise Refusal(f"An army has up to {MAX_PIECES} pieces, Veterans and Priests included. Shorten the list.")


def skipped(owner: str, things: Iterable[str]) -> list[str]:
    """The note on what was left out, if anything was."""
    names = [clip(thing, MAX_NAME) for thing in dict.fromkeys(things)]
    return [f"{owner}: skipped {listed(names)}"] if names else []


def enlist(entries: Sequence[Entry], notes: Iterable[str]) -> ArmyList:
    """The army that the entries make: each piece, then its Veteran, then its Priests."""
    check_pieces(sum(1 + entry.veteran + entry.priests for entry in entries))
    units, targets = [], []
    for entry in entries:
        with blaming(entry.source):
            units.append(_pieces(entry))
    for index, entry in enumerate(entries):
        with blaming(entry.source):
            targets.append(_target(index, entry, units))

    places = [0]
    for unit in units:
        places.append(places[-1] + len(unit))
    army: list[Recruit] = []
    for index, (piece, *followers) in enumerate(units):
        with blaming(entries[index].source):
            head = _head(index, targets, entries)
        place = places[head] if isinstance(head, int) else head
        army.append(Recruit(piece, None if head == index else place))
        army.extend(Recruit(follower, place) for follower in followers)
    return ArmyList(tuple(army), tuple(dict.fromkeys(notes)))


def _pieces(entry: Entry) -> list[Profile]:
    piece = entry.profile
    _check(entry)
    followers = [_veteran(piece)] * entry.veteran + [replace(PRIEST, name=f"{piece.name} Priest")] * entry.priests
    if entry.veteran:
        piece = replace(piece, models=piece.models - 1, litanies=False, cloak=False)
    return [
        piece if piece.faithful else replace(piece, faith_points=0),
        *(apply_traits(one, [t for t in entry.followers_traits if t.whose == one.kind]) for one in followers),
    ]


def _veteran(squad: Profile) -> Profile:
    return Profile(
        f"{squad.name} Veteran",
        Kind.VETERAN,
        sororitas=squad.sororitas,
        faithful=squad.sororitas,
        faith_points=squad.faith_points if squad.sororitas and not squad.faithful else 0,  # A16
        litanies=squad.litanies,
        cloak=squad.cloak,
        leadership=max(VETERAN_LEADERSHIP, squad.leadership or 0),
        strength=squad.strength,
        weapon_strength=squad.weapon_strength,
        initiative=squad.initiative,
        save=squad.save,
    )


def _check(entry: Entry) -> None:
    piece = entry.profile
    squad = piece.kind is Kind.SQUAD
    if not 1 <= piece.models <= MAX_MODELS:
        raise Refusal(f"A squad has 1 to {MAX_MODELS} models. Correct the count, or put “pts” after a points cost.")
    if entry.veteran and not squad:
        raise Refusal("Only a squad has a Veteran. Take “veteran” off this line.")
    if entry.veteran and piece.models < 2:
        raise Refusal("The count includes the Veteran, so her squad needs a count of 2 or more.")
    if entry.priests and piece.kind is Kind.PRIEST:
        raise Refusal("A Priest has no Priest of his own. Write “2 Priests”, or give each a line.")
    if squad and entry.joins is not None:
        raise Refusal("Only a character or a Priest joins a unit. Add “character”, or take “joins” off this line.")
    if squad and not entry.veteran and (piece.litanies or piece.cloak):
        raise Refusal("A squad's Litanies or cloak need a Veteran to carry them. Add “veteran”, or leave them out.")
    carried = piece.faithful or (entry.veteran and piece.sororitas)
    if entry.states_contribution and piece.faith_points and not carried:
        fix = "“veteran” or “faithful”" if squad and piece.sororitas else "“faithful”"
        raise Refusal(
            f"Nobody here is Faithful, so who contributes the Faith Points? Add {fix}, "
            "or write “own faith 2” for a store of its own."
        )


def _target(index: int, entry: Entry, units: Sequence[Sequence[Profile]]) -> int | str | None:
    """The entry that this one joins. A name that is not in the list may be on the table, so it stays a name."""
    if not isinstance(entry.joins, str):
        return entry.joins
    typed, known = shorten(entry.joins), known_as(entry.joins)
    if not name_key(typed):
        raise Refusal("“joins” needs the name of a unit after it.")
    others = [(place, unit) for place, unit in enumerate(units) if place != index]
    heads = [(unit[0].name, place) for place, unit in others]
    for name in (typed, known.profile.name) if known else (typed,):
        if sum(name_key(head) == name_key(name) for head, _ in heads) > 1:
            raise Refusal(f'Several pieces are called {quote(name)}. Name one in quotes, as in Seraphim "Agna".')
        with suppress(UnknownName):
            return find(name, heads, "unit")
    for place, unit in others:
        if any(name_key(follower.name) == name_key(typed) for follower in unit):
            return place
    if any(name_key(piece.name) == name_key(typed) for piece in units[index]):
        raise Refusal("A piece cannot join itself. Name another unit after “joins”.")
    return typed


def _head(index: int, targets: Sequence[int | str | None], entries: Sequence[Entry]) -> int | str:
    """The entry at the head of this one's unit: to join a character is to join whatever she has joined."""
    passed = {index}
    while (target := targets[index]) is not None:
        if isinstance(target, str):
            return target
        if target in passed:
            raise Refusal("These pieces join each other in a circle. Take “joins” off one of them.")
        passed.add(index := target)
    if len(passed) > 1 and entries[index].profile.kind is Kind.PRIEST:
        raise Refusal("A Priest on his own is no unit to join. Put “joins” on his line instead.")
    return index
