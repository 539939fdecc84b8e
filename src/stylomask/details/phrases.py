"""The set phrases in which writers tell of themselves. They need no model, and find a part of what it does."""

from collections.abc import Iterator

import regex

from stylomask.details import topics
from stylomask.details.amounts import COUNT
from stylomask.details.topics import Found
from stylomask.text.dates import WEEKDAY

_JOB = (
    r"(?:nurse|doctor|surgeon|midwife|teacher|professor|lecturer|tutor|student|postdoc|intern|apprentice|trainee"
    r"|engineer|developer|programmer|manager|supervisor|director|officer|clerk|driver|mechanic|inspector|auditor"
    r"|lawyer|solicitor|attorney|editor|reporter|writer|author|reviewer|researcher|assistant|secretary|executive"
    r"|employee|worker|contractor|consultant|volunteer|member|resident|tenant|patient|veteran|soldier|sergeant"
    r"|pilot|guard|chef|cook|cashier|cleaner|carer|operator|administrator|coordinator|accountant|analyst|adviser"
    r"|advisor|treasurer|chair|head|lead|owner|founder|foreman|paramedic|architect|designer|librarian|counsell?or"
    r"|porter|janitor|caretaker|waiter|waitress|bartender|barista|courier|plumber|welder|fitter|firefighter|detective"
    r"|rep|representative|steward|paralegal|bookkeeper|trustee|governor|councill?or|president|partner|deputy|captain"
    r"|(?:scient|special|journal|therap|pharmac|dent|reception|chem|physic|econom|\p{L}+olog)ist|\p{L}+ician)"
)
_AT_WORK = (
    r"(?:boss|manager|supervisor|employer|colleague|co-?worker|advis[eo]r|professor|teacher|student|patient|client"
    r"|team|department|unit|ward|shift|lab|office|desk|company|firm|school|class|landlord|doctor|lawyer)s?"
)
_AT_HOME = (
    r"(?:wife|husband|partner|girlfriend|boyfriend|fianc[eé]e?|son|daughter|kid|child|children|twin|baby|mother|mum"
    r"|mom|father|dad|parent|sister|brother|aunt|uncle|cousin|niece|nephew|grand\p{L}+|divorce|wedding)s?"
)
_WORK = (
    r"(?:paper|article|book|thesis|dissertation|blog|post|column|talk|stud(?:y|ie)|preprint|newsletter|podcast"
    r"|website|repository|patent|publication)s?"
)
_CONDITION = (
    r"(?:diabetes|asthma|epilepsy|cancer|depression|anxiety|dyslexia|autism|ADHD|PTSD|HIV|MS|migraines|an? disability"
    r"|\p{L}+(?:itis|osis)|\p{L}+ (?:disease|disorder|syndrome))"
)
_I_AM = r"I(?: am|'m| was|(?: have|'ve) been)"
_ENDS = r"(?=[,.!](?!\d)| and\b| now\b|$)"
_NOT_SMALL = r"(?!(?:of|to|for|in|on|at|with|that|and|or|the|a|an|my|who)\b)"
_A_WORD = rf"(?:{_NOT_SMALL}[\p{{L}}-]+(?:'s)? )"
_WHERE = rf"(?: (?:the |an? )?{_NOT_SMALL}(?-i:\p{{Ll}}+)(?![\p{{L}}.@-]\S))?"  # a name or a link is listed on its own
_SURE = {
    topics.CITATION: (
        rf"(?:my|our) (?:own )?(?:earlier|previous|prior|recent|forthcoming|published|\d{{4}})"
        rf" (?:{_WORK}|work|research)"
        rf"|my (?:own )?(?:paper|article|book|thesis|dissertation|preprint|patent)"
        r"|as (?:I|we) (?:have )?(?:wrote|written|argued|showed|shown|proved|reported|published)"
        r"(?= in| on| else| before)"
        r"|(?:I|we) (?:have )?(?:previously|earlier|recently) (?:showed|shown|wrote|written|argued|reported|proposed)"
        r"|(?:I|we) (?:have )?(?:published|co-?authored|co-?wrote)"
    ),
    topics.ONLY: (
        rf"{_I_AM} the (?:only|sole) (?:one|{_A_WORD}{{0,2}}(?:{_JOB}|woman|man|person|witness))"
        r"|(?:nobody|no[ -]one) else (?:was (?:there|present|in the room|on duty)|saw|heard|knew|knows)"
        r"|only I|just (?:me and|the two of us)"
    ),
    topics.CONVERSATION: (
        r"(?:whispered|confided|admitted) to me|(?:told|asked) me (?:in private|privately)"
        r"|s?he (?:told|texted|warned) me"
    ),
    topics.SERVICE: (
        rf"my {COUNT} years (?:at|in|with|here|there|as|of service)"
        rf"|(?:{_I_AM}|(?:I |I')?(?:ha)?ve worked(?: nights)?) (?:here|there) (?:(?:for )?{COUNT} years|since \d{{4}})"
    ),
    topics.JOB: (
        rf"(?:{_I_AM}|I (?:work|worked|serve|served) as|my (?:job|role|position|time) as)"
        rf" (?:an?|the) (?:(?:band|grade|level) \d+ )?{_A_WORD}{{0,3}}{_JOB}"
        rf"|{_I_AM} (?:the )?(?:head|chair|director|manager|in charge) of{_WHERE}"
        rf"|I(?: have|'ve)? (?:work|worked|been working|teach|taught) (?:at|in|for){_WHERE}"
        r"|my (?:PhD|doctoral|graduate) students?|I (?:was (?:promoted|fired|dismissed)|supervise|resigned)"
    ),
    topics.ROUTINE: r"I (?:work|worked) (?:nights|weekends)",
    topics.FAMILY: rf"my {_A_WORD}?{_AT_HOME}|{_I_AM} (?:married|divorced|widowed|a widow(?:er)?)",
    topics.AGE: rf"(?:{_I_AM}|I (?:just )?turned) (?:an? )?{COUNT}(?:[ -]years?[ -]old|{_ENDS})",
    topics.HOME: rf"I (?:was (?:born|raised)|grew up|live (?:in|near|on|at|alone))|{_I_AM} originally from|my hometown",
    topics.HEALTH: (
        rf"I was diagnosed|{_I_AM} (?:pregnant|disabled|deaf|diabetic|autistic)"
        rf"|(?:{_I_AM}|I went) on {_A_WORD}leave|my {_A_WORD}?(?:diagnosis|surgery|operation|pregnancy|disability)"
        rf"|I (?:have|had|suffer from|live with) {_A_WORD}?{_CONDITION}|(?:I use an?|my) (?:wheelchair|hearing aid)"
        r"|I have a (?:bad|weak) (?:heart|back|chest|hip|knee|leg)"
    ),
}
_DOUBTFUL = {
    topics.CITATION: rf"(?:my|our) (?:own |last )?{_WORK}|(?:I|we) (?:have )?(?:blogged|tweeted)",
    topics.ONLY: rf"the (?:only|sole) {_A_WORD}{{0,2}}(?:{_JOB}|woman|man)",
    topics.SERVICE: (
        rf"after {COUNT} years (?:at|in|with|here|there|as|of service)"
        r"|I joined(?! (?:the|a) (?:queue|line|call|meeting|crowd|conversation|others)| in\b(?! \d| (?-i:\p{Lu})))"
    ),
    topics.JOB: (
        rf"as (?:an?|the) {_A_WORD}{{0,3}}{_JOB}(?=[^.!?\n]{{0,60}}\b(?:I|my)\b)|(?:my|our) {_A_WORD}?{_AT_WORK}"
        rf"|I(?: have|'ve)? (?:work|worked|teach|taught) t?here|I (?:study|studied) (?:at|in){_WHERE}"
        r"|I (?:was (?:hired|transferred|on duty)|report to)"
    ),
    topics.ROUTINE: rf"on {WEEKDAY}s(?=[^.!?\n]{{0,40}}\bI\b)",
    topics.FAMILY: rf"my {_A_WORD}?(?:roommate|flatmate|neighbou?r)s?",
    topics.AGE: rf"{_I_AM} retired|I graduated|my birthday",
}
_SURE_PATTERNS, _DOUBTFUL_PATTERNS = (
    {topic: regex.compile(rf"(?i)\b(?:{pattern})\b") for topic, pattern in patterns.items()}
    for patterns in (_SURE, _DOUBTFUL)
)


def sure_phrases(text: str) -> Iterator[Found]:
    return (Found(topic, *one.span()) for topic, pattern in _SURE_PATTERNS.items() for one in pattern.finditer(text))


def doubtful_phrases(text: str) -> Iterator[Found]:
    """Those that often tell nothing, such as "my manager". They count where no model can judge."""
    return (
        Found(topic, *one.span()) for topic, pattern in _DOUBTFUL_PATTERNS.items() for one in pattern.finditer(text)
    )
