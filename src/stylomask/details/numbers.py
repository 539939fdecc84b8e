"""Numbers that stand for someone or something: phones, cards, accounts and records."""

from collections.abc import Iterator

import regex

from stylomask.details.dates import IN_DIGITS
from stylomask.details.topics import PHONE, REFERENCE, Found

_RECORD = "case|ticket|invoice|badge|account|order|room|ward|bed|employee|file|reference|ref|passport|locker|ID"
_NUMBERED = (
    f"{_RECORD}|staff|payroll|student|patient|claim|policy|licen[cs]e|membership|registration|serial|grant|application"
)
_LABELLED = regex.compile(
    rf"(?i:\b(?:(?:(?:{_NUMBERED})\s\(?(?:no\.?|number|ID)|ID)(?:\s(?:is|was)|:)?\s?|(?:{_RECORD}):?\s|ref\.\s?))#?"
    rf"(?!(?:(?:19|20)\d\d\b|{IN_DIGITS})(?![/-]\w))[A-Z-]*\d(?:[\w/-]*\w)?(?: \d{{3,}})*"
    r"|\b(?<=\p{Ll} )(?:Site|Block|Building|Line|Bay|Gate) \d{1,3}\b"
)
_CODE = regex.compile(
    r"\b(?:[A-Z]{1,5}-?\d{4,}(?:[/-]\w+)*|\d{3}-\d\d-\d{4}|\d{4,6}/\d\d(?<!\b(?:19|20)\d\d/\d\d)"
    r"|(?=[\d/]{0,40}[A-Z])(?=[A-Z\d/]{0,40}\d{3})[A-Z\d]++(?:/[A-Z\d]++){2,8}"
    r"|(?=[A-Z]*+\d++[A-Z]++\d)[A-Z\d]{8,}+"
    r"|[A-Z]{2}(?: ?\d\d){3} ?[A-D]|[A-Z]{2}\d\d [A-Z]{3})\b"  # British insurance numbers and number plates
)
_ACCOUNT = regex.compile(r"(?i)\b[a-z]{2}\d\d(?:[a-z\d]{11,30}|(?: [a-z\d]{4}){2,7}(?: \d{1,3})?)\b")
_DIGITS = regex.compile(
    r"(?<![\w\p{Sc}]|\d[.,])(?P<number>\+?(?:\(\+?\d{1,5}\)[ .-]?|\d++[ .-]?(?=\(\d{1,5}\)|\d)){0,12}\d++)"
    r"(?:,? ?(?:ext\.?|x) ?\d{1,6})?(?![,.]\d|[%\d])"
)
_NO_RECORD = regex.compile(
    r"\d+\.\d+|\d{1,3}(?:[ .]\d{3})*[ .]000|(?:(?:1[89]|20)\d\d[ -]?)+|\d+0-\d+0|(?:\d\d? )+\d\d?"
)
_BEFORE_PHONE = regex.compile(
    r"(?ir)\b(?:(?:tele)?phone|tel|mobile|cell|fax|ring|call|text|whatsapp|signal)\b\D{0,25}\Z"
)
_REGIONS = ("US", "GB", "IE", "AU", "NZ", "IN", "ZA")
_FEWEST_DIGITS, _CARD_DIGITS = 7, range(13, 20)


def find_codes(text: str) -> Iterator[Found]:
    """Those that a label, a check digit or their shape makes sure of."""
    yield from (Found(REFERENCE, *found.span()) for found in _ACCOUNT.finditer(text) if _is_account(found[0]))
    yield from (Found(REFERENCE, *found.span()) for pattern in (_LABELLED, _CODE) for found in pattern.finditer(text))


def find_long_numbers(text: str) -> Iterator[Found]:
    """One that is neither a phone nor a card is listed all the same, as nothing else is written so."""
    for found in _DIGITS.finditer(text):
        digits = regex.sub(r"\D", "", found["number"])
        if len(digits) < _FEWEST_DIGITS:
            continue
        is_called = _BEFORE_PHONE.search(text, max(found.start() - 40, 0), found.start())
        if is_called or not _NO_RECORD.fullmatch(found["number"]):
            is_phone = not _is_card(digits) and (is_called or _is_phone(found["number"]))
            yield Found(PHONE if is_phone else REFERENCE, *found.span())


def _is_account(written: str) -> bool:
    """A mistyped one still tells, so capitals will do where the check digits fail."""
    from stdnum import iban

    return written.isupper() or bool(iban.is_valid(written, check_country=False))


def _is_card(digits: str) -> bool:
    from stdnum import luhn

    return len(digits) in _CARD_DIGITS and bool(luhn.is_valid(digits))


def _is_phone(written: str) -> bool:
    """Digits with no breaks must be a number in use. With breaks, one of a possible length will do."""
    import phonenumbers

    fits = phonenumbers.is_valid_number if written.isdecimal() else phonenumbers.is_possible_number
    try:
        return any(fits(phonenumbers.parse(written, region)) for region in _REGIONS)
    except phonenumbers.NumberParseException:
        return False
