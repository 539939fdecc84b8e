"""Sums of money, large quantities and ages, in digits or in words."""

from collections.abc import Iterator

import regex

from stylomask.details.topics import AGE, AMOUNT, Found

_UNIT = "two|three|four|five|six|seven|eight|nine"
_SMALL = (
    rf"(?:(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:[ -](?:one|{_UNIT}))?"
    rf"|(?:thir|four|fif|six|seven|eigh|nine)teen|ten|eleven|twelve|{_UNIT})\b"
)
_SCALE = r"(?:dozen|hundred|thousand|lakhs?|crores?|[mb]illion|trillion)\b"
_PART = r"(?:half|(?:a|one|three)[ -]quarters? of|(?:a|one|two)[ -]thirds? of) an?"
_HALF = r"(?: and a (?:half|quarter)\b)?"
IN_WORDS = (
    rf"(?:(?:{_PART} |one{_HALF} )?{_SCALE}|{_SMALL}{_HALF})"
    rf"(?:[ -]{_SCALE}|(?<={_SCALE})(?:,| and)? (?:{_SMALL}|one\b(?! of))){{0,12}}"
)
"""A number from two up. It needs the flag for ignoring case."""
COUNT = rf"(?:\d\d?\b|{_SMALL})"

_FIGURE = r"\d++(?:[,.]\d++)*+"
_SCALED = rf"{_FIGURE}(?:(?:k|m|bn)\b| {_SCALE})?"
_CURRENCY = r"(?:pounds?|quid|grand|dollars?|bucks|euros?|rupees|yen|francs|GBP|USD|EUR)\b"
SIGN = r"(?:(?:\b(?-i:[A-Z]{1,2})(?=\$))?\\?\p{Sc}|\b(?:GBP|USD|EUR|INR|(?-i:Rs\.?|KSh|Ksh)) ?)"
"""What stands before a sum of money."""
_AMOUNT = regex.compile(
    rf"(?i){SIGN}{_SCALED}(?![\w$])"
    rf"|\b(?:(?:{_SCALED}|{IN_WORDS}) {_CURRENCY}|{_FIGURE}(?: ?€| {_SCALE})"
    rf"|{IN_WORDS}(?<=\w \w*(?:illion|thousand)))"
)
_YEARS = rf"(?:1?\d\d?\b|{_SMALL})"
_AGE_OF = r"(?<!\b(?:mean|median|average|minimum|legal) )age of"
_AGE = regex.compile(
    rf"(?i)\b(?:{_YEARS}[ -](?:years?|yrs?)[ -](?:old|of age)\b|\d\d? ?y/?o\b"
    rf"|{_YEARS}(?<=\b(?:aged?|{_AGE_OF}|age:|turn(?:s|ed|ing)?|s?he(?: is|'s| was)) [\w-]+)"
    rf"(?![%\w]|[.,:]\d| (?!and|in|when|last|next|this|now|on|so|but)\w))"
)


def find_amounts(text: str) -> Iterator[Found]:
    yield from (Found(AMOUNT, *found.span()) for found in _AMOUNT.finditer(text))
    yield from (Found(AGE, *found.span()) for found in _AGE.finditer(text))
