"""Have the rewriter propose changes to label: python training/versions.py ORIGINALS.jsonl VERSIONS.jsonl

ORIGINALS has a `text` on each line, and a `voice` that the lines of one document share. Each document gets the briefs
that `blend` would give it. Each version has one change. Any that breaks a hard rule is left out, as the checker never
sees it.
"""

import sys
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from random import Random

from quick_engine import quick_rewriter
from rows import Row, read_rows, write_rows

from stylomask.habits.writer import Writers
from stylomask.models.chat import ChatModel
from stylomask.rewriting.brief import Aim
from stylomask.rewriting.changes import changes_in
from stylomask.rewriting.check import hard_fault
from stylomask.rewriting.even.normalise import tidy
from stylomask.rewriting.passages import passages_of
from stylomask.rewriting.propose import Ask, propose
from stylomask.rewriting.tally import Tally
from stylomask.rewriting.units import prepare
from stylomask.text.document import Document
from stylomask.text.draft import parse

VERSIONS, WORDS = 3, 30


def versions(chat: ChatModel, texts: Sequence[str], random: Random) -> Iterator[Row]:
    draft = parse(Document("\n\n".join(texts)))
    units = prepare(draft)
    aim = Aim(Tally(Writers().habits(draft), [unit.text for unit in units], random), [], random)
    briefs = {passage: aim.brief(passage) for passage in passages_of(draft, units, WORDS) if passage.is_open}
    asks = [Ask(passage, brief, aim.biases(passage), VERSIONS) for passage, brief in briefs.items()]
    for ask, found in propose(chat, draft, asks, random.getrandbits(32)):
        text = ask.passage.text
        changes = dict.fromkeys(change for version in found for change in changes_in(text, tidy(version)))
        for version in filter(None, (change.made_in(text) for change in changes)):
            if not hard_fault(draft, text, version):
                yield {"text": draft.unmask(text), "version": draft.unmask(version)}


if __name__ == "__main__":
    chat, random = quick_rewriter(), Random(0)
    documents = groupby(read_rows([Path(sys.argv[1])]), key=lambda row: row["voice"])
    found = (row for _, rows in documents for row in versions(chat, [row["text"] for row in rows], random))
    write_rows(Path(sys.argv[2]), found)
