"""Swaps of small words that keep the meaning whenever they keep the grammar."""

from stylomask.rewriting.rules.swaps import BE, HELPER, NUMBER, OPENS, SUBJECT, SwapTable

_ANY_SUBJECT = rf"(?:{SUBJECT}|(?:it|you|there|this|the|my|his|her|their|our)\b)"
_POSITIVE = r" (?!not\b|never\b|I\b|we\b|you\b|he\b|she\b|they\b|it\b|the\b)\w(?![^.]*\?)"
_ADVERB = r"(?:\w+ly |just |also |still |never |always |not )?"
_PERIOD = r"(?:hour|day|week|month|year|decade)"

SMALL_WORDS = SwapTable(
    [
        (r"(?<=\w )", "should|ought to", _POSITIVE),
        (r"(?<=\b(?:I|we|you|they|We|You|They) )", "must|have to", rf"(?! have\b| be\b){_POSITIVE}"),
        (r"(?<=\b(?:he|she|one|He|She|One) )", "must|has to", rf"(?! have\b| be\b){_POSITIVE}"),
        (
            r"(?<=\w )",
            "may|might",
            rf" {_ADVERB}(?:have|seem|be(?! \w+ed\b)|even|need|want|think|never|appear|lead|cause)\b",
        ),
        (r"(?<=\b(?:[Ii]t|[Hh]e|[Ss]he|[Tt]his|[Tt]hat) )", "will|is going to", _POSITIVE),
        (r"(?<=\b(?:[Ww]e|[Tt]hey) )", "will|are going to", _POSITIVE),
        (r"(?<=\bI )", "will|am going to", _POSITIVE),
        ("", "is able to!|are able to!|am able to!|can*", " "),
        (
            r"(?<=\b(?:think|thinks|thought|believes?|believed|hoped?|knew|realized?|decided|assum(?:e|ed|ing)) )",
            "!|that *",
            rf"(?:this|you|it|the \w+|my \w+|\p{{Lu}}\p{{Ll}}+) (?:{HELPER})\b(?<!\b(?:what|who|why|how|do|did)\b.*)",
        ),
        (
            r"(?<=\w )(?<!\b(?:if|when|what|how|who|where)\b.*)",
            "is going to!|are going to!|will*",
            r" (?:be|have|get|take|make|do|need|come|go|start|happen)\b(?!.*\?)",
        ),
        (r"(?<=\b(?:I|[Ww]e) )", "am not going to!|are not going to!|will not*", r" (?:say|be|do|go|get|tell|let)\b"),
        (r"(?<=\b(?:I|[Ww]e) )", "had better!|should*", _POSITIVE),
        (r"(?<=\b(?:seems?|seemed) )", "to be !|*", r"(?:quite|very|so|rather|pretty|fine|okay|good|true)\b"),
        (r"(?<=\b[Tt]here (?:is|are|was|were) )", "not any!|no*", r" (?!more\b|of\b)\w"),
        ("", "is meant to|is intended to", " "),
        (
            r"(?<!\b(?:not|almost|nearly|and|my|his|her|your) )",
            "every|each",
            r" (?!other|now|so|once|single|of|one|bit|few|couple|and|day|time|way|sense|right|reason|effort|\d)\w",
        ),
        (
            r"(?<=\w )(?<!\b(?:not|just|only|is|was|are|\w+ly|all) )(?<!\b(?:not|never|no) [^,]*)",
            "because!|since*",
            rf" {_ANY_SUBJECT}(?! ha(?:ve|s|d) (?:not )?been)",
        ),
        (OPENS, "because!|since*", rf" {_ANY_SUBJECT}"),
        (
            r"(?<=\b(?:wonder(?:s|ed|ing)?|ask(?:s|ed|ing)?|not (?:know|sure)|see|check|decide|determine) )",
            "if|whether",
            " (?!or|to)",
        ),
        ("(?<!, )", "so that|so", rf" {_ANY_SUBJECT} (?:can|could)\b"),
        ("", "so far|thus far", "[ ,.](?!as|away|from|that)"),
        (
            r"(?<=\w,? )",
            "but!|yet*",
            r" (?!also|rather|yet|then|still|not|for|to)\w(?<!\b(?:not|nothing|anything|all|no|none) [^.]*)",
        ),
        ("", "although|though", rf" {_ANY_SUBJECT}(?<!\b(?:as|even) \w+ \w+)"),
        ("", "instead of|rather than", r" (?:the|a|an|\w+ing)\b"),
        (
            r"(?<=\ws,? )",
            "such as|like",
            r"(?<!\b(?:is|was|looks|seems|sounds|feels|as|its|does|always)\b,? like) (?:\p{Lu}|\w+,)",
        ),
        (
            r"(?<=\w,? )",
            "as well as|along with",
            r" (?:the|a|an|his|her|their|its|my|other)\b(?<!\b(?:go|goes|went|going|gets?|got|came|come|do|did"
            r"|does) [^,]*)",
        ),
        (
            r"(?<=\b(?:am|is|are|was|were|be|been|feel|felt|feeling|seems?|looks?|got|getting) )",
            "very|really",
            r" (?!much|first|little|few|real|just|not|all|a\b|an\b|the\b|in\b|on\b|about|only|\w+(?:ing|ly|ed)\b)\w",
        ),
        (
            r"(?<=\b(?:not|is|was|am|are|were|I|we|you|they|it|can|could|would|will|to) )",
            "just!|simply*",
            r" (?!\w+ed\b|got|came|saw|read|found|went|had|been|left|now|as|like|about|before|after|in|over|under"
            r"|one|\d)\w",
        ),
        (
            r"(?<=\w )",
            "only|just",
            rf"(?<!\b(?:the|my|his|her|its|an|not|their|our|your) only) (?:{NUMBER}|a few\b|one\b)",
        ),
        (BE, "quite|rather", r" (?!a\b|an\b|the\b|than\b|sure\b|right\b)\w"),
        (r"(?<=\w )", "a lot|a great deal", r"(?: of (?:time|money|work|effort|attention)| more| less|[.,])"),
        ("", "a little!|a bit of*", " (?:money|time|help|work|effort|luck|trouble|fun|rest|sleep|research)"),
        (
            "",
            "a little|a bit",
            r" (?:\w+er|more|less|too|\w+ed|late|early|odd|strange|hard|different|longer|sad|weird)\b",
        ),
        (r"(?<=\w )", "another!|a further*", rf" {NUMBER}"),
        (
            r"(?<=\w )",
            "in|within",
            r" (?:the|a|this|their|its|our|his|her) (?:\w+ )?(?:text|story|novel|community|society|system|group"
            r"|country|field|church|family|organization|company|context|culture|government|industry)\b",
        ),
        (r"(?<=\w )", "throughout!|all through*", " (?:the|his|her|my) "),
        (r"(?<=\w )", "before!|prior to*", r" (?:the|this|that|his|her|my|their|\d)\b[^,.]{0,20}[,.]"),
        (OPENS, "after!|following*", r" (?:the|this|that|his|her|my|their) \w+(?: \w+)?,"),
        (
            r"(?<=\b(?:information|questions?|concerns?|details|opinions?|ideas|claims?|debate|thoughts) )",
            "about|regarding",
            " ",
        ),
        (
            r"(?<=\b(?:people|those|man|woman|person|someone|anyone|everyone|students|friends|men|women|children|guy"
            r"|girl) )",
            "that!|who*",
            r" (?:is|are|was|were|has|have|had|do|does|did|can|will|would|\w+ed)\b",
        ),
        (
            r"(?<=\w )(?<!\b(?:in|of|on|to|by|for|with|at|from|through|know|see|decide|and|that|upon|under|during) )",
            "which!|that*",
            r" (?:is|are|was|were|has|have|had|can|will|would|\w+ed)\b(?![^.]*,)(?<!\b(?:is|was) [^.]*)",
        ),
        (
            r"(?<=\b(?:way|time|day|things?|one|fact|reason|idea|book|place|sure|glad|clear|feel|felt|know|show(?:s"
            r"|ed)?|states?|argues?|suggests?) )",
            "that !|*",
            rf"{_ANY_SUBJECT} \w",
        ),
        (
            r"(?<=\b(?:way|things?|fact|reason|sure|glad|clear|feel|felt|know|guess|show(?:s|ed)?|states?|argues?"
            r"|suggests?) )(?<!\b(?:by the|either|this|that|you) \w+ )",
            "!|that *",
            SUBJECT,
        ),
        (
            r"(?<=\b(?:says?|said|thinks?|believes?|argues?|claims?|feel|felt|knew|assumed?|means?|hope) )",
            "that !|*",
            r"\w+ (?:\w+ ){0,3}(?:is|are|was|were|has|have|will|would|should|can)\b(?<!that (?:is|was|I|we)\b.*)",
        ),
        (
            "",
            "all of|all",
            r" (?:my|his|her|their|our|its|your|these|those|this) \w(?<!\b(?:at|after|above|we|they|them|us|it|you"
            r"|of) all.*)",
        ),
        (OPENS, "hopefully,!|hopefully!|I hope*", r" \w(?=[^.]*\bwill\b)"),
        (OPENS, "of course,!|of course!|naturally,*", rf" {_ANY_SUBJECT}"),
        (OPENS, "afterwards,!|afterward,!|afterwards!|afterward!|after that,*", rf" {_ANY_SUBJECT}"),
        (OPENS, "next,!|next!|then*", rf" {SUBJECT}"),
        (OPENS, "indeed,!|in fact,*", " "),
        (OPENS, "all in all,|overall,", " "),
        (
            OPENS,
            "once!|when*",
            r" (?:I|he|she|we|they|you|it|the|a) [^,]*\b(?:is|are|has|have|begins?|starts?)\b[^,]*,",
        ),
        (OPENS, "what kind of!|what sort of*", " "),
        (OPENS, "this|that", r" (?:means|meant|makes|made|allows|shows|reflects|explains|leads|led|causes|continues) "),
        (OPENS, "that!|this*", r" (?:is|was) (?:why|because|how|when|where|what|one|a|an|not|the \w+ \w+)\b"),
        (OPENS, "that!|it*", r" (?:would|sounds|seems|takes|took|should) "),
        (OPENS, "these!|they*", r" (?:were|included?|require) "),
        (r"(?<=\b(?:a|an|some|this) \w+ )", "named!|called*", r" \p{Lu}"),
        (
            r"(?<=\b(?:in|over|for|during) the )",
            "last|past",
            rf" (?:few |{NUMBER}\w* )?{_PERIOD}s?\b(?! of)(?<=\b(?:have|has) .*)",
        ),
        (r"(?<=\b(?:I|[Ww]e) )", "shall!|will*", _POSITIVE),
        (
            r"(?<=^(?:I|We) )",
            "want to!|would like to*",
            r" (?:go|get|buy|see|say|know|make|thank|talk|write|share|try)\b",
        ),
        (r"(?<=\b[Tt]here )", "will be!|is going to be*", r" (?:a|an) "),
        (
            r"(?<=\w )(?<!\b(?:I|you|we|they|to|who|that|which) )",
            "has no!|does not have any*",
            r" (?!more\b|\w+er\b|one\b|where\b)\w",
        ),
        (
            r"(?<=\b(?:glad|sorry|hope|afraid) )",
            "!|that *",
            r"(?:all|everyone|everything|you|it|my \w+|\p{Lu}\p{Ll}+) (?:is|are|was|has|have|had|will)\b",
        ),
        (r"(?<=\w,? )(?<!\b(?:than|as|like) )", "those who!|the people who*", " "),
        (r"(?<=\b(?:sorry|forgot|realized?|noticed|remember|admit|bet|wish|learned|heard) )", "!|that *", SUBJECT),
        (r"(?<=\b(?:is|are|was|were) )", "named!|called*", r" \p{Lu}\p{Ll}+[.!]"),
        (r"(?<=\b(?:is|are|was|were) )", "called!|named*", r" \p{Lu}\p{Ll}+[.!]"),
        ("", "as if|as though", rf" {_ANY_SUBJECT}"),
        (r"(?<=\w )", "each other|one another", r"\b(?!')"),
        (r"(?<=\w )", "comprised of!|made up of*", " "),
        (r"(?<=\w )", "again and again|over and over", r"[.,]"),
        (r"(?<=\w )", "once again|once more", r"\b"),
        (r"(?<=\w )", "anymore|any longer", "[.,]"),
        (r"(?<=\w )", "as soon as!|the moment*", rf" {_ANY_SUBJECT}"),
        (r"(?<=\w )", "whenever|every time", rf" {SUBJECT}"),
    ]
)
