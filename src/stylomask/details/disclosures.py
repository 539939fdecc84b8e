"""What writers let slip about themselves: their job, their health, their family, that nobody else was there."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

import regex

from stylomask.details.phrases import doubtful_phrases, sure_phrases
from stylomask.details.tagged import TaggedText, summed
from stylomask.details.topics import CITATION, Found
from stylomask.text.words import FIRST_PERSON

if TYPE_CHECKING:
    from stylomask.models.names import Word

# Chances. Every word of a disclosure reaches the first, and one reaches a peak, which is higher with no "I" about.
_INSIDE, _PEAK, _IMPERSONAL_PEAK = 0.25, 0.5, 0.85
_OWN_TOPIC = 1.5  # the sum of chances at which a part of a run is a disclosure of its own
# The head takes "my" and any document for a self-citation, as in "my plot", so that needs a word of publishing.
_PUBLISHED = regex.compile(
    r"(?i)(?<!opinion )\b(?:paper|article|book|novel|thesis|dissertation|monograph|chapter|preprint|blog|post|column"
    r"|essay|piece|letter|talk|podcast|newsletter|work(?! on)|stud(?:y|ies)|research|analysis|survey|review|report|note"
    r"|commentary|group|lab|(?:co-?)?(?:author|wr[io]t)|publish|show|prov|argu|propos|introduc|develop|releas|describ"
    r"|earlier|previous|prior|own|\d{4})(?<!\bto-work)"
)
_STOP = regex.compile(r"[.!?;](?<!\b(?:\p{L}|St|Dr|Mrs?|Ms|[Nn]o)\.)\s")
_WORD_BEFORE, _WORD_AFTER = regex.compile(r"(?r)(?:\w++['-]?)*+"), regex.compile(r"(?:['-]?\w++)*+")
_LOOSE_ENDS = regex.compile(r"(?is)\W*(?:(?:and|but|so)\b\W*)?(?P<kept>.*?)(?:\W+(?:and|but|so|the|an?))*\W*")


def find_disclosures(text: str, tagging: TaggedText) -> list[Found]:
    """In order. Those that overlap are joined, under the topic of the first."""
    phrases = [*sure_phrases(text), *(one for one in doubtful_phrases(text) if tagging.words_in(*one[1:]) is None)]
    tagged = [one for paragraph in tagging.paragraphs for one in _tagged(text, paragraph.words)]
    joined: list[Found] = []
    for one in sorted([*phrases, *tagged], key=lambda one: (one.start, -one.end)):
        if joined and one.start < joined[-1].end:
            joined[-1] = joined[-1]._replace(end=max(one.end, joined[-1].end))
        else:
            joined.append(one)
    return joined


def _tagged(text: str, words: Sequence["Word"]) -> Iterator[Found]:
    sentences = (list(group) for _, group in groupby(words, lambda word: bool(_STOP.match(text, word.start))))
    for sentence in (one for one in sentences if any(word.topics for word in one)):
        is_personal = any(text[word.start : word.end].lower() in FIRST_PERSON for word in sentence)
        for run in (list(group) for _, group in groupby(sentence, lambda word: _chance(word) > _INSIDE)):
            if max(map(_chance, run)) > (_PEAK if is_personal else _IMPERSONAL_PEAK):
                yield from filter(None, (_trimmed(text, topic, part) for topic, part in _by_topic(run)))


def _trimmed(text: str, topic: str, words: Sequence["Word"]) -> Found | None:
    found = _LOOSE_ENDS.fullmatch(text, *_whole_words(text, words[0].start, words[-1].end))
    if not found or len(found["kept"]) < 2 or (topic == CITATION and not _PUBLISHED.search(found["kept"])):
        return None
    start, end = found.span("kept")
    return Found(topic, start, end + (text[end : end + 1] == ")" and "(" in found["kept"]))


def _by_topic(run: Sequence["Word"]) -> list[tuple[str, list["Word"]]]:
    """In "a nurse for nine years" one run tells two things. A word or two of another topic do not split it."""
    parts: list[list[Word]] = [[]]
    last = ""
    for topic, group in groupby(run, lambda word: _topic([word])):
        words = list(group)
        if sum(word.topics[topic] for word in words) > _OWN_TOPIC:
            parts += [[]] * (last not in ("", topic))
            last = topic
        parts[-1] += words
    return [(_topic(part), part) for part in parts]


def _topic(words: Sequence["Word"]) -> str:
    chances = summed(word.topics for word in words)
    return max(chances, key=chances.__getitem__)


def _chance(word: "Word") -> float:
    return sum(word.topics.values())


def _whole_words(text: str, start: int, end: int) -> tuple[int, int]:
    """The model cuts "I'm" and "part-time" in three."""
    before, after = _WORD_BEFORE.match(text, endpos=start), _WORD_AFTER.match(text, end)
    return start - len(before[0] if before else ""), end + len(after[0] if after else "")
