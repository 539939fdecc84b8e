"""Facts about single English words. Each library is imported on first use, as each is slow to start."""

import gzip
import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import islice
from math import log10
from pathlib import Path

import msgpack

from stylomask.text.words import FUNCTION_WORDS

_HEADER = re.compile(r"(?:;;;.*\n)*")
_ONE_TOKEN = re.compile(r"[a-z]+(?:'(?:[dmst]|ll|re|ve))?")
_INDEXED = 3.0  # the Zipf frequency from which words are in a dictionary
_SHAPES = {  # the first that fits counts
    "CD": r"^[-0-9,.:/%$]+$",
    "VBP": r"(?:ate|ify|i[sz]e)$",
    "VBN": r"ed$",
    "JJ": r"-|(?:[ai]ble|al|ful|ient|ish|ive|less|tic|ous)$",
    "NNS": r"(?<![is])s$",
    "RB": r"ly$",
    "VBG": r"ing$",
}


class WordFile:
    """A list in another package, with a word and its value on each line. It is searched, since a dictionary of it takes
    longer to build than a draft takes to look up."""

    def __init__(self, package: str, file: str, separator: str) -> None:
        text = _file_of(package, file).read_text(encoding="utf-8")
        self.lines, self._separator = sorted(_HEADER.sub("", text, count=1).splitlines()), separator

    def __getitem__(self, word: str) -> str:
        """Empty for a word that it lacks."""
        at = bisect_left(self.lines, opening := word + self._separator)
        line = self.lines[at] if at < len(self.lines) else ""
        return line.removeprefix(opening) if line.startswith(opening) else ""


class _Frequencies:
    """wordfreq's English list. Its own lookup takes a fifth of `inspect`'s time to start, and 45 MB more.

    The file has a sorted list of words for each hundredth of a Zipf unit, from 9 down.
    """

    def __init__(self) -> None:
        packed = gzip.decompress(_file_of("wordfreq", "data/large_en.msgpack.gz").read_bytes())
        bands = [((900 - at) / 100, band) for at, band in enumerate(msgpack.unpackb(packed)[1:]) if band]
        self._common = {word: zipf for zipf, band in bands if zipf >= _INDEXED for word in band}
        self._rare = [(zipf, band) for zipf, band in bands if zipf < _INDEXED]

    def __getitem__(self, word: str) -> float:
        rare = (zipf for zipf, band in self._rare if band[bisect_right(band, word) - 1] == word)
        return self._common.get(word) or next(rare, 0.0)


@lru_cache(maxsize=16384)
def commonness(word: str) -> float:
    """The Zipf frequency: about 7 for "the", 4 for an everyday word, 0 for an unknown one."""
    if _ONE_TOKEN.fullmatch(plain := word.lower().replace("’", "'")):
        return _frequencies()[plain]
    from wordfreq.tokens import lossy_tokenize

    rates = list(map(_rate, lossy_tokenize(word, "en")))
    return max(round(-log10(sum(1 / rate for rate in rates)), 2), 0.0) if rates and all(rates) else 0.0


def _rate(token: str) -> float:
    """Uses in a billion words. All numbers of one length share an entry."""
    from wordfreq.numbers import digit_freq, smash_numbers

    zipf = _frequencies()[entry := smash_numbers(token)]
    return float(10**zipf * (1 if entry == token else digit_freq(token))) if zipf else 0.0


def everyday_words(count: int) -> list[str]:
    """The commonest words that are written in plain lower-case letters, so no names."""
    from wordfreq import iter_wordlist

    plain = (word for word in iter_wordlist("en") if word.isascii() and word.isalpha() and is_ordinary(word))
    return list(islice(plain, count))


@lru_cache(maxsize=16384)
def usual_tag(word: str) -> str:
    """The commonest Penn Treebank tag of this exact spelling, or "" for an unknown word."""
    return _usual_tags()[word]


def tags(tokens: Sequence[str]) -> list[str]:
    """A Penn Treebank tag for each token. It is the word's usual tag in any context, or a guess from its shape."""
    return [
        usual_tag(token) or (usual_tag(token.lower()) if at == 0 else "") or _guessed_tag(token)
        for at, token in enumerate(tokens)
    ]


def lemma(word: str) -> str:
    """The dictionary form: "taken" gives "take"."""
    import simplemma

    return simplemma.lemmatize(word.lower(), lang="en").lower()


def is_in_dictionary(word: str) -> bool:
    """Whether a lower-case word is a real one, however rare."""
    import simplemma

    return simplemma.is_known(word, lang="en")


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """A key that a word shares with its inflections and its regular derivations."""
    import snowballstemmer

    return str(snowballstemmer.stemmer("english").stemWord(lemma(word)))  # a stemmer cannot be shared by threads


def sentiment(word: str) -> int:
    """1 for a positive word, -1 for a negative one, and 0 for any that TextBlob's lexicon has no view of."""
    from textblob.en import polarity

    score = polarity(word)
    return int(score > 0) - int(score < 0)


def is_ordinary(word: str) -> bool:
    """Whether a capitalised word at the start of a sentence is an ordinary word rather than a name."""
    lower = word.lower().split("'")[0]
    if lower in FUNCTION_WORDS or word.lower().endswith("n't"):
        return True
    tag = usual_tag(lower)
    return bool(tag) and not tag.startswith("NNP")


def _guessed_tag(token: str) -> str:
    return "NNP" if token.istitle() else next((tag for tag, shape in _SHAPES.items() if re.search(shape, token)), "NN")


def _file_of(package: str, file: str) -> Path:
    found = find_spec(package)  # which does not import it
    assert found and found.origin
    return Path(found.origin).parent / file


_frequencies = cache(_Frequencies)


@cache
def _usual_tags() -> WordFile:
    """TextBlob's lexicon, read as a file. Importing TextBlob would also import NLTK, SciPy and scikit-learn."""
    return WordFile("textblob", "en/en-lexicon.txt", " ")
