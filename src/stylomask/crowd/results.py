"""A campaign's results, with the names, authors and ids put back."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from stylomask.crowd.picking import Picker
from stylomask.crowd.storage.tables import Campaign, Text
from stylomask.crowd.versions import Version, versions_by_text
from stylomask.crowd.way_back import Source, read_way_back
from stylomask.habits.placeholders import restore
from stylomask.text.document import Document, guess_format

_ADDED = ("original", "rewritten", "kind", "ratings", "pick", "error")


@dataclass(frozen=True)
class Results:
    """Of the owner's own texts. Those that writers sent are theirs to collect."""

    sources: Sequence[Source]
    versions: Mapping[str, Sequence[Version]] = field(repr=False)
    has_way_back: bool

    @classmethod
    def of(cls, session: Session, campaign: Campaign) -> "Results":
        own = (Text.campaign_id == campaign.id) & Text.receipt.is_(None)
        sources = read_way_back(campaign.uid)
        texts = session.execute(select(Text.uid, Text.body).where(own).order_by(Text.id))
        bare = [Source(uid=uid, original=body, values={}, id=uid) for uid, body in texts]
        return cls(sources or bare, versions_by_text(session, own), sources is not None)

    def rows(self, kinds: Collection[str], picker: Picker, progress: Callable[[float], None]) -> list[dict[str, Any]]:
        """One for each source, in order. A text with no version to give comes back empty, never as its original."""
        picked: dict[str, dict[str, Any]] = {}
        for done, source in enumerate(self.sources, 1):
            if source.uid not in picked:
                picked[source.uid] = self._picked(source, kinds, picker)
            progress(done / len(self.sources))
        return [_own_fields(source) | picked[source.uid] for source in self.sources]

    def _picked(self, source: Source, kinds: Collection[str], picker: Picker) -> dict[str, Any]:
        standing = (version for version in self.versions.get(source.uid, ()) if version.kind in kinds)
        versions = [replace(version, text=restore(version.text, source.values).text) for version in standing]
        original = Document(source.original, guess_format(source.original), source.author)
        if version := picker.pick(original, versions) if versions else None:
            return {
                "rewritten": version.text,
                "kind": version.kind,
                "ratings": list(version.ratings),
                "pick": picker.name,
            }
        error = "No version of it is known to keep the meaning." if versions else "It has no version yet."
        return {"rewritten": "", "kind": None, "ratings": [], "pick": picker.name, "error": error}


def _own_fields(source: Source) -> dict[str, Any]:
    rest = {f"source_{key}" if key.strip().lower() in _ADDED else key: value for key, value in source.fields.items()}
    names = {key.strip().lower() for key in rest}
    known = {key: value for key, value in {"id": source.id, "author": source.author}.items() if key not in names}
    return known | rest | {"original": source.original}
