"""The forms of verbs and nouns."""

from functools import cache

from stylomask.text.lexicon import commonness

_IRREGULAR = {
    forms[0]: forms[1:]
    for forms in map(
        str.split,
        """beat beat beaten; begin began begun; bring brought brought; build built built; buy bought bought
        ; choose chose chosen; come came come; deal dealt dealt; do did done; feel felt felt; find found found
        ; forbid forbade forbidden; forecast forecast forecast; get got gotten; give gave given; go went gone
        ; have had had; hide hid hidden; hurt hurt hurt; lead led led; make made made; put put put; say said said
        ; seek sought sought; set set set; show showed shown; speak spoke spoken; take took taken
        ; think thought thought; throw threw thrown; understand understood understood; wake woke woken
        ; wind wound wound""".split(";"),
    )
}
_PLURALS = {"child": "children", "man": "men", "have": "has", "go": "goes", "do": "does"}


@cache
def verb_forms(phrase: str) -> dict[str, str]:
    """By Penn Treebank tag. In a phrase, the first word changes."""
    verb, space, rest = phrase.partition(" ")
    past, participle = _IRREGULAR.get(verb) or [_with_ending(verb, "ed")] * 2
    forms = {"VB": verb, "VBZ": _with_s(verb), "VBD": past, "VBN": participle, "VBG": _with_ending(verb, "ing")}
    return {tag: form + space + rest for tag, form in forms.items()}


def plural(phrase: str) -> str:
    head, of, rest = phrase.partition(" of ")
    return _with_s(head) + of + rest


def _with_s(word: str) -> str:
    if word.endswith("y") and word[-2] not in "aeou":
        return word[:-1] + "ies"
    return _PLURALS.get(word) or word + "e" * word.endswith(("s", "x", "ch", "sh")) + "s"


def _with_ending(verb: str, ending: str) -> str:
    if ending == "ed" and verb.endswith("y") and verb[-2] not in "aeou":
        return verb[:-1] + "ied"
    if verb.endswith("e"):
        return (verb[:-2] + "y" if verb.endswith("ie") and ending == "ing" else verb[:-1]) + ending
    # Whether the last letter doubles depends on the stress, which the spelling does not show.
    return max(verb + ending, verb + verb[-1] + ending, key=commonness)
