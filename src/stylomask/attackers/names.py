"""The attackers by name. Each is imported when it is built, as scikit-learn and PyTorch are slow to start."""

from inspect import signature
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from stylomask.choices import check_choice

if TYPE_CHECKING:
    from stylomask.attackers.attacker import Attacker

ATTACKERS = {
    "masked-characters": "stylomask.attackers.masked:MaskedCharacters",
    "masked-words": "stylomask.attackers.masked:MaskedWords",
    "pos": "stylomask.attackers.ngrams:PosNgrams",
    "function-words": "stylomask.attackers.ngrams:FunctionWords",
    "characters": "stylomask.attackers.ngrams:CharacterNgrams",
    "words": "stylomask.attackers.ngrams:WordNgrams",
    "stylometric": "stylomask.attackers.stylometric:Stylometric",
    "linker": "stylomask.attackers.linker:Linker",
    "content": "stylomask.attackers.content:ContentLinker",
    "delta": "stylomask.attackers.delta:CosineDelta",
    "style-embedding": "stylomask.attackers.embedded:EmbeddedStyle",
    "neural": "stylomask.attackers.neural:Neural",
}
STYLE_JUDGES = ("masked-characters", "masked-words", "pos", "function-words")
"""Those that see next to nothing of a text's topic, which a faithful rewrite keeps."""


def build_attacker(name: str, **settings: Any) -> "Attacker":
    """An attacker that is ready to fit. A wrong name or setting, or a missing file or model, is refused here."""
    kind = resolve_name(ATTACKERS[check_choice("attacker", name, ATTACKERS)])
    for setting in settings:
        check_choice(f'setting of "{name}"', setting, signature(kind).parameters)
    attacker: Attacker = kind(**settings)
    return attacker
