"""Moving adverbs, phrases and clauses within a sentence."""

from collections.abc import Iterator
from itertools import pairwise

import regex

from stylomask.rewriting.rules.clauses import (
    BACK_POINTERS,
    REACHING,
    count_verbs,
    is_clause,
    lower_first,
    may_be_a_condition,
)
from stylomask.rewriting.rules.swaps import HELPER
from stylomask.text.lexicon import usual_tag
from stylomask.text.words import AUXILIARIES, DETERMINERS, SUBJECT_PRONOUNS, last_word, upper_first, words

_ADVERB = (
    r"(?:sometimes|often|usually|normally|typically|generally|occasionally|now|then|finally|eventually|certainly"
    r"|actually|currently|recently|soon|suddenly|apparently|clearly|obviously|ultimately|initially|originally"
    r"|unfortunately|fortunately|luckily|hopefully|therefore|thus|also|again|so far|lately|definitely|basically"
    r"|honestly)"
)
_PRONOUN = r"(?:I|[Hh]e|[Ss]he|[Ww]e|[Tt]hey|[Yy]ou|[Ii]t|[Tt]his|[Tt]here)"
_PLAIN = r"[^,;:()\"?!.]+"
_SETTING = (
    r"(?:in|at|on|during|after|before|throughout|over|for|by|until|since|despite|because of|according to|here in)"
)

_LEADING_ADVERB = regex.compile(
    rf"(?P<adverb>(?i:{_ADVERB})),? (?P<subject>{_PRONOUN}(?: (?:{HELPER})\b)?"
    rf"|(?:\w+ ){{1,4}}?(?:{HELPER})\b) (?P<rest>(?!not\b).+)"
)
_INNER_ADVERB = regex.compile(rf"(?P<subject>(?:[\w']+ ){{1,5}}?)(?P<adverb>{_ADVERB}) (?P<rest>.+)")
_FINAL_ADVERB = regex.compile(rf"(?P<subject>{_PLAIN}),? (?P<adverb>{_ADVERB}|though|however)(?P<rest>[.!])")
_LEADING_PHRASE = regex.compile(rf"(?P<phrase>(?i:{_SETTING}) {_PLAIN}), (?P<main>{_PLAIN})(?P<stop>[.!])")
_CONNECTIVE = regex.compile(
    r"(?i)in (?:fact|addition|short|sum|summary|conclusion|contrast|turn|other words|essence|general|any \w+)"
    r"|for (?:example|instance|one|one thing|starters)|at (?:least|first|any rate)|after all"
    r"|on the (?:\w+ hand|contrary)"
)
_FINAL_PHRASE = regex.compile(
    rf"(?P<main>{_PLAIN}?),? (?P<phrase>(?:(?:during|after|before|throughout|despite|because of|according to|here in) "
    rf"{_PLAIN}|(?:in|at|on|over|for) (?:[\w-]+ ){{0,3}}(?:years?|months?|weeks?|days?|hours?|time|century|night|"
    rf"morning|afternoon|evening|weekend|summer|winter|spring|past|future|end)))(?P<stop>[.!])"
)
_TWO_CLAUSES = regex.compile(
    rf"(?P<first>[^;:()?!.]+?),? (?P<link>but|so|and) (?P<second>(?:then )?{_PRONOUN} [^;:?!]+[.!])"
)
_NAMED_CLAUSE = regex.compile(
    rf"(?P<first>[^;:()?!.]+), (?P<link>but|and) "
    rf"(?P<second>(?:(?:the|my|his|her|their|our|its|this) \w+(?: \w+)?|\p{{Lu}}\w+) (?:{HELPER}) [^;:?!]+[.!])"
)
_FINAL_CLAUSE = regex.compile(
    rf"(?P<main>{_PLAIN}?),? (?P<clause>(?:while|when|after|before|because|until|if|once|since) {_PLAIN})(?P<stop>[.!])"
)
_WHICH = regex.compile(
    r"(?P<first>[^;:()?!.]+), which (?P<second>(?:means|meant|makes|made|explains|suggests|shows) .+)"
)
_FILLER = regex.compile(r"(?:And|So|Well|Oh|Anyway|Okay|Ok|Yeah),? (?!that\b|far\b|much\b|many\b|long\b)")
_PARTICLE = regex.compile(
    r"\b(?P<verb>(?:pick|clean|fill|turn|switch|hand|tidy|wip|lock|dropp?|print|sort)(?:e?d|ing|e?s|e)?) "
    r"(?P<particle>up|out|off) (?P<object>(?:the|my|our|his|their|your) \p{Ll}+)(?=[.!,])"
)
_TIME_AHEAD = regex.compile(
    r"(?P<time>Today|Tonight|Yesterday|Tomorrow|(?:Last|This|Next) (?:night|week|weekend|month|year|morning)),? "
    rf"(?P<main>(?:{_PRONOUN}|he|she|we|they|it|everything|everyone) {_PLAIN})(?P<stop>[.!])"
)
_TIME_BEHIND = regex.compile(
    rf"(?P<main>{_PLAIN}) (?P<time>today|tonight|yesterday|tomorrow|earlier|(?:last|this|next) "
    r"(?:night|week|weekend|month|year|morning|afternoon|evening|summer|\p{Lu}\p{Ll}+day))(?P<stop>[.!])"
)
_PAIR = regex.compile(
    r"(?P<before>[\w']+,?) (?P<one>\p{Ll}{3,}) (?P<link>and|or) (?P<other>\p{Ll}{3,})(?![\w'-])(?= ?(?P<after>\w*))"
)
_FIXED_PAIRS = frozenset(
    """trial-error law-order life-death cause-effect supply-demand bread-butter salt-pepper rock-roll black-white
    peace-quiet flesh-blood pros-cons ups-downs odds-ends checks-balances research-development back-forth
    sooner-later right-wrong good-evil safe-sound sick-tired short-sweet""".split()
)
_OWNER = regex.compile(r"\b(?P<owner>[Tt]he \p{Ll}+)'s (?P<thing>\p{Ll}+)(?![\w'-])(?= ?(?P<after>\w*))")


def reordered(sentence: str) -> Iterator[str]:
    for move in (_adverbs, _phrases, _links, _subordinates, _pairs, _owners, _particles):
        yield from move(sentence)


def _is_narrow(text: str) -> bool:
    """Whether a word put before or after the text would have only one verb to attach to."""
    return count_verbs(text) <= 1 and not set(words(text)) & (REACHING | {"not", "never", "no", "only", "but", "so"})


def _is_subject(text: str) -> bool:
    """Whether the text opens with its subject, and has no other after that."""
    first, *rest = words(text) or [""]
    return (first in DETERMINERS | SUBJECT_PRONOUNS | {"there"}) and not {
        "and",
        "i",
        "we",
        "he",
        "she",
        "they",
    } & set(rest)


def _is_complete(text: str) -> bool:
    """Whether the text is a clause that needs nothing after it, so that what follows is no object."""
    found = words(text) or [""]
    is_open = usual_tag(found[-1]).startswith(("IN", "TO", "DT", "VB", "CC", "RB")) and found[-1] not in (
        "here",
        "there",
    )
    return _is_subject(text) and count_verbs(text) == 1 and not is_open


def _adverbs(sentence: str) -> Iterator[str]:
    if "?" in sentence:
        return
    if (found := _LEADING_ADVERB.fullmatch(sentence)) and _is_narrow(found["subject"]):
        yield f"{upper_first(found['subject'])} {found['adverb'].lower()} {found['rest']}"
    for found in filter(None, (_INNER_ADVERB.fullmatch(sentence), _FINAL_ADVERB.fullmatch(sentence))):
        subject = found["subject"].strip()
        is_inner = found.re is _INNER_ADVERB
        stands_at_verb = last_word(subject) in AUXILIARIES or not count_verbs(subject) if is_inner else True
        if _is_narrow(subject) and stands_at_verb and not _FILLER.match(sentence) and _is_subject(subject):
            adverb = "however" if found["adverb"] == "though" else found["adverb"]
            pause = "" if adverb in ("now", "then", "sometimes", "soon") else ","
            yield f"{upper_first(adverb)}{pause} {lower_first(subject)}{' ' * is_inner}{found['rest']}"


def _phrases(sentence: str) -> Iterator[str]:
    if (
        (found := _LEADING_PHRASE.fullmatch(sentence))
        and _is_narrow(found["main"])
        and not count_verbs(found["phrase"])
        and not _CONNECTIVE.fullmatch(found["phrase"])
    ):
        yield f"{upper_first(found['main'])} {lower_first(found['phrase'])}{found['stop']}"
    if (found := _TIME_AHEAD.fullmatch(sentence)) and _is_narrow(found["main"]):
        yield f"{upper_first(found['main'])} {found['time'].lower()}{found['stop']}"
    if (found := _TIME_BEHIND.fullmatch(sentence)) and _is_narrow(found["main"]) and _is_complete(found["main"]):
        yield f"{upper_first(found['time'])}, {lower_first(found['main'])}{found['stop']}"
    found = _FINAL_PHRASE.fullmatch(sentence)
    if (
        found and _is_narrow(found["main"]) and count_verbs(found["main"]) and not count_verbs(found["phrase"])
    ) and not _FILLER.match(sentence):
        yield f"{upper_first(found['phrase'])}, {lower_first(found['main'])}{found['stop']}"


def _links(sentence: str) -> Iterator[str]:
    if found := _WHICH.fullmatch(sentence):
        yield f"{found['first']}. This {found['second']}"
    found = _TWO_CLAUSES.fullmatch(sentence) or _NAMED_CLAUSE.fullmatch(sentence)
    if not (found and is_clause(found["first"]) and is_clause(found["second"])) or found["first"].count('"') % 2:
        return
    first, link, second = found["first"], found["link"], found["second"]
    if set(words(first)) & (REACHING - {"that", "what", "which", "who", "how"}) or _has_reported_clause(first):
        return
    if may_be_a_condition(first, link) or _continues_a_phrase(second):
        return
    if link == "and":
        yield f"{first}. {upper_first(second)}"
    elif link == "but":
        yield f"{first}. However, {second}"
    is_result = link == "so" and not {"can", "could", "would", "will", "may", "might"} & set(words(second)[:3])
    is_contrast = link == "but" and last_word(second) not in AUXILIARIES | {"not"}
    if (is_contrast or is_result) and "," not in first and regex.match(rf"{_PRONOUN}\b|(?:The|My) ", first):
        yield f"{'Because' if is_result else 'Although'} {lower_first(first)}, {second}"


def _continues_a_phrase(second: str) -> bool:
    """Whether what follows the link may be a second object: "for you and this town, and ..."."""
    head = second.partition(",")[0]
    return not count_verbs(head) and words(head)[0] in ("this", "you", "it", "there")


def _has_reported_clause(text: str) -> bool:
    """Whether a "that" follows a verb or an adjective, and so may cover the next clause too."""
    found = words(text)
    return any(word == "that" and not usual_tag(before).startswith("NN") for before, word in pairwise(found))


def _subordinates(sentence: str) -> Iterator[str]:
    found = _FINAL_CLAUSE.fullmatch(sentence)
    if (
        (found and _is_narrow(found["main"]) and _is_subject(found["main"]) and count_verbs(found["clause"]) == 1)
        and "and" not in words(found["clause"])
        and not set(words(found["clause"])) & (BACK_POINTERS | {"that", "there"}) - set(words(found["main"]))
    ):
        yield f"{upper_first(found['clause'])}, {lower_first(found['main'])}{found['stop']}"


def _pairs(sentence: str) -> Iterator[str]:
    """Turn "X and Y" round, where no neighbouring word could belong to just one of them."""
    if sum(word in ("and", "or", "respectively", "former", "latter") for word in words(sentence)) > 1:
        return  # another pair may answer this one in order
    for found in _PAIR.finditer(sentence):
        kind, before, after = (usual_tag(found[name].lower()) for name in ("one", "before", "after"))
        is_alone = before.startswith(("IN", "VB", "TO")) and not after.startswith(
            ("NN", "JJ", "IN", "TO", "W", "VB", "DT", "PRP", "RB")
        )
        is_pair = kind == usual_tag(found["other"]) and kind in ("NN", "NNS", "JJ", "RB")
        is_pair &= f"{found['one']}-{found['other']}" not in _FIXED_PAIRS
        if is_pair and is_alone and (after or not found["after"]):
            swapped = f"{found['other']} {found['link']} {found['one']}"
            yield sentence[: found.start("one")] + swapped + sentence[found.end("other") :]


def _owners(sentence: str) -> Iterator[str]:
    for found in _OWNER.finditer(sentence):
        after = usual_tag(found["after"].lower())
        is_whole = not found["after"] or found["after"] in AUXILIARIES or after in ("VBD", "VBZ")
        if (
            is_whole
            and usual_tag(found["thing"]).startswith("NN")
            and not sentence[: found.start()].endswith(("a ", "the ", "my "))
        ):
            phrase = f"the {found['thing']} of {lower_first(found['owner'])}"
            yield upper_first(sentence[: found.start()] + phrase + sentence[found.end() :])


def _particles(sentence: str) -> Iterator[str]:
    for found in _PARTICLE.finditer(sentence):
        moved = f"{found['verb']} {found['object']} {found['particle']}"
        yield sentence[: found.start()] + moved + sentence[found.end() :]
