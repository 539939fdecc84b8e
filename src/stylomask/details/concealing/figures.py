"""Blurring dates, times and amounts."""

from decimal import Context, Decimal

import regex

from stylomask.details.amounts import COUNT, SIGN
from stylomask.details.concealing.blur import ENDS, Blur
from stylomask.text.dates import MONTH, MONTHS, WEEKDAY
from stylomask.text.lexicon import usual_tag
from stylomask.text.words import words

_MONTH = rf"(?P<month>{MONTH})"
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
fifteenth sixteenth seventeenth eighteenth nineteenth twentieth""".split()
_ORDINALS += [*(f"twenty-{ordinal}" for ordinal in _ORDINALS[:9]), "thirtieth", "thirty-first"]
_DAY = rf"(?P<day>\d\d?(?=(?:st|nd|rd|th)?\b(?![:.]\d))|{'|'.join(_ORDINALS)})(?:st|nd|rd|th)?\b"
_YEAR = r"(?P<year>(?:19|20)\d\d)\b"
_LONE_YEAR = r"(?P<decade>(?:19|20)\d)(?P<year>\d)\b(?![-/–]|,? (?:and|or|to) \d)"
_DATE = (
    rf"\b(?:{WEEKDAY},? )?(?:(?:(?:the (?=\S+ of |\d+\p{{L}}))?{_DAY}(?: of)? {_MONTH}|{_MONTH}\.? (?:the )?{_DAY})"
    rf"(?:,? {_YEAR})?|{_YEAR}-(?P<month>0[1-9]|1[0-2])-(?P<day>\d\d)\b"
    rf"|(?P<day>1[3-9]|[23]\d)[/.](?P<month>0?[1-9]|1[0-2])[/.]{_YEAR}"
    rf"|(?P<month>0?[1-9]|1[0-2])/(?P<day>1[3-9]|[23]\d)/{_YEAR})"
)
_ANY_DATE = regex.compile(_DATE, regex.IGNORECASE)
_NEARBY = 3000  # characters
_PART_OF_DAY = r"(?P<part>morning|afternoon|evening|night)"
_CLOCK = r"(?:(?P<hour>\d\d?)(?:[:.]\d\d)? ?(?P<half>[ap])(?:\.m\.(?= \p{Ll})|\.m\b|m\b)|(?P<hour>\d\d?):\d\d\b)"
_ROUGHLY = r"(?:(?:about|around|approximately|roughly|exactly) )?"
_WHICH_PART = rf"(?:every|each|most|this|that|one|last|yesterday|tomorrow) (?:{WEEKDAY} )?{_PART_OF_DAY}s?\b"
_HOURS = {5: "in the early hours", 12: "in the morning", 18: "in the afternoon", 22: "in the evening", 24: "at night"}
_LISTED = r"(?:(?:,| and| or|, and)"
_WEEKDAYS = rf"{WEEKDAY}{_LISTED} {WEEKDAY}){{0,6}}"
EXACT = regex.compile(rf"(?i){_DATE}|{_CLOCK}|{WEEKDAY}|\d[/.-]\d+[/.-]\d|\d(?:st|nd|rd|th)\b")
"""A date that is hidden if no rule blurs it. Any other, such as "last spring", is vague already."""


def _month_and_day(found: regex.Match[str]) -> tuple[str, int]:
    month, day = found["month"], found["day"].lower()
    named = (name for name in MONTHS if name.startswith(month[:3].lower()))
    name = next(named, None) or MONTHS[int(month) - 1]
    return name.title(), int(day) if day.isdigit() else _ORDINALS.index(day) + 1


def _has_neighbour(found: regex.Match[str]) -> bool:
    month, day = _month_and_day(found)
    nearby = _ANY_DATE.finditer(found.string, max(found.start() - _NEARBY, 0), found.end() + _NEARBY)
    return any(its_month == month and its_day != day for its_month, its_day in map(_month_and_day, nearby))


def _month(found: regex.Match[str]) -> str:
    """Where a text names several days of a month, the part of the month keeps them in order."""
    month, day = _month_and_day(found)
    part = ("early " if day <= 10 else "mid-" if day <= 20 else "late ") * _has_neighbour(found)
    return f"{part}{month} {found['year'] or ''}".strip()


def _on_a_day(found: regex.Match[str]) -> str:
    return f"on a day in {_month(found)}"


def _on_date(found: regex.Match[str]) -> str:
    """Before a denial, "in March" would speak of the whole month."""
    rest = regex.match(r"(?:(?! (?:and|but|because|as|when) )[^.!?;])*", found.string, pos=found.end())
    is_denied = rest and regex.search(r"(?i)\b(?:not|no|never|nobody|none|only|all|every)\b|n't", rest[0])
    return _on_a_day(found) if is_denied else f"in {_month(found)}"


def _on_a_weekday(found: regex.Match[str]) -> str:
    """The words "one day" would make a coming day sound far off."""
    tags = set(map(usual_tag, words(found.string[found.pos : found.endpos])))
    is_past = "VBD" in tags and tags.isdisjoint(["MD", "VBZ", "VBP", "NNS"])  # "starts" may pass for a noun
    return "one day" if is_past and not found.string.endswith(" in ", 0, found.start()) else "on a certain day"


def _part_of_the_decade(found: regex.Match[str]) -> str:
    """Nobody says "since the 2020s" while they last."""
    year = int(found["year"])
    return f"the {'early ' if year < 4 else 'mid-' if year < 7 else 'late '}{found['decade']}0s"


def _time_of_day(found: regex.Match[str]) -> str:
    hour, half = int(found["hour"]), (found["half"] or "").lower()
    if hour > 23 or not (half or hour > 12 or found["hour"].startswith("0")):
        return f"in the {found['part']}" if found["part"] else "at a certain time"
    hour = hour % 12 + 12 * (half == "p") if half else hour
    return next(part for limit, part in _HOURS.items() if hour < limit)


def _rounded(found: regex.Match[str]) -> str | None:
    """To two figures. One that has no more is left, as it tells little and is often the point. A power of ten may be a
    limit, so falling short of one is kept."""
    exact = Decimal(found["figure"].replace(",", ""))
    rounded = Context(prec=2).create_decimal(exact)
    hedge = "just under" if rounded.adjusted() > exact.adjusted() else "roughly"
    return None if rounded == exact else f"{hedge} {found['sign'] or ''}{rounded.normalize():,f}"


DATES = [
    Blur.always(rf"\b(?:on )?the {_PART_OF_DAY} of {_DATE}", lambda found: f"one {found['part']} in {_month(found)}"),
    Blur(rf"\bon {_DATE}(?!{_LISTED} \d))", _on_date, _on_a_day),
    Blur.always(rf"(?<=\b(?:before|after|by|for) ){_DATE}", lambda found: f"a date in {_month(found)}"),
    Blur.always(rf"(?<!\d(?:\p{{L}}{{2}})?(?: and | to | or | ?[-–,] ?)){_DATE}", _month),
    Blur(rf"\bat {_ROUGHLY}{_CLOCK} (?={_WHICH_PART})|(?<=\b{_WHICH_PART}) at {_ROUGHLY}{_CLOCK}(?=[,.;]| I\b)", ""),
    Blur(rf"\bat {_ROUGHLY}{_CLOCK}(?: in the {_PART_OF_DAY})?", _time_of_day, "at a certain time"),
    Blur.always(rf"(?<=\b(?:after|before|until|till|by) ){_CLOCK}", "a certain hour"),
    Blur.always(rf"\b(?<!\b(?:every|each) ){_WEEKDAYS} (?P<parts>{_PART_OF_DAY}s)\b", r"certain \g<parts>"),
    Blur.always(rf"\b(?<!{COUNT} )(?:alternate |most |some )?{WEEKDAY}s{_LISTED} {WEEKDAY}s)*\b", "certain days"),
    Blur(rf"\b(every|each) {_WEEKDAYS}(?: {_PART_OF_DAY})?\b(?!')", r"\1 week", "on certain days"),
    Blur(
        rf"(?<!\b(?:since|until|of|from|by|before|after|the) )\blast {WEEKDAY}(?: {_PART_OF_DAY})?\b(?!')",
        "recently",
        "on a recent day",
    ),
    Blur.always(rf"\bon (?:an? |the |that )?{WEEKDAY} {_PART_OF_DAY}\b(?! shift)", r"one \g<part>"),
    Blur.always(rf"\bon (?:an? |the |that )?{WEEKDAY}\b(?!,? \d){ENDS}", _on_a_weekday),
    Blur.always(rf"(?<=\b(?:by|until|since|before|after) ){WEEKDAY}\b(?!,? \d){ENDS}", "a certain day"),
    Blur.always(rf"(?<=\b(?:one|an?) (?-i:\p{{Ll}}+ )?){WEEKDAY} (?={_PART_OF_DAY}\b)", ""),
    Blur.always(
        r"(?<=\b(?:on|by|until|since) )the \d\d?(?:st|nd|rd|th)(?=[.;!?]|,(?! \d| the \d)| (?:I|we|s?he|they|there)\b)",
        "a certain day",
    ),
    Blur(rf"(?<=\b(?:in|during) ){_LONE_YEAR}", r"the \g<decade>0s"),
    Blur(rf"(?<=\bsince ){_LONE_YEAR}", _part_of_the_decade),
]
AMOUNTS = [
    Blur.always(
        rf"(?<!\b(?:over|under|than|least|most|nearly|almost|up to) |[\d.,:/\p{{Sc}}–-]){_ROUGHLY}"
        rf"(?<!{SIGN}|\p{{L}})(?P<sign>{SIGN})?"
        r"(?P<figure>\b(?:\d{1,3}(?:,\d{3})+|[1-9]\d{0,14})(?:\.\d{1,6})?)(?![\d:/–-]|[.,]\d)",
        _rounded,
    )
]
