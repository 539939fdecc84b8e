"""Mathematics written as LaTeX, in a LaTeX file or in any other text."""

import regex
from markdown_it.rules_block import StateBlock

_ENVIRONMENT = r"(?:equation|align|alignat|flalign|gather|multline|eqnarray|displaymath|math)\*?"
DISPLAY = (
    r"(?<![\\$])\$\$(?:[^$\\]|\\.)++\$\$(?!\$)"
    r"|(?<!\\)\\\[(?:[^\\]|\\[^\[\]])++\\\]"
    rf"|\\begin\{{{_ENVIRONMENT}\}}(?:[^\\]|\\(?!(?:begin|end)\{{{_ENVIRONMENT}\}}))*+\\end\{{{_ENVIRONMENT}\}}"
)
BRACKETED = r"(?<!\\)\\\((?:[^\\]|\\[^()])++\\\)"
# Outside a LaTeX file a dollar sign is more often money: "$5 or $10", "$5 for a ticket, 4$ at the door".
_DOLLARS = r"(?<![\w\\$#%@&!^])\$(?![\s$%!]|\d[\d,.]*+\w?,? \p{L}{2})(?:[^$\\]|\\.){1,500}+(?<!\s)\$(?![\d$])"
MATHS = regex.compile(rf"{DISPLAY}|{BRACKETED}|{_DOLLARS}", regex.DOTALL)

# Markdown also writes \[ for a bracket, so a line of words between two is not mathematics.
_OWN_LINES = regex.compile(rf"(?!\\\[[\p{{L}} ,.]+\\\])(?:{DISPLAY})(?=[ \t]*(?:\n|\Z))", regex.DOTALL)


def display_rule(state: StateBlock, line: int, last_line: int, silent: bool) -> bool:
    """A markdown-it rule. Without it, a formula's line that starts with a plus sign would be an item of a list."""
    found = _OWN_LINES.match(state.src, state.bMarks[line] + state.tShift[line])
    if not found or state.is_code_block(line) or (end := line + found[0].count("\n") + 1) > last_line:
        return False
    if not silent:
        token = state.push("maths", "", 0)
        token.content, token.map, state.line = found[0], [line, end], end
    return True
