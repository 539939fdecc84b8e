"""The words for a writer's relatives, and blurring those who come together."""

import regex

from stylomask.details.concealing.blur import Blur

KIN = (
    r"(?:(?:step|half|grand|great-grand)-?)?(?:wife|husband|spouse|son|daughter|child|kid|baby|toddler|twin|mother|mum"
    r"|mom|father|dad|sister|brother|aunt|uncle|cousin|niece|nephew"
    r"|grandma|grandpa|grandad|gran|granny|nan|nana|eldest|youngest)(?:-in-law)?"
)
KINS = r"(?:(?:step|grand)-?)?(?:sons|daughters|children|kids|twins|boys|girls|parents|sisters|brothers|in-laws)"
_SORT = (
    r"(?:(?:\S+[ -](?:years?|months?)[ -]old|two|three|four|five|own|late|elderly|young(?:er|est)?|old(?:er|est)|twin"
    r"|elder|eldest|little|big|baby|teenage|grown-up|adult|newborn|disabled|autistic|widowed|pregnant|only) ){0,3}"
)
_BEARING = (
    r"(?:ha(?:ve|s|d|ving)|expecting|carrying|(?:pregnant|(?:months|weeks) along) with|birth to|adopt(?:ed|ing)?"
    r"|breastfeeding)"
)
_OWN = rf"\b(?<!\b{_BEARING} )(?:my|our) {_SORT}"
RELATIVE = regex.compile(rf"(?i){_OWN}(?P<kin>{KIN})\b(?! (?:company|school|site|paper|ward|support|care|monitor)\b)")
FAMILIES = [
    Blur.always(
        r"(?<=\b(?:after|before|since) )(?:having|giving birth to|adopting|the birth of) "
        rf"(?:my|our) (?:first |second |third )?{_SORT}(?:{KIN}|{KINS})(?=[,.;]| (?:I|we|in|last)\b)",
        "a family event",
    ),
    Blur.always(rf"{_OWN}{KINS}'s?(?= )", "my family's"),
    Blur.always(
        rf"(?:\bboth (?:of )?)?{_OWN}"
        rf"(?:(?:{KIN}|{KINS})(?: (?-i:\p{{Lu}}\p{{Ll}}+))? and (?:(?:my|our) )?{_SORT}(?:{KIN}|{KINS})|{KINS})"
        r"\b(?!'| both)",
        lambda found: "the " * found.string.endswith(" of ", 0, found.start()) + "members of my family",
    ),
    Blur.always(r"\bmy (?:girlfriend|boyfriend|fianc[eé]e?)\b(?!')", "someone close to me"),
    Blur.always(r"\bmy ex(?:-(?:wife|husband|partner|girlfriend|boyfriend))?\b(?!['-])", "someone I know"),
]
