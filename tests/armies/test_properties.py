"""Whatever comes in, the answer is a sound army or a short refusal."""

from functools import partial

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.armies.text import read_army
from bot.names import name_key
from bot.refusal import Refusal
from bot.rules.core.profiles import MAX_MODELS, MAX_NAME, MAX_PIECES, Kind
from tests.armies.reading import read_file
from tests.armies.synthetic import THIRD, as_json, as_xml, force, model, unit, zipped

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150, suppress_health_check=HealthCheck)

HEADS = st.sampled_from(["Canoness", "Priest", "10 Battle Sisters", "Seraphim x5", "Barge", "- 2 Rhinos", "HQ:", ""])
TRAITS = st.sampled_from(
    [
        *("veteran", "priest", "character", "litanies", "faith 2", "not faithful", "sororitas", '"Agna"', "(10)"),
        *("joins Canoness", "joins Barge", "joins Priest", "power Blast 2", "no power Blast", "45 pts", "flamer"),
    ]
)
ENTRIES = st.builds(lambda head, traits: ", ".join([head, *traits]), HEADS, st.lists(TRAITS, max_size=2))
TEXTS = st.lists(ENTRIES, max_size=4).map("\n".join) | st.lists(HEADS | TRAITS | st.text(max_size=4)).map("".join)

FORCE = force(THIRD, unit("Canoness", unit("Celestian Squad", model("Celestian", 5), model("Priest"))))
ROSTERS = st.sampled_from([as_xml(FORCE), as_json(FORCE), zipped({"list.ros": as_xml(FORCE)})])


def check(read):
    try:
        army = read().draft
    except Refusal as refusal:
        assert 0 < len(str(refusal).encode()) < 1000
        return
    assert 1 <= len(army) <= MAX_PIECES
    for recruit in army:
        piece = recruit.profile
        assert name_key(piece.name)
        assert len(piece.name) <= MAX_NAME + len(" Veteran")
        assert 1 <= piece.models <= MAX_MODELS
        assert piece.faithful or not piece.faith_points
        assert piece.kind is not Kind.SQUAD or recruit.joins is None
        assert not isinstance(recruit.joins, int) or army[recruit.joins].joins is None


@seeded
@given(TEXTS | st.text(), st.booleans())
def test_any_text(text, flattened):
    check(partial(read_army, text, flattened=flattened))


@seeded
@given(st.sampled_from([b"", b"<", b"{", b"PK\x03\x04", b"\xff\xfe"]), st.binary())
def test_any_bytes(start, rest):
    check(partial(read_file, start + rest))


@seeded
@given(ROSTERS, st.integers(0, 700), st.binary(min_size=1, max_size=4))
def test_any_damage_to_a_roster(roster, place, damage):
    place %= len(roster)
    check(partial(read_file, roster[:place] + damage + roster[place + len(damage) :]))
