"""The library's messages name command-line options. These are their names for someone who has a page instead."""

import re

_NAMES = [
    (re.compile(pattern), name)
    for pattern, name in [
        (r"^--me\b", "Your known writing"),
        (r"the --me files", "your known writing"),
        (r"(?<= )with --me\b", "in the editor"),
        (r"--me\b", "your known writing"),
        (r"use --model (\S+) or", r"start again with --model \1, or use"),
        (r"--method rules", "the rules method"),
    ]
]


def without_flags(message: str) -> str:
    for pattern, name in _NAMES:
        message = pattern.sub(name, message)
    return message
