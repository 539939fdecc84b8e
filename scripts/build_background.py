"""Rebuild the shipped background: python scripts/build_background.py DATA

The authors that results are reported on are left out. Only counts of common words, punctuation, word shapes and tags
are stored, and only those that several authors share.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from corpora import Authors, blogs, essays, news

from stylomask.habits.background import count_documents
from stylomask.text.document import Document

TARGET = Path(__file__).parent.parent / "src/stylomask/habits/background.json"
TEXTS_AN_AUTHOR = 20
FEWEST_AUTHORS, LEAST_SHARE_OF_AUTHORS = 2, 0.02


def summarise(authors: Authors) -> dict[str, object]:
    total: Counter[str] = Counter()
    users: Counter[str] = Counter()
    for texts in authors.values():
        counts = count_documents(map(Document, texts[:TEXTS_AN_AUTHOR]))
        total.update(counts)
        users.update(counts.keys())
    fewest = max(FEWEST_AUTHORS, LEAST_SHARE_OF_AUTHORS * len(authors))
    shared = {feature: total[feature] for feature in sorted(total) if users[feature] >= fewest}
    return {"authors": len(authors), "counts": shared}


if __name__ == "__main__":
    genres = {genre.__name__: summarise(genre(Path(sys.argv[1]))) for genre in (essays, news, blogs)}
    TARGET.write_text(json.dumps(genres, separators=(",", ":")) + "\n", encoding="utf-8")
    print(f"Wrote {TARGET.name}: {TARGET.stat().st_size:,} bytes")
