"""Facts about single English words. Each library is imported on first use, as each is slow to start."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from importlib.metadata import distribution
from itertools import islice
from pathlib import Path

from stylomask.text.words import FUNCTION_WORDS


class WordFile:
    """A list in another package, with a word and its value on each line. It is searched, since a dictionary of it takes
    longer to build than a draft takes to look up."""

    def __init__(self, package: str, file: str, separator: str) -> None:
        path = Path(str(distribution(package).locate_file(file)))
        lines = path.read_text(encoding="utf-8").splitlines()
        self.lines, self._separator = sorted(line for line in lines if line[:3] != ";;;"), separator

    def __getitem__(self, word: str) -> str:
        """Empty for a word that it lacks."""
        at = bisect_left(self.lines, opening := word + self._separator)
        line = self.lines[at] if at < len(self.lines) else ""
        return line.removeprefix(opening) if line.startswith(opening) else ""


@lru_cache(maxsize=16384)
def commonness(word: str) -> float:
    """The Zipf frequency: about 7 for "the", 4 for an everyday word, 0 for an unknown one."""
    from wordfreq import zipf_frequency

    return zipf_frequency(word, "en")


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
    """A Penn Treebank tag for each token. It is the word's usual tag, whatever its context."""
    from textblob.en import parser

    return [tag for _, tag in parser.find_tags(list(tokens))]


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
    return _stemmer()(lemma(word))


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


@cache
def _usual_tags() -> WordFile:
    """TextBlob's lexicon, read as a file. Importing TextBlob would also import NLTK, SciPy and scikit-learn."""
    return WordFile("textblob", "textblob/en/en-lexicon.txt", " ")


@cache
def _stemmer() -> Callable[[str], str]:
    from nltk.stem.snowball import EnglishStemmer

    stemmer: Callable[[str], str] = EnglishStemmer().stem
    return stemmer
