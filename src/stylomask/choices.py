"""Refusing a setting that is not on offer."""

from collections.abc import Collection
from difflib import get_close_matches
from numbers import Integral

from stylomask.errors import InputError


def check_choice(kind: str, name: str, known: Collection[str]) -> str:
    if name in known:
        return name
    near = " or ".join(f'"{match}"' for match in get_close_matches(str(name), known))
    hint = f"Did you mean {near}?" if near else f"Choose one of: {', '.join(known)}."
    raise InputError(f'There is no {kind} called "{name}". {hint}')


def check_number(setting: str, value: int, least: int) -> int:
    if not isinstance(value, Integral) or value < least:
        raise InputError(f'The setting "{setting}" cannot be {value!r}. Give a whole number from {least} up.')
    return value
