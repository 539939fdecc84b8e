"""The pieces of LaTeX, as patterns. One that is left open runs to the end, so that nothing is searched twice."""

from functools import reduce

from stylomask.text.maths import BRACKETED, DISPLAY

_DEEPEST = 8
GROUP = reduce(lambda inner, _: rf"\{{(?:[^{{}}\\]|\\.|{inner})*+\}}", range(_DEEPEST), "(?!)")
OPTION = r"\[[^\[\]]*+\]"
COMMAND = rf"\\[A-Za-z@]++\*?(?:{OPTION}|\n?{GROUP})*+"
FORMULA = rf"{DISPLAY}|{BRACKETED}|\$(?:[^$\\\n]|\\.|\n(?![ \t]*\n))++\$"
INLINE_VERBATIM = (
    rf"\\(?:verb\*?|lstinline(?:{OPTION})?)(?P<fence>[^A-Za-z\s{{])[^\n]{{0,500}}?(?P=fence)"
    r"|\\(?:url|href|path|lstinline)\{[^{}\n]*\}"
)


def environment(names: str) -> str:
    """A whole environment, with any other of its name inside it."""
    end = r"(?:\\end\{(?P=name)\}|\Z)"
    return rf"\\begin\{{(?P<name>{names})\}}(?>\\begin\{{(?P=name)\}}.*?{end}|.)*?{end}"
