"""Reading the tree from XML or JSON. The file is streamed, and only what is used is kept, so memory stays small."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.sax import ContentHandler, SAXException
from xml.sax.xmlreader import AttributesImpl

import ijson
import msgspec
from defusedxml import DefusedXmlException
from defusedxml.expatreader import DefusedExpatParser

from bot.armies.rosters.tree import Force
from bot.armies.words import quote, tidy
from bot.refusal import Refusal

MAX_DEPTH = 50
# Far above any real roster. They keep a small zip of tiny parts from costing much time or memory.
_MAX_PARTS = 1_000_000
_MAX_NODES = 20_000  # of those that are kept
_MAX_CHARACTERS = 1_500_000  # likewise
_MAX_FIGURES = 50_000
_MAX_NAMES = 1_000  # different tags and attributes, each of which the XML parser remembers
_CHUNK = 64 * 1024
_LONGEST_PART = 8  # chunks in one tag or string
_LONGEST_TEXT = 100

_LISTS = ("forces", "selections", "categories", "profiles", "characteristics")
# The attributes that are kept, by the file's name for them.
_VALUES = {
    **{same: same for same in ("name", "type", "number", "primary", "value", "$text")},
    "customName": "custom_name",
    "entryGroupId": "entry_group_id",
    "catalogueId": "catalogue_id",
    "catalogueName": "catalogue_name",
    "typeName": "type_name",
    "profileTypeName": "profile_type_name",
}
_SHOWN_TO_PLAYERS = {"name", "custom_name", "catalogue_name", "type_name", "profile_type_name"}

_Node = dict[str, Any]


@dataclass(slots=True)
class _Builder:
    """Builds the tree from either parser's events."""

    root: _Node = field(default_factory=dict)
    open: list[_Node | list[_Node] | None] = field(default_factory=list)  # None for a part that is not kept
    events: int = 0
    nodes: int = 0
    figures: int = 0
    characters: int = 0

    def start(self, name: str, *, is_list: bool) -> None:
        if len(self.open) == MAX_DEPTH:
            raise Refusal(f"That file is nested past {MAX_DEPTH} levels, which no roster is. Save the roster again.")
        parent = self.open[-1] if self.open else None
        node: _Node | list[_Node] | None = None
        if not self.open:
            node = self.root
        elif isinstance(parent, list):
            node = {}
            parent.append(node)
        elif parent is not None and is_list and name in _LISTS:
            node = parent[name] = []
        self.open.append(node)

    def set(self, attribute: str, value: object) -> None:
        node, key = self.open[-1] if self.open else None, _VALUES.get(attribute)
        if isinstance(node, dict) and key and value is not None:
            had = node.get(key, "")
            node[key] = (had + str(value)[:_LONGEST_TEXT])[:_LONGEST_TEXT]
            self.characters += len(node[key].strip()) - len(had.strip())
            _check_size(self.characters, _MAX_CHARACTERS)

    def end(self) -> None:
        node = self.open.pop()
        if not isinstance(node, dict):
            return
        for key in node.keys() & _SHOWN_TO_PLAYERS:
            node[key] = tidy(node[key])
        if len(self.open) < 2:
            return
        owner, siblings = self.open[-2:]
        if isinstance(owner, dict) and siblings and owner.get("characteristics") is siblings:
            owner["characteristics"].clear()
            figure = tidy(node.get("$text") or node.get("value", ""))
            owner.setdefault("figures", {})[node.get("name", "").lower()] = figure
            self.figures += 1
        else:
            node.setdefault("type_name", node.get("profile_type_name", ""))  # as BattleScribe 1 names it
            self.nodes += 1
        _check_size(self.nodes, _MAX_NODES)
        _check_size(self.figures, _MAX_FIGURES)

    def feed(self, data: bytes, parse: Callable[[bytes], object]) -> None:
        silent = 0
        for chunk in _chunks(data):
            before = self.events
            parse(chunk)
            silent = silent + 1 if self.events == before and chunk.strip() else 0
            _check_size(silent, _LONGEST_PART)

    def finish(self, kind: str) -> Force:
        if kind in ("catalogue", "gameSystem"):
            what = "catalogue" if kind == "catalogue" else "game system"
            raise Refusal(
                f"That is the {what} {quote(tidy(self.root.get('name', '')))}, not a roster. "
                "Build your list from it, and upload the roster (.rosz, .ros or .json)."
            )
        if kind != "roster":
            raise Refusal("That file holds no roster. Upload the roster file (.rosz, .ros or .json), or army text.")
        try:
            return msgspec.convert(self.root, Force, strict=False)
        except msgspec.ValidationError:
            raise _damaged() from None


def _chunks(data: bytes) -> Iterator[bytes]:
    return (data[start : start + _CHUNK] for start in range(0, len(data), _CHUNK))


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise Refusal("That file holds far more than any one army's roster. Upload a smaller roster.")


def _damaged() -> Refusal:
    return Refusal("That roster file is damaged or cut short. Save it again from BattleScribe or New Recruit.")


class _XmlEvents(ContentHandler):
    def __init__(self, builder: _Builder) -> None:
        super().__init__()
        self._builder = builder
        self._names: set[str] = set()

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        self._builder.events += 1
        self._names.update(attrs.getNames(), [name])
        _check_size(len(self._names), _MAX_NAMES)
        self._builder.start(name, is_list=True)
        for key, value in attrs.items():
            self._builder.set(key, value)
        if len(self._builder.open) == 1 and name != "roster":
            self._builder.finish(name)

    def characters(self, content: str) -> None:
        self._builder.events += 1
        self._builder.set("$text", content)

    def endElement(self, name: str) -> None:
        self._builder.end()


def from_xml(data: bytes) -> Force:
    """The tree in UTF-8 XML that has no declaration."""
    _check_size(data.count(b"<") + data.count(b"="), _MAX_PARTS)
    # Without namespaces or a DTD, nothing in the file can expand.
    parser, builder = DefusedExpatParser(forbid_dtd=True), _Builder()
    parser.setContentHandler(_XmlEvents(builder))
    try:
        builder.feed(data, parser.feed)
        parser.close()
    except DefusedXmlException:
        raise Refusal(
            "That file declares XML entities or a DTD, which no roster does. Save the roster again."
        ) from None
    except SAXException:
        raise _damaged() from None
    return builder.finish("roster")


class _JsonEvents:
    """The document is one object, whose key says what it holds: {"roster": {...}}."""

    def __init__(self, builder: _Builder) -> None:
        self._builder = builder
        self._key = ""
        self.kind = ""

    def send(self, event_and_value: tuple[str, object]) -> None:
        event, value = event_and_value
        builder = self._builder
        builder.events += 1
        if event == "map_key":
            self._key = str(value)
        elif event in ("start_map", "start_array"):
            builder.start(self._key, is_list=event == "start_array")
            if len(builder.open) == 2 and event == "start_map" and self._key in ("roster", "catalogue", "gameSystem"):
                self.kind = self._key
                builder.open[-1] = builder.root = {}
            if self.kind not in ("", "roster") and "name" in builder.root:
                builder.finish(self.kind)
        elif event in ("end_map", "end_array"):
            builder.end()
        else:
            builder.set(self._key, value)


def from_json(data: bytes) -> Force:
    """The tree in UTF-8 JSON."""
    _check_size(sum(map(data.count, b"{[,")), _MAX_PARTS)
    builder = _Builder()
    events = _JsonEvents(builder)
    parser = ijson.basic_parse_coro(events, use_float=True)
    try:
        builder.feed(data, parser.send)
        parser.close()
    except (ijson.JSONError, ValueError):
        raise _damaged() from None
    return builder.finish(events.kind)
