"""Write the e-mail corpus in a form that `bench` reads: python scripts/export_mail.py DATA

DATA/mail.jsonl gets the ten senders with the most texts. A text is whole threads, so no two share a conversation.
"""

import json
import sys
from pathlib import Path

from mail_corpus import threads
from trials import joined

SENDERS, TEXT_WORDS = 10, 300


def main(data: Path) -> None:
    senders = sorted((list(joined(own, TEXT_WORDS)) for own in threads(data).values()), key=len, reverse=True)
    rows = ({"author": f"m{at}", "text": text} for at, texts in enumerate(senders[:SENDERS]) for text in texts)
    (data / "mail.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
