"""What counts as a word, and which words belong to the grammar rather than the subject."""

import regex

WORD = regex.compile(r"[\p{L}\p{M}\d]+(?:['’]\p{L}+)*")

SUBJECT_PRONOUNS = frozenset("i you he she it we they".split())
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


def words(text: str) -> list[str]:
    """The words of a text in lower case, with straight apostrophes."""
    return WORD.findall(text.lower().replace("’", "'"))


def last_word(text: str) -> str:
    """Empty for a text with none, such as one that is all protected."""
    return (words(text) or [""])[-1]


def upper_first(text: str) -> str:
    """Capitalise the first word, unless it has capitals of its own, as "iPhone" has."""
    return regex.sub(r"^([\"'(]*)(\p{Ll})(?!\w*\p{Lu})", lambda found: found[1] + found[2].upper(), text)
