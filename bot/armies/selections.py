"""The tree in a roster file, from BattleScribe's XML or New Recruit's JSON, which have the same shape."""

import json
from typing import Annotated, Any
from xml.sax import ContentHandler, SAXException
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException
from defusedxml.expatreader import DefusedExpatParser
from pydantic import AfterValidator, BaseModel, ConfigDict, FailFast, Field, ValidationError
from pydantic.alias_generators import to_camel

from bot.armies.words import quote, tidy
from bot.refusal import Refusal

MAX_DEPTH = 50
# Far above any real roster. They keep a small zip of tiny parts from costing much time or memory.
_MAX_PARTS = 1_000_000
_MAX_NODES = 30_000  # of those that are read
_LONGEST_TEXT = 200
_LISTS = ("forces", "selections", "categories", "profiles")

_Text = Annotated[str, AfterValidator(lambda text: tidy(text[:_LONGEST_TEXT]))]


class _Node(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, frozen=True, coerce_numbers_to_str=True)

    name: _Text = ""


class Category(_Node):
    primary: bool = False


class StatLine(_Node):
    type_name: _Text = ""


class Selection(_Node):
    """A unit, a model, a piece of gear or a setting. `type` claims which, and is often wrong."""

    custom_name: _Text | None = None
    type: str = ""
    number: int = Field(default=1, ge=0, le=1_000_000)  # already the total, whatever its parent's number
    entry_group_id: str | None = None
    categories: Annotated[list[Category], FailFast()] = []
    profiles: Annotated[list[StatLine], FailFast()] = []
    selections: Annotated[list["Selection"], FailFast()] = []


class Force(_Node):
    """A detachment, or the roster that holds them all."""

    catalogue_id: str = ""
    catalogue_name: _Text = ""
    selections: Annotated[list[Selection], FailFast()] = []
    forces: Annotated[list["Force"], FailFast()] = []


def _damaged() -> Refusal:
    return Refusal("That roster file is damaged or cut short. Save it again from BattleScribe or New Recruit.")


def from_xml(text: str) -> Force:
    _check_size(sum(map(text.count, "<=")), _MAX_PARTS)
    # Without namespaces or a DTD, nothing in the file can expand.
    parser, builder = DefusedExpatParser(forbid_dtd=True), _Builder()
    parser.setContentHandler(builder)
    try:
        parser.feed(text)
        parser.close()
    except DefusedXmlException:
        raise Refusal(
            "That file declares XML entities or a DTD, which no roster does. Save the roster again."
        ) from None
    except SAXException:
        raise _damaged() from None
    return _validated(builder.roster)


def from_json(text: str) -> Force:
    _check_size(sum(map(text.count, "{[,")), _MAX_PARTS)
    try:
        document = json.loads(text)
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise _damaged() from None
    level = [document]
    for _ in range(MAX_DEPTH):
        values = (value for node in level for value in (node.values() if isinstance(node, dict) else node))
        level = [value for value in values if isinstance(value, dict | list)]
    if level:
        raise _too_deep()
    roots = document if isinstance(document, dict) else {}
    root = next((root for root in ("roster", "catalogue", "gameSystem") if isinstance(roots.get(root), dict)), "")
    _check_root(root, roots.get(root, {}).get("name", ""))
    return _validated(roots[root])


class _Builder(ContentHandler):
    """Builds what the JSON would hold, keeping only the lists that are read."""

    def __init__(self) -> None:
        super().__init__()
        self.roster: dict[str, Any] = {}
        self._open: list[dict[str, Any] | list[Any] | None] = []

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        if len(self._open) == MAX_DEPTH:
            raise _too_deep()
        node: dict[str, Any] | list[Any] | None = None
        if not self._open:
            _check_root(name, attrs.get("name", ""))
            node = self.roster
        elif isinstance(parent := self._open[-1], list):
            parent.append(node := dict(attrs.items()))
        elif parent is not None and name in _LISTS:
            node = parent[name] = []
        self._open.append(node)

    def endElement(self, name: str) -> None:
        self._open.pop()


def _check_root(root: str, name: object) -> None:
    if root in ("catalogue", "gameSystem"):
        kind = "catalogue" if root == "catalogue" else "game system"
        raise Refusal(
            f"That is the {kind} {quote(tidy(str(name)[:_LONGEST_TEXT]))}, not a roster. "
            "Build your list from it, and upload the roster (.rosz, .ros or .json)."
        )
    if root != "roster":
        raise Refusal("That file holds no roster. Upload the roster file (.rosz, .ros or .json), or army text.")


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise Refusal("That file holds far more than any one army's roster. Upload a smaller roster.")


def _too_deep() -> Refusal:
    return Refusal(f"That file is nested past {MAX_DEPTH} levels, which no roster is. Save the roster again.")


def _count_nodes(node: object) -> int:
    lists = [node.get(name) for name in _LISTS] if isinstance(node, dict) else []
    return 1 + sum(_count_nodes(child) for children in lists if isinstance(children, list) for child in children)


def _validated(roster: object) -> Force:
    _check_size(_count_nodes(roster), _MAX_NODES)
    try:
        return Force.model_validate(roster)
    except ValidationError:
        raise _damaged() from None
