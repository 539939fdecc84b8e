"""What the verifier counts: the bare words, their phrasing, how they were typed, and the states of an embedding."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate, chain
from math import log2
from typing import NamedTuple

import regex

from stylomask.features.embedding import style_embedding
from stylomask.habits.prose import Prose
from stylomask.text.lexicon import commonness, usual_tag
from stylomask.text.uniform import MARKS, NUMBER, bare_words, uniform_sentences, written_out
from stylomask.text.words import BLANK, FUNCTION_WORDS

SIZE, TYPED, LEARNT = "tokens", "typed:", "learnt:"
PHRASING = ("mark:", "pause:", "opener:", "sentence:", "form:")
"""Punctuation, sentences and contractions. What is not this, `TYPED` or `LEARNT` is a feature of the bare words."""
GRAMMAR = ("small:", "mark:")
"""The features by which a text is matched to a kind of writing."""
REGISTER = (*GRAMMAR, "tags:", "length:", "sentence:")
"""The features by which two kinds of writing are told apart."""
VOCABULARY = ("word:", "noun:", "affix:")
MANNER = ("length:", "sentence:", "mark:")
"""The few broad measures that every text has plenty of."""

_STATE_SCALE = 1000  # so that rounding a sum to a count loses nothing
_COMMON, _COMMON_NOUN = 4.0, 4.5  # the Zipf frequency from which a word is counted as itself
_BETWEEN_WORDS = regex.compile(rf"[^\p{{L}}\p{{M}}\d{BLANK}]{{2,}}|[^\p{{L}}\p{{M}}\d{BLANK} \r]")
_SPACES, _LONG_RUN = regex.compile(r" *\r\s*|( ) +"), regex.compile(r"(.)\1{4,}")


class _Forms(NamedTuple):
    """A token at three levels of detail, and its features. Nouns and rare words carry the topic, so they are tags."""

    word: str
    frame: str
    tag: str
    features: tuple[str, ...] = ()


def count_features(prose: Prose) -> Counter[str]:
    counts = _wording(uniform_sentences(prose.text))
    counts.update(_typing(prose))
    return counts


def count_in_pieces(prose: Prose, size: int) -> list[Counter[str]]:
    """For each run of about `size` words. Retyping does not move the places where the wording is cut."""
    sentences = uniform_sentences(prose.text)
    lengths = [len(bare_words([sentence])) for sentence in sentences]
    total = max(sum(lengths), 1)
    runs: list[list[list[str]]] = [[] for _ in range(max(1, round(total / size)))]
    for sentence, length, end in zip(sentences, lengths, accumulate(lengths), strict=True):
        runs[min(int((end - length / 2) / total * len(runs)), len(runs) - 1)].append(sentence)
    pieces = [_wording(run) for run in runs if bare_words(run)] or [Counter()]
    for at, typed in enumerate(prose.pieces(max(1, round(prose.size / len(pieces))))):
        pieces[min(at, len(pieces) - 1)].update(_typing(typed))
    return pieces


def _wording(sentences: list[list[str]]) -> Counter[str]:
    counts = Counter(chain(_vocabulary(bare_words(sentences)), *map(_phrasing, sentences)))
    sums = (_STATE_SCALE * style_embedding().sums([*chain(*sentences)])).round().astype(int)
    dict.update(counts, zip(_state_names(len(sums)), sums.tolist(), strict=True))
    return counts


@cache
def _state_names(count: int) -> list[str]:
    """They sort in their own order."""
    return [f"{LEARNT}{at:03}" for at in range(count)]


def _vocabulary(bare: list[str]) -> Iterator[str]:
    if not bare:
        return iter(())
    words, frames, tags, features = zip(*map(_forms, bare), strict=True)
    return chain(
        [SIZE] * len(bare),
        *features,
        map("words:{} {}".format, words, words[1:]),
        map("frame:{} {}".format, frames, frames[1:]),
        map("tags:{} {}".format, tags, tags[1:]),
        map("syntax:{} {} {}".format, tags, tags[1:], tags[2:]),
    )


def _phrasing(sentence: list[str]) -> Iterator[str]:
    yield from (f"form:{token}" for token in sentence if token[0].isalpha() and written_out(token) != (token,))
    forms = [_forms(part) for token in sentence for part in written_out(token) or [token]]
    marks = [at for at, form in enumerate(forms) if form.word in MARKS]
    for at in marks:
        mark = forms[at].word
        yield f"mark:{mark}"
        for before in forms[max(at - 1, 0) : at]:
            yield from (f"pause:{form} {mark}" for form in {before.word, before.tag})
        for after in forms[at + 1 : at + 2]:
            yield from (f"pause:{mark} {form}" for form in {after.word, after.tag})
    yield from (f"opener:{form}" for form in {forms[0].word, forms[0].tag})
    yield "opener:" + " ".join(form.frame for form in forms[:2]) + " …"
    commas = [at for at in marks if forms[at].word == ","]
    yield f"sentence:length {int(2 * log2(len(forms) + 1))}"
    yield f"sentence:commas {min(len(commas), 3)}"
    yield from ("sentence:early comma" for at in commas[:1] if at < 4)


@lru_cache(maxsize=50_000)
def _forms(word: str) -> _Forms:
    if not word[0].isalpha():
        return _Forms(word, word, word, ("small:0",) * (word == NUMBER))
    tag = "PRP" if word == "i" else usual_tag(word)
    if word in FUNCTION_WORDS:
        return _Forms(word, word, tag, (f"small:{word}", *_letters(word)))
    if word.endswith("'s"):
        return _Forms("POS", "POS", "POS", ("small:'s",))
    return _content_forms(word, tag) if tag and not tag.startswith("NNP") else _Forms("NNP", "NNP", "NNP")


def _content_forms(word: str, tag: str) -> _Forms:
    frequency = commonness(word)
    shape = f"length:word {min(len(word), 13)}", f"length:rarity {int(2 * frequency)}"
    affixes = f"affix:{word[:2]}-", f"affix:-{word[-2:]}", f"affix:-{word[-3:]}"
    if frequency < _COMMON or tag.startswith(("NN", "FW")):
        noun = [f"noun:{word}"] * (frequency >= _COMMON_NOUN)
        return _Forms(tag, tag, tag, (*noun, *shape, *affixes, *_letters(word)))
    return _Forms(word, tag, tag, (f"word:{word}", *shape, *affixes, *_letters(word)))


def _letters(word: str) -> Iterator[str]:
    padded = f"_{word}_"
    return (f"letters:{padded[at : at + 3]}" for at in range(len(word)))


def _typing(prose: Prose) -> Iterator[str]:
    """Each run of punctuation and spaces as it was typed, and the use of capitals."""
    for (start, end), tokens in zip(prose.sentences, prose.tokens, strict=True):
        yield from map(_as_typed, _BETWEEN_WORDS.findall(prose.text, start, end))
        yield from (f"{TYPED}{token}" for token in tokens if token in ("i", "I"))
        yield from (f"{TYPED}capitals" for token in tokens if len(token) > 1 and token.isupper())
        yield f"{TYPED}opens {_case(prose.text[start])}"
        yield f"{TYPED}closes {_case(tokens[-1][-1])}"
        if prose.text[end : end + 1] == " ":
            yield f"{TYPED}gap {1 + (prose.text[end : end + 2] == '  ')}"


@lru_cache(maxsize=4096)
def _as_typed(run: str) -> str:
    """Where a line was wrapped, and how long a long run is, are left out."""
    return TYPED + _LONG_RUN.sub(r"\1\1\1\1", _SPACES.sub(r" \1", run))[:6]


def _case(character: str) -> str:
    return "upper" if character.isupper() else "lower" if character.islower() else "other"
