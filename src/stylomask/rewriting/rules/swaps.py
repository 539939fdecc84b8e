"""Small words and set phrases that can stand for each other wherever the pattern around them matches."""

from collections.abc import Iterator, Sequence

import regex

from stylomask.text.edits import Edit
from stylomask.text.words import AUXILIARIES, upper_first

SUBJECT = r"(?:I|he|she|we|they)\b"
NUMBER = r"(?:[$£€]?\d|(?:two|three|four|five|six|seven|eight|nine|ten|twenty|thirty|fifty|half)\b)"
# A small letter after a full stop shows that the stop was an abbreviation's.
OPENS = r"(?:^|(?<=; )|(?<=\. )(?=\p{Lu}))"
HELPER = "|".join(sorted(AUXILIARIES))
# In "all that I have to show", "have" owns an object, and obliges nobody.
NO_OBJECT = r"(?<!\b(?i:what|whatever|all|\w*thing|that|which) )"
BE = r"(?<=\b(?:is|are|was|were|be|been|am) )"

Row = tuple[str, str, str]

_REPORTS = (
    r"(?<=\b(?:think|thought|believed?|hoped?|knew|said|says|realized?|decided|noticed|means|admit|claim(?:s|ed)) )"
    r"(?<!\b(?i:what|who|which|when|where|how|why|that|as|like|thing\w*)\b.*)"
)
_REPORTED = rf"{SUBJECT}|there (?:is|are|was|were)\b|it (?:is|was|will|would)\b"


class SwapTable:
    """Each row is what must come before, the phrases, and what must come after.

    A phrase that ends in "!" is only ever replaced, and one that ends in "*" only replaces. Either may be empty.
    """

    def __init__(self, rows: Sequence[Row]) -> None:
        self._rows = [_compile(*row) for row in rows]

    def swaps(self, sentence: str) -> Iterator[Edit]:
        """Each single swap that the sentence allows."""
        for pattern, targets in self._rows:
            for found in pattern.finditer(sentence):
                # After "a" or "an", another word might not fit.
                if not regex.search(r"\b[Aa]n? $", sentence[: found.start()]):
                    yield from (_swap(found, target) for target in targets if target != found[0].lower())


def _compile(before: str, phrases: str, after: str) -> tuple[regex.Pattern[str], list[str]]:
    options = phrases.split("|")
    sources = sorted((option.rstrip("!") for option in options if not option.endswith("*")), key=len, reverse=True)
    spelt = "|".join(f"(?i:{source[:1]}){regex.escape(source[1:])}" for source in sources)
    targets = [option.rstrip("*") for option in options if not option.endswith("!")]
    return regex.compile(rf"{before}\K(?<![\w'-])(?:{spelt})(?={after})"), targets


def _swap(found: regex.Match[str], target: str) -> Edit:
    """An edit that only adds or removes takes in the next word, which may need a capital."""
    following = "" if target and found[0] else found.string[found.end() :].split(" ")[0]
    text = target + following
    return Edit(
        found.start(),
        found.end() + len(following),
        upper_first(text) if found[0][:1].isupper() else text,
        "rules",
    )


SAFE_SWAPS = SwapTable(
    [
        (r"(?:^|(?<=\. )(?=\p{Lu}))", "however,|but|yet|still,!", r" (?!for\b|then\b|so\b|another\b|again\b|\w+,)"),
        (OPENS, "but,!|yet,!|however,*", " "),
        (OPENS, "therefore,|thus,!|hence,!|consequently,|as a result,", " "),
        (OPENS, "in addition,|also,|moreover,|furthermore,!|additionally,!|plus,!", " "),
        (OPENS, "nevertheless,|nonetheless,!|even so,", " "),
        (OPENS, "anyway,|anyways,!|anyhow,!|in any case,", " "),
        (OPENS, "actually,|in fact,", " "),
        (OPENS, "finally,|lastly,!", " "),
        (OPENS, "although|though|even though", rf" (?:{SUBJECT}|the\b|it\b|there\b)"),
        (", ", "but|yet", rf" (?:{SUBJECT}|it\b|there\b)"),
        (", ", "although|though", rf" (?:{SUBJECT}|the\b|it\b|there\b)"),
        ("", "for example|for instance|e.g.!", ","),
        (
            r"(?<!\b(?i:put|puts|putting|get|got|keep|kept|set|them|things) (?:\w+ ){0,3})",
            "in order to!|so as to!|to*",
            r" (?!not\b)",
        ),
        (
            r"(?<!\b(?:is|are|was|were|be|been|not|\w+ly|just|all) )",
            "because of!|owing to!|due to*",
            " (?:the|a|an|his|her|their|its|my|our) ",
        ),
        ("", "despite|in spite of", " (?:the|a|an|his|her|their|its|my|our|this|all) "),
        ("", "prior to!|before*", " (?:the|a|an|this|that) "),
        (
            "",
            "regarding|concerning|with regard to!|in regard to!|in regards to!",
            r" (?<!\b(?:is|was|very|of|by|a) \w+ )(?:the|this|your|my|our) ",
        ),
        ("", "till!|until*", r" (?!the (?:soil|land|field))(?<!\b(?:the|a|to) till )"),
        ("", "towards!|toward*", " "),
        (
            r"(?<=\b(?:based|depends?|depended|rel(?:y|ies|ied)|agreed?|built|focus(?:ed|es)?) )",
            "upon!|on*",
            " ",
        ),
        ("", "perhaps|maybe", "[ ,]"),
        ("", "almost|nearly", rf"(?<!\bnot \w+) (?:{NUMBER}|all\b|every|always\b|impossible\b|as\b)"),
        (
            r"(?<=\b(?:there (?:is|are|was|were)|for|of|in|takes?|took|costs?|lasts?|lasted|only|after|at|by|spent) )",
            "about|around|roughly|approximately!",
            rf" {NUMBER}",
        ),
        (
            r"(?<=\b(?:there (?:is|are|was|were)|for|of|has|have|had|with|costs?|spent) )",
            "over|more than",
            rf" {NUMBER}",
        ),
        (r"(?<!\b(?:how|so|as|too|more|most|less|very|quite) )", "often|frequently|oftentimes!", "[ ,.]"),
        (
            r"(?<!\b(?:not|more|most|than) )",
            "usually|typically|normally!",
            r" (?!distributed\b)(?<!\b(?:behave|act|work|function|operate|run)\w* \w+ )(?=\w+(?:s|ed)\b|(?:do|have"
            r"|are|go|get|take|make)\b)",
        ),
        ("", "seldom|rarely", " "),
        ("", "someone|somebody", r"\b"),
        ("", "everyone|everybody", r"\b(?! of)"),
        ("", "anyone|anybody", r"\b(?! of)"),
        (
            r"(?<!\ba )",
            "no one|nobody",
            r" (?:is|was|has|had|will|would|can|could|else|ever|\w+ed|\w+ly|\w+s|knows|knew|told|came)\b",
        ),
        ("", "seems|appears", " (?:to be|to have|that) "),
        ("", "seemed|appeared", " (?:to be|to have|that) "),
        ("", "seem|appear", " to (?:be|have) "),
        ("", "began|started", r" to \w"),
        ("", "begins|starts", r" to \w"),
        ("", "tried|attempted", r" to \w"),
        ("", "trying|attempting", r" to \w"),
        (BE, "completely|entirely|totally", r" \w"),
        (
            BE,
            "really!|very*",
            " (?:good|bad|nice|hard|happy|sad|tired|busy|important|funny|cool|long|big|hot|cold)\\b",
        ),
        (
            BE,
            "pretty|fairly",
            " (?:good|bad|nice|hard|happy|sad|tired|busy|easy|sure|long|big|hot|cold|well)\\b",
        ),
        ("", "mainly|mostly|primarily!", " (?:because|by|for|in|on|due|from|to)\\b"),
        ("", "especially|particularly", " (?:when|if|in|for|because|since|those|with)\\b"),
        ("", "a lot of|lots of", r" \w"),
        (
            "",
            "a lot of!|lots of!|numerous!|many*",
            " (?:people|things|times|friends|questions|problems|others)\\b",
        ),
        (
            r"(?<!\b(?:at|of|for|above|after) )",
            "all of the|all the",
            r" (?!time|way|same|more|best|while|better)\w",
        ),
        (
            r"(?<=\b(?:this|that|what|some|any|the|same|every) )",
            "kind of|sort of|type of",
            r" (?!a\b|an\b)\w+(?<!ed|ly)\b",
        ),
        (r"(?<=\b(?:is|are|was|were) )", "one of the|among the", r" (?:most|best|few|many|first|\w+est) "),
        (BE, "not able to|unable to", " "),
        (
            "",
            "whether or not!|whether*",
            r"(?<=\b(?:know|decide|ask|asked|wonder|see|sure|determine) whether or not) ",
        ),
        ("", "nowadays|these days", r"(?<!\bof these days)[.,]"),
        (r"(?<=\b(?:I|we) )", "think|believe", r" (?:that|it is|it was|this is|there|I|we|he|she|they)\b"),
        (r"(?<=\b(?:I|we) )", "guess|suppose", r" (?:that|it|this|there|I|we)\b"),
        (r"(?<=\b(?:my|your|his|her|our|their) )", "kind of!|sort of!|type of*", r" \w"),
        (r"(?<=\b(?:to|I|we|you|they|will|should|can|must) )", "try and!|try to*", " "),
        (rf"(?<=\b{NO_OBJECT}(?:I|we|they|you) )", "have to!|need to*", r" (?!say|admit|go\b)\w"),
        (rf"(?<=\b{NO_OBJECT}(?:he|she|it) )", "has to!|needs to*", r" \w"),
        (
            r"(?<=\b(?:I|we) )",
            "am going to!|are going to!|will*",
            r" (?:be|have|try|get|do|make|take|see|go|start|write|need)\b",
        ),
        (r"(?<=\w )", "too!|as well*", r"[.!]$"),
        (r"(?<=\b(?:I|we) )", "have got to!|have to*", " "),
        (
            "",
            "a bit|a little",
            r"(?<=\b(?:is|am|was|are|were|feel|felt|feeling|getting) a \w+) (?:more|too|tired|late|better|of a)\b",
        ),
        (r"(?<=\b(?:for|in|after) )", "awhile!|a while*", r"\b"),
        (OPENS, "and !|*", rf"{_REPORTED}|then\b"),
        (_REPORTS, "that !|*", _REPORTED),
        (_REPORTS, "!|that *", _REPORTED),
    ]
)
