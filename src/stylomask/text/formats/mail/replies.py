"""Taking other people's words, and the signature, out of a message. Answers between quoted lines stay."""

import regex

_WROTE = r"(?:wrote|writes|a écrit|schrieb[^\n:]{0,120}|escribió|ha scritto|schreef[^\n:]{0,120}) ?:"
# The line that introduces a quotation. A mail program may have wrapped it.
_INTRODUCTION = (
    rf"^(?:(?:On|Le|Am|El|Il|Op) (?=[^\n]*\d)[^\n]{{0,200}}?(?:\n[^\n]{{0,200}}?)??|(?=[^\n]*@)[^\n]{{0,200}}?)"
    rf"\b{_WROTE} *$"
)
_QUOTED = regex.compile(rf"(?m)(?:{_INTRODUCTION}|^[^\n>]{{0,200}}?(?:{_WROTE}|@\S+:) *$)\s*+(?=>)|^[ \t]*+>[^\n]*")
_NEAR = r"(?:[^\n]|\n(?!\n)){0,400}?"
_DISCLAIMER = (
    r"^\W{0,9}(?i:confidentiality notice|(?:disclaimer: )?(?:the information \w+ (?:in )?)?this (?:e-?mail|message)"
    rf"(?={_NEAR}(?:confidential|privileged))(?={_NEAR}(?:recipient|addresse[ed]|in error)))"
)
# From any of these on, nothing is the writer's prose.
_REST = regex.compile(
    rf"(?m){_INTRODUCTION}|^-- ?$|{_DISCLAIMER}"
    r"|^[ -]*+(?i:original message|(?:begin )?forwarded message|forwarded by |reply message)[^\n]{0,80}[-:] *$"
    r"|^(?:_{10,}+\s*+)?\*?(?:From|Von|De|Van) ?:.*\n(?:.+\n)?\*?(?:Sent|Date|To|Subject|Gesendet|Envoyé|Enviado) ?:"
    r"|^(?:Sent (?:from (?:my|Mail|Outlook|Yahoo)|with Proton)|Get Outlook for)\b[^\n]{0,60}$"
)
_FAREWELL = regex.compile(
    r"(?i)(?:(?:with )?(?:best|kind(?:est)?|warm(?:est)?|many) )?(?:regards|wishes|thanks)|(?:all the )?best|cheers"
    r"|thank you|thanks again|(?:yours )?(?:sincerely|faithfully|truly)|yours|take care|love|warmly|respectfully"
)
_CONTACT = regex.compile(r"@\w|https?://|www\.|\d[\d ()./-]{7}\d")
_SENTENCE = regex.compile(r"(?:\b\p{Ll}+\b.*){3}[.!?]$")
_MOST_LINES, _MOST_WORDS = 12, 12


def own_words(body: str) -> str:
    unquoted = _QUOTED.sub("", regex.sub("[\xa0\u202f]", " ", body))
    rest = _REST.search(unquoted)
    lines = [line.rstrip() for line in unquoted[: rest.start() if rest else None].strip().split("\n")]
    return regex.sub(r"\n{3,}", "\n\n", "\n".join(lines[: _signature_start(lines)])).strip()


def _signature_start(lines: list[str]) -> int:
    """A signature is short lines at the end, which follow a farewell or hold contact details."""
    start = len(lines)
    for number in range(len(lines) - 1, max(len(lines) - 2 * _MOST_LINES, 0), -1):
        line = lines[number]
        if _FAREWELL.fullmatch(line.strip(" ,.!")):
            return number
        if len(line.split(maxsplit=_MOST_WORDS)) > _MOST_WORDS or _SENTENCE.search(line[:200]):
            break
        if line and not lines[number - 1] and _CONTACT.search("\n".join(lines[number:])):
            start = number
    return start
