"""A player's latest army lists that are waiting for an answer or a fix."""

from sqlite_utils import Database

from bot.armies.drafts import Draft
from bot.refusal import Refusal
from bot.storage.saved_items import SavedItems

KEPT = 5
_MAX_CONTENT = 2_000_000  # characters; the tree of a 2,000-point roster has a twentieth of that

_DRAFTS = SavedItems("draft", Draft, limit=KEPT + 1)


def put(db: Database, user: int, draft_id: int, draft: Draft) -> None:
    if len(draft.content) > _MAX_CONTENT:
        raise Refusal("That roster is too large to keep while you answer questions about it. Upload a smaller one.")
    _DRAFTS.put(db, user, str(draft_id), draft)
    for oldest in _DRAFTS.names(db, user)[KEPT:]:
        db.table("saved_items").delete((user, _DRAFTS.kind, oldest))


def get(db: Database, user: int, draft_id: int) -> Draft:
    draft = _DRAFTS.get(db, user, str(draft_id))
    if draft is None:
        raise Refusal(
            f"Only your last {KEPT} lists are kept, and this is not one of them. Add it again with /army add."
        )
    return draft


def answer(db: Database, user: int, draft_id: int, key: str, choice: str) -> Draft:
    """Adds one answer within one write, so that two quick taps both count."""
    draft = get(db, user, draft_id).answered(key, choice)
    put(db, user, draft_id, draft)
    return draft
