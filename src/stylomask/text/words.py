"""What counts as a word, and which words belong to the grammar rather than the subject."""

from collections.abc import Iterator, Sequence

import regex

WORD = regex.compile(r"[\p{L}\p{M}\d]+(?:['’]\p{L}+)*")
BLANK = "\ufffc"
"""In a writer's own prose, it stands for each character of a quotation, a link or code."""
_WORD_BEFORE, _WORD_AFTER = regex.compile(r"(?r)([\w']+)\s$"), regex.compile(r"\s([\w']+)")
_LONGEST_WORD = 40
_OPENING = regex.compile(r"[\"'(]*(?P<word>\p{Ll}[\w\p{M}]*)")
_SYMBOL = regex.compile(
    r"\w*[\p{Greek}µℓ]\w*|\p{Ll}\w*[\p{Lu}\p{N}]\w*|(?!(?:mrs?|dr|st|hm+|btw|tbh|thx|pls|plz|ppl)$)[b-df-hj-np-tv-xz]+"
    r"|[eouy]|[kmunp]?(?:mol|cal|rad|osm|eq)|[km](?:bar|ohm)|u[glm]|psi|atm|oz|iu"
)
_FORMULA = regex.compile(r"\w+(?: ?[=<>≤≥≈∈+^]|\(\w|\.\w{2})|[ai](?:\)| (?:is|denotes|and|equals) )")

SUBJECT_PRONOUNS = frozenset("i you he she it we they".split())
FIRST_PERSON = frozenset("i im ive me my mine myself we our us".split())
DETERMINERS = frozenset("a an the this that these those my your his her its our their".split())
MODALS = frozenset("can could may might must shall should will would ought".split())
BE = frozenset("am is are was were be been being".split())
AUXILIARIES = BE | MODALS | frozenset("do does did have has had having".split())
PREPOSITIONS = frozenset(
    """about above across after against along amid among around as at before behind below beneath beside
    besides between beyond by despite down during except for from in inside into like near of off on onto
    out outside over per since than through throughout to toward towards under unlike until up upon via
    with within without""".split()
)
SUBORDINATORS = frozenset(
    """after although as because before how if once since than that though unless until what when whenever
    where whereas wherever whether which while who whom whose why""".split()
)
FUNCTION_WORDS = (
    SUBJECT_PRONOUNS
    | DETERMINERS
    | AUXILIARIES
    | PREPOSITIONS
    | SUBORDINATORS
    | frozenset(
        """me him us them mine yours hers ours theirs myself yourself himself herself itself ourselves
        yourselves themselves one ones own and but or nor so yet not no never cannot all any both each
        either every neither none some such few many more most much several other others another anybody
        anyone anything everybody everyone everything nobody nothing somebody someone something whatever
        whoever there here then now also too very quite rather really just only even still already again
        ever always often sometimes however therefore thus hence moreover furthermore nevertheless
        nonetheless meanwhile instead indeed perhaps maybe actually simply well additionally consequently
        anyway oh""".split()
    )
)
IRREGULAR_CONTRACTIONS = {"can't": "can not", "won't": "will not", "shan't": "shall not"}
CONTRACTED_ENDINGS = {"n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will"}
"""Those that stand for one word only, unlike 's and 'd."""


def words(text: str) -> list[str]:
    """The words of a text in lower case, with straight apostrophes."""
    return WORD.findall(text.lower().replace("’", "'"))


def ngrams(tokens: Sequence[str], length: int) -> Iterator[tuple[str, ...]]:
    """Each run of so many neighbouring tokens, in order."""
    return zip(*(tokens[at:] for at in range(length)), strict=False)


def last_word(text: str) -> str:
    """Empty for a text with none, such as one that is all protected."""
    return (words(text) or [""])[-1]


def around(found: regex.Match[str], reach: int = _LONGEST_WORD) -> tuple[str, str]:
    """So many characters before a match, and after it."""
    start, end = found.span()
    return found.string[max(start - reach, 0) : start], found.string[end : end + reach]


def neighbours(before: str, after: str) -> tuple[str, str]:
    """The words on each side of a place, in lower case. Each is empty unless only a space stands between."""
    found = _WORD_BEFORE.search(before[-_LONGEST_WORD:]), _WORD_AFTER.match(after[:_LONGEST_WORD])
    left, right = (word[1].lower() if word else "" for word in found)
    return left, right


def is_symbol(word: str) -> bool:
    """Whether case is part of what a word means, as in σ, x, mg, pH, p53 and eBay."""
    return bool(_SYMBOL.fullmatch(word))


def upper_first(text: str) -> str:
    """Capitalise the first word, unless it is a symbol or part of a formula."""
    found = _OPENING.match(text)
    if not found or (is_symbol(found["word"]) and not text.startswith("e-", found.start("word"))):
        return text
    start = found.start("word")
    return text if _FORMULA.match(text, start) else text[:start] + text[start].upper() + text[start + 1 :]
