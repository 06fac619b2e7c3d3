"""From the entries of a list, typed or in a roster file, to the pieces of an army."""

from collections.abc import Sequence
from contextlib import suppress

from bot.armies.doubts import Doubt, Remarks, blaming
from bot.armies.figures import KNOWN, Known, known_as
from bot.armies.traits.applying import Trait, apply_traits, states_contribution, value_of, with_veteran
from bot.armies.words import quote, shorten
from bot.names import UnknownName, find, name_key
from bot.refusal import Refusal
from bot.rules.core.profiles import MAX_MODELS, MAX_PIECES, Army, Kind, Profile, Recruit
from bot.values import Value, copy_with


class ArmyList(Value):
    """An army as it was read. All of its text is plain, and may quote the player."""

    draft: Army  # with the first choice of each open doubt
    notes: tuple[str, ...] = ()  # what was assumed, or is unusual
    doubts: tuple[Doubt, ...] = ()  # answered or not
    unused: tuple[tuple[str, tuple[str, ...]], ...] = ()  # a piece's name, and its gear that has no effect
    passed_over: tuple[str, ...] = ()  # titles and settings; plain headings and totals are not worth a mention

    @property
    def open_doubts(self) -> list[Doubt]:
        return [doubt for doubt in self.doubts if doubt.answer is None]

    @property
    def army(self) -> Army:
        """The pieces to muster. There are none until every doubt is answered."""
        for doubt in self.open_doubts:
            raise Refusal(doubt.key)
        return self.draft


class Entry(Value):
    """A squad or character as its list has it: the size includes the Veteran, and no trait has been applied."""

    profile: Profile
    source: str  # where a refusal points the player
    traits: Sequence[Trait] = ()
    known: Known | None = None
    retinue: int | None = None  # how many entries further on is the one that it joins
    typed: str = ""  # its name as written, which `joins` may use

    @property
    def has_veteran(self) -> bool:
        return bool(value_of(self.traits, "veteran"))

    @property
    def priests(self) -> int:
        return value_of(self.traits, "priest") or 0

    def traits_of(self, whose: str) -> list[Trait]:
        return [trait for trait in self.traits if trait.whose == whose]


def check_pieces(pieces: int) -> None:
    if pieces > MAX_PIECES:
        raise Refusal(f"An army has up to {MAX_PIECES} pieces, Veterans and Priests included. Shorten the list.")


def enlist(entries: Sequence[Entry], remarks: Remarks) -> ArmyList:
    """The army that the entries make: each piece, then its Veteran, then its Priests."""
    check_pieces(sum(1 + entry.has_veteran + entry.priests for entry in entries))
    units, targets = [], []
    for entry in entries:
        with blaming(entry.source):
            units.append(_pieces(entry))
        remarks.notes += _notes_on(entry, units[-1])
    for index, entry in enumerate(entries):
        with blaming(entry.source):
            targets.append(_target(index, entries, units))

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
    return ArmyList(
        tuple(army),
        tuple(dict.fromkeys(remarks.notes)),
        tuple(remarks.doubts.values()),
        tuple((owner, tuple(dict.fromkeys(gear))) for owner, gear in remarks.unused.items()),
        tuple(dict.fromkeys(remarks.passed_over)),
    )


def _pieces(entry: Entry) -> list[Profile]:
    if not 1 <= entry.profile.models <= MAX_MODELS:
        raise Refusal(f"A squad has 1 to {MAX_MODELS} models. Correct the count, or put “pts” after a points cost.")
    piece = apply_traits(entry.profile, entry.traits_of(""), entry.known)
    _check(entry, piece)
    followers = []
    if entry.has_veteran:
        piece, veteran = with_veteran(piece, entry.traits_of("veteran"), entry.known)
        followers.append(veteran)
    priest = copy_with(KNOWN["Priest"].profile, name=f"{piece.name} Priest")
    followers += [apply_traits(priest, entry.traits_of("priest"))] * entry.priests
    return [piece if piece.faithful else copy_with(piece, faith_points=0), *followers]


def _check(entry: Entry, piece: Profile) -> None:
    squad = piece.kind is Kind.SQUAD
    if entry.has_veteran and not squad:
        raise Refusal("Only a squad has a Veteran. Take “veteran” off this line.")
    if entry.has_veteran and piece.models < 2:
        raise Refusal("The count includes the Veteran, so her squad needs a count of 2 or more.")
    if entry.priests and piece.kind is Kind.PRIEST:
        raise Refusal("A Priest has no Priest of his own. Write “2 Priests”, or give each a line.")
    if squad and value_of(entry.traits, "joins") is not None:
        raise Refusal("Only a character or a Priest joins a unit. Add “character”, or take “joins” off this line.")
    if squad and not entry.has_veteran and (piece.litanies or piece.cloak):
        raise Refusal("A squad's Litanies or cloak need a Veteran to carry them. Add “veteran”, or leave them out.")
    carried = piece.faithful or (entry.has_veteran and piece.sororitas)
    if states_contribution(piece, entry.traits) and piece.faith_points and not carried:
        fix = "“veteran” or “faithful”" if squad and piece.sororitas else "“faithful”"
        raise Refusal(
            f"Nobody here is Faithful, so who contributes the Faith Points? Add {fix}, "
            "or write “own faith 2” for a store of its own."
        )


def _notes_on(entry: Entry, pieces: Sequence[Profile]) -> list[str]:
    """What the player may not have expected."""
    piece, known, size, notes = pieces[0], entry.known, entry.profile.models, []
    if known and not known.usually_has(size):
        notes.append(f"{size} models, where {known.profile.models} to {known.largest} is usual")
    if piece.sororitas and piece.kind is Kind.SQUAD and not piece.faithful and not entry.has_veteran:
        notes.append("no Veteran, so not Faithful and no Faith Point")
    elif not known and any(one.faithful for one in pieces) and not states_contribution(piece, entry.traits):
        notes.append("not a known entry, so it contributes no Faith Points unless you add “faith points 1”")
    return [f"{piece.name}: {note}" for note in notes]


def _target(index: int, entries: Sequence[Entry], units: Sequence[Sequence[Profile]]) -> int | str | None:
    """The entry that this one joins. A name that is not in the list may be on the table, so it stays a name."""
    joins, retinue = value_of(entries[index].traits, "joins"), entries[index].retinue
    if joins is None:
        return None if retinue is None else index + retinue
    typed, known = shorten(joins), known_as(joins)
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
        if name_key(typed) in map(name_key, (entries[place].typed, *(follower.name for follower in unit))):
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
