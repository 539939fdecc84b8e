"""Turning bytes into text."""

import re

import ftfy

from stylomask.errors import InputError


def decode(data: bytes, name: str) -> str:
    """UTF-8, UTF-16 with its mark, or Windows-1252."""
    try:
        text, encoding = ftfy.guess_bytes(data)
    except UnicodeError:
        text, encoding = "\0", ""
    if "\0" in text or text.startswith(("%PDF-", "{\\rtf")):
        raise InputError(f"{name} is not plain text. Save it as a .txt or .md file in UTF-8.")
    if not encoding.startswith("utf") and re.search(rb"\xe2\x80[\x80-\xbf]|\xc3[\xa0-\xbf]", data):
        raise InputError(f"{name} mixes UTF-8 with another encoding. Open it in an editor and save it as UTF-8.")
    return text.removeprefix("\ufeff")
