"""Casual turns of phrase, put in standard form. They are strong tells, and often all that a short sentence has."""

from collections.abc import Iterator

import regex

from stylomask.rewriting.rules.swaps import BE, NO_OBJECT, OPENS, SUBJECT, SwapTable
from stylomask.text.dates import WEEKDAY
from stylomask.text.lexicon import usual_tag
from stylomask.text.words import upper_first, words

_NOISE = r"(?:oh well|oh|ah+|aw+|h+m+|u+[mh]+|er+m?|mm+|meh|[jg]eez|gee|heck)"  # laughter stays: it may mark a joke
_SMALL_TALK = r"(?:I mean|you know|I have to say|needless to say|by the way|anyways?|anyhow|well|man|boy|wow|hey)"
_GO_AHEAD = r"(?:and|so|well|anyway|okay|ok|yeah)"
_STATEMENT = r"(?:I|he|she|we|they|you|it|this|that is|there|the|my|what|how|now|if|when|things|today|last)\b"
_OPENING = regex.compile(
    rf"(?i:(?:{_NOISE}[,!]? |{_SMALL_TALK}, |(?:hey|wow|omg) (?=I\b)|(?:{_GO_AHEAD},? )+(?={_STATEMENT}))+)"
    r"(?P<rest>(?!no\b|yes\b|my [Gg]o|well\b).+)"
)
_CLOSING = regex.compile(rf"(?P<rest>.+?)(?:,? (?i:{_NOISE})|, (?:you know|I must say))(?P<stop>[.!]?)")
_NO_SUBJECT = regex.compile(r"(?:Looks|Seems|Sounds|Feels) (?:like|as|that) |Turns out |Depends on ")
_NO_WRITER = regex.compile(
    r"(?:Cannot wait|Hope|Wish|Do not know|Had better|Must go|Thought I) (?!is\b|for the\b|me\b)[^?]+$"
)
_NO_WRITER_OR_VERB = regex.compile(
    r"(?:Sorry (?:I|about|for|to|that)|Not sure|Glad (?:to|I|you)|Looking forward) [^?]+$"
)
_NO_SUBJECT_OR_VERB = regex.compile(r"(?:Time|Good|Nice|Great|Hard) to [^?]+$")
_NO_HELPER = regex.compile(r"(?:Want|Need|Care) to [^.]+\?$")
_UNSAID = (
    (_NO_SUBJECT, "It"),
    (_NO_SUBJECT_OR_VERB, "It is"),
    (_NO_WRITER, "I"),
    (_NO_WRITER_OR_VERB, "I am"),
    (_NO_HELPER, "Do you"),
)

_GOING_TO = regex.compile(r"(?:Is|Are) (?P<subject>he|she|it|this|that|they|we) going to (?P<rest>\p{Ll}[^,]*\?)")

_BARE_DAY = regex.compile(rf"(?P<day>{WEEKDAY}(?: (?:morning|afternoon|evening|night))?),? (?P<rest>{SUBJECT}.+)")
_VERB = r"(?!a\b|an\b|the\b|my\b|some\b|new\b|\d)\p{Ll}"
_ERRAND = r"(?:get|see|do|be|buy|check|find|eat|watch|read|play|visit|pick|finish|have|take|make|help|look)"
_CLAUSE = rf"(?:{SUBJECT}|(?:it|you|there) (?:is|are|was|were|has|have|had|will|would)\b)"
_PLURAL = r"(?<=\b(?:I|[Ww]e|[Tt]hey|[Yy]ou) )"
_DEGREE = r"(?:good|bad|nice|hard|easy|happy|sad|tired|busy|funny|cool|cute|glad|excited|bored|boring|weird|hot|cold)"

CASUAL_SWAPS = SwapTable(
    [
        (r"(?<=\b(?:am|is|are|was|were|not|just|so) )", "gonna!|going to*", " "),
        (r"(?<=\b(?:I|[Ww]e|[Yy]ou|[Tt]hey|not|just|really) )", "wanna!|want to*", f" {_VERB}"),
        (r"(?<=\b(?:I|[Ww]e|[Yy]ou|[Tt]hey) )", "gotta!|have gotta!|have to*", f" {_VERB}"),
        (r"(?<=\b(?:I|[Ww]e) )", "dunno!|do not know*", r"\b"),
        (r"(?<=\b(?:I|[Ww]e|[Yy]ou) )", "better!|had better*", r" (?:go|get|start|stop|be|not|do|make|take)\b"),
        (r"(?<=\b(?:I|[Ww]e|[Yy]ou|[Tt]hey) )", "have got!|have*", r" (?:a|an|no|some|two|three|\d+) "),
        (r"(?<=\b(?:to|I|we|will) )", "go!|go and*", rf" {_ERRAND} "),
        (r"(?<=\b(?:to|will|can) )", "come!|come and*", rf" {_ERRAND} "),
        ("", "really really really!|really, really!|really really!|really*", " "),
        (r"(?<=\b(?:am|are) )", "off to!|going to*", r" (?:bed|work|school|class|the \w+)\b"),
        (OPENS, "thanks!|thank you*", r" (?:for|so much|again)\b"),
        (OPENS, "thank you!|thanks*", r" (?:for|so much|again)\b"),
        (r"(?<=\b(?:get|got|fell|took|jumped|stepped|steps) )", "off of!|off*", " "),
        (r"(?<=\b(?:feel|feels|felt|seems?|seemed|looks?|looked|sounds|sounded) )", "like!|as if*", rf" {_CLAUSE}"),
        (r"(?<=\b(?:am|is|are|was|were|feel|felt) )", "so much!|much*", r" (?:better|worse|easier|happier)[.!,]"),
        (r"(?<=\b(?:is|are|was|were|had|have|having|be) )", "so much!|a lot of*", r" (?:fun|work|trouble)[.!,]"),
        (r"(?<=\b(?:have|had|has) )", "so much!|a lot*", r" to \w+[.!]"),
        (r"(?<=\b(?:am|is|are|was|were|be|been|feel|felt) )", "so!|super!|very*", r" (?!much|many|far|not)\w+[.!]$"),
        (r"(?<=\bI am )", "so!|very*", r" (?:glad|sorry|happy) (?:that|I|it|you|we|my|to)\b"),
        ("", "cuz!|coz!|cos!|cause!|because*", rf"(?<!\b(?:the|a|to|can|may|will|might|good|for|of) cause) {SUBJECT}"),
        (OPENS, "yup,!|yup!|yep,!|yep!|yeah,!|yeah!|yea,!|yes,*", r" (?!right\b)\w"),
        (OPENS, "nope,!|nope!|nah,!|no,*", " "),
        ("", "til!|until*", " "),
        ("", "tho!|though*", r"\b"),
        ("", "thru!|through*", " "),
        ("", "ppl!|people*", r"\b"),
        ("", "kinda!|sorta!|kind of!|sort of!|somewhat*", rf" (?:{_DEGREE}|odd|strange|scary|sick|late)\b"),
        (r"(?<=\b(?:[Ss]ome|[Tt]his|[Tt]hat|[Tt]he) )", "dude!|guy*", r"\b"),
        (r"(?<=\w )", "anyhow!|anyways!|anyway*", "[.,!]"),
        (r"(?<=\w )", "too!|as well*", r"\?$"),
        (r"(?<=\w )", "for sure!|for certain*", "[.,!]"),
        (r"(?<=\bfor )", "a while!|some time*", r"[.,!]| now\b"),
        ("", "a couple!|a couple of*", r" (?:\w+s|people)\b"),
        (r"(?<!\b(?:not|quite) )", "a little bit!|a little*", " (?!of)"),
        (
            r"(?<=\w )(?<!\b(?:not|the|a|no|this|that|my|long) )",
            "a lot!|way!|much*",
            r" (?:better|worse|more|easier|too)\b",
        ),
        (r"(?<=\b(?:is|are|was|were|be|getting|feel|felt) )", "much|far", " (?:better|worse|more|easier|harder|too) "),
        (BE, "so!|really, really!|really really!|very, very!|super!|very*", rf" {_DEGREE}\b(?!.*\b(?:that|I|as|to)\b)"),
        (r"(?<=\b(?:you|him|her|it|them|me) )", "so much!|very much*", "[.!]$"),
        (r"(?<=\b(?:keep|kept|keeping) (?:you|me|us|everyone|you all) )", "posted!|informed*", r"\b"),
        (OPENS, "case in point,!|for example,*", " "),
        (OPENS, "make sure to!|be sure to*", " "),
        (r"(?<=\b(?:do|does|did) not )", "have to|need to", f" {_VERB}"),
        (rf"(?<=\b{NO_OBJECT}(?:I|[Ww]e) (?:really |still |just |also )?)", "need to!|have to*", f" {_VERB}"),
        (_PLURAL, "do not have any|have no", r" (?!more\b|of\b|other\b|\w+er\b)\w"),
        (r"(?<=\b(?:I|[Ww]e|[Tt]hey|[Hh]e|[Ss]he) )", "did not have any|had no", r" (?!more\b|of\b|\w+er\b)\w"),
        (_PLURAL, "have nothing!|do not have anything*", r" (?:else )?to (?!do with)"),
        (
            r"(?<=\b(?:I|[Ww]e|[Tt]hey|[Hh]e|[Ss]he) )",
            "had nothing!|did not have anything*",
            r" (?:else )?to (?!do with)",
        ),
        (r"(?<=\b[Tt]here (?:is|was) )", "nothing|not anything", r" (?!like\b|but\b|if\b)\w"),
        (r"(?<=\bI )", "cannot!|am unable to*", r" (?:get|find|sleep|see|go|do|make|remember|afford|keep|use|come)\b"),
        (
            r"(?<=\b(?:I|[Hh]e|[Ss]he) )",
            "could not!|was unable to*",
            r" (?:get|find|sleep|see|look|go|make|remember|afford|keep|use|come)\b(?!.*\b(?:if|without)\b)",
        ),
    ]
)


def in_standard_form(sentence: str) -> Iterator[str]:
    """The sentence without its fillers, or with a word that speech leaves out."""
    if found := _OPENING.fullmatch(sentence):
        yield upper_first(found["rest"])
    if found := _CLOSING.fullmatch(sentence):
        yield found["rest"] + found["stop"]
    if found := _BARE_DAY.fullmatch(sentence):
        yield f"On {found['day']}, {found['rest']}"
    if (found := _GOING_TO.fullmatch(sentence)) and usual_tag(words(found["rest"])[0]) in ("VB", "VBP"):
        yield f"Will {found['subject']} {found['rest']}"
    for pattern, missing in _UNSAID:
        if pattern.match(sentence):
            yield f"{missing} {sentence[0].lower()}{sentence[1:]}"
