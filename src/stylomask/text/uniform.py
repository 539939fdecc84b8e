"""A text with its typography and layout made uniform: what an analyst is left with who retypes it.

Nothing here reads a capital, a space or a line break, so the sentences are cut afresh, at stops alone.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from unicodedata import normalize

import regex

from stylomask.text.spelling import standard_spelling
from stylomask.text.words import BLANK, CONTRACTED_ENDINGS, IRREGULAR_CONTRACTIONS

NUMBER = "0"
STOPS, MARKS = frozenset(".!?"), frozenset(".!?,;:()—…")

_LONGEST_SENTENCE = 80  # tokens: a text with no stops must still come in pieces
_RETYPING = [
    (regex.compile(pattern), replacement)
    for pattern, replacement in [
        (r"[’‘´`]", "'"),
        (r"\d+(?:[.,:/–-]\d+)*", NUMBER),
        (r"\.(?: ?\.)+|…", "…"),
        (r"\.(?<=\b(?:[a-hj-z]|mrs?|ms|dr|st|vs|etc|inc|corp|co|ltd)\.)", " "),
        (r"[—–]|-{2,}|-(?=\s)", "—"),
        (r"[!?]*\?[!?]*", "?"),
        (rf"([!,{BLANK}])\1+", r"\1"),
        ("&", " and "),
    ]
]
_TOKEN = regex.compile(rf"\p{{L}}[\p{{L}}\p{{M}}]*(?:'\p{{L}}+)*|{NUMBER}|[{''.join(sorted(MARKS))}{BLANK}]")
_IRREGULAR = IRREGULAR_CONTRACTIONS | {"cannot": "can not", "let's": "let us"}
_CONTRACTED = regex.compile(r"(.+)(n't|'m|'re|'ve|'ll|'d|(?<=^(?:it|s?he|that|t?here|what|who))'s)")
_ENDINGS = CONTRACTED_ENDINGS | {"'d": "would", "'s": "is"}


def uniform_sentences(text: str) -> list[list[str]]:
    """The words of each in lower case, its numbers, and one form of each mark."""
    text = normalize("NFC", text).lower()
    for pattern, replacement in _RETYPING:
        text = pattern.sub(replacement, text)
    return list(_sentences(_TOKEN.findall(text)))


def bare_words(sentences: list[list[str]]) -> list[str]:
    """The words alone, written out in full and in one spelling. No change of punctuation moves them."""
    return list(chain.from_iterable(map(written_out, chain.from_iterable(sentences))))


@lru_cache(maxsize=50_000)
def written_out(token: str) -> tuple[str, ...]:
    if not token[0].isalnum():
        return ()
    return tuple(" ".join(map(_uncontracted, standard_spelling(token).lower().split())).split())


def _uncontracted(word: str) -> str:
    found = _CONTRACTED.fullmatch(word)
    return _IRREGULAR.get(word) or (f"{found[1]} {_ENDINGS[found[2]]}" if found else word)


def _sentences(tokens: list[str]) -> Iterator[list[str]]:
    sentence: list[str] = []
    for token in tokens:
        if sentence or token[0].isalnum() or token in ("(", BLANK):
            sentence.append(token)
        if sentence and (token in STOPS or len(sentence) == _LONGEST_SENTENCE):
            yield sentence
            sentence = []
    if sentence:
        yield sentence
