"""Telling which mentions are of one person or thing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from unicodedata import normalize

import regex

from stylomask.details.topics import NAME, NAMES, PHONE

TITLES = frozenset(
    """mr mrs ms miss mx dr doctor prof professor sir dame lord lady rev revd reverend father sister brother nurse
    matron sgt sergeant pc dc constable inspector officer capt captain major col colonel lt lieutenant judge justice
    cllr councillor commissioner senator mayor coach pastor rabbi imam aunt auntie uncle drs frau herr madam madame
    monsieur señor señora doña""".split()
)
_SEXES = ({"mr", "sir", "lord", "father", "brother", "uncle"}, {"mrs", "ms", "miss", "dame", "lady", "sister", "aunt"})
_MARKS = regex.compile(r"\p{M}|'s\b")


def entities_of(mentions: Sequence[tuple[str, str]], apart: Iterable[str] = ()) -> list[str]:
    """A key for each topic and text. "Ms Varga" and "INES" get that of "Ines Varga", if no one else fits them.

    A name in `apart` keeps a key of its own.
    """
    spelt = [(topic, _words(topic, text)) for topic, text in mentions]
    people = dict.fromkeys(words for topic, words in spelt if topic == NAME and words)
    sharing = defaultdict(list)
    for person in people:
        for word in set(person):
            sharing[word].append(person)
    fullest = {person: _fullest(person, sharing[max(_untitled(person), key=len)]) for person in people}
    fullest |= {words: words for words in (_words(NAME, name) for name in apart)}
    return [" ".join(fullest.get(words, words)) for _, words in spelt]


def namesakes(text: str, people: Iterable[tuple[int, int]]) -> Iterator[str]:
    """The "Mrs Varga" of "Tom Varga hit Mrs Varga": one sentence would not call one person both."""
    for first, second in pairwise(people):
        names = text[slice(*first)], text[slice(*second)]
        one, other = (_words(NAME, name) for name in names)
        if one[-1:] == other[-1:] and not regex.search(r"[.!?\n]", text[first[1] : second[0]]):
            yield from (name for name in names if any(titles & {*_words(NAME, name)} for titles in _SEXES))


def _words(topic: str, text: str) -> tuple[str, ...]:
    """Without case or accents."""
    if topic == PHONE:
        return (regex.sub(r"\D", "", text),)
    if topic not in NAMES:
        return tuple(text.casefold().split())
    return tuple(regex.findall(r"\w+", _MARKS.sub("", normalize("NFKD", text)).casefold()))


def _fullest(words: tuple[str, ...], others: Iterable[tuple[str, ...]]) -> tuple[str, ...]:
    fuller = [other for other in others if _is_short_for(words, other)]
    longest = max(fuller, key=_fullness, default=words)
    return longest if all(_is_short_for(other, longest) for other in fuller) else words


def _fullness(words: Sequence[str]) -> tuple[int, int]:
    return len("".join(_untitled(words))), len(words)


def _is_short_for(short: Sequence[str], long: Sequence[str]) -> bool:
    if all(titles & {*short, *long} for titles in _SEXES):
        return False
    rest = iter(_untitled(long))
    return all(any(word in (other, other[0]) for other in rest) for word in _untitled(short))


def _untitled(words: Sequence[str]) -> Sequence[str]:
    return [word for word in words[:-1] if word not in TITLES] + list(words[-1:])
