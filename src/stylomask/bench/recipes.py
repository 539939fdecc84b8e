"""How a worker is told what to build, and how it finds a researcher's own code."""

import inspect
import sys
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from stylomask.bench.tasks import Shared, digest, shared
from stylomask.choices import check_choice
from stylomask.errors import InputError

_PATH_KEYS = frozenset(
    """vectors wordnet word_list translator model masked_model entailment_model similarity_model grammar_model
    entailment similarity bertscore question answer fluency""".split()
)


@dataclass(frozen=True)
class Places:
    """The experiment's own folder, where its modules are, and the one that its paths start from."""

    code: Path
    data: Path


@dataclass(frozen=True)
class Recipe:
    """`stamps` changes with any file that a setting names. `folder` is only for code that is not built in."""

    name: str
    settings: dict[str, Any]
    stamps: list[tuple[int, int]]
    folder: str = ""


def recipe(name: str, settings: Mapping[str, Any], places: Places, *, is_own: bool = False) -> Shared[Recipe]:
    """A setting of a researcher's own code is passed on as it stands, so it may name a file in the working folder."""
    texts = {key: value for key, value in settings.items() if isinstance(value, str)}
    paths = {
        key: path
        for key, value in texts.items()
        if is_own or (key in _PATH_KEYS and value not in ("apertium", "llm"))
        if (path := _existing(places.data, value))
    }
    nearby = [path for value in texts.values() if is_own and (path := _existing(Path(), value))]
    files = (file for path in [*paths.values(), *nearby] for file in sorted([path, *path.glob("*")]) if file.is_file())
    stamps = [(file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    resolved = {**settings, **({} if is_own else {key: str(path.resolve()) for key, path in paths.items()})}
    try:
        return shared(Recipe(name, resolved, stamps, str(places.code.resolve()) * is_own))
    except TypeError:
        raise InputError("A date or a time cannot be a setting. Put it in quotation marks.") from None


def is_own(kind: str, name: str, built_in: Collection[str]) -> bool:
    """Whether the name is that of a researcher's own method or attacker. An unknown name is refused."""
    return ":" in name or check_choice(kind, name, [*built_in, *entry_points(group=_group(kind)).names]) not in built_in


@cache
def load_own(kind: str, name: str, folder: str) -> tuple[Any, str]:
    """The object, and a signature that changes with its module's source as that was when it was imported."""
    if folder not in sys.path:
        sys.path.append(folder)
    try:
        found = resolve_name(name) if ":" in name else entry_points(group=_group(kind))[name].load()
    except Exception as error:
        raise InputError(
            f'"{name}" did not load ({type(error).__name__}: {error}). Install it, or put it beside the experiment.'
        ) from None
    if not callable(found):
        raise InputError(f'"{name}" cannot be called. Name a function or a class.')
    module = sys.modules.get(name.partition(":")[0]) if ":" in name else inspect.getmodule(found)
    sources = {getattr(owner, "__file__", None) or "" for owner in (module, inspect.getmodule(found))}
    source = digest(sorted(Path(file).read_bytes().hex() for file in sources if Path(file).is_file()))
    own = getattr(found, "signature", None)
    return found, f"{kind}:{name}|source:{source[:8]}" + (f"|own:{own}" if isinstance(own, str) else "")


def check_arguments(name: str, found: Any, *arguments: object, **settings: object) -> None:
    try:
        inspect.signature(found).bind(*arguments, **settings)
    except TypeError as error:
        raise InputError(f'"{name}" cannot be called with these settings: {error}. Correct the keys.') from None


def _existing(folder: Path, value: str) -> Path | None:
    try:
        return path if value.strip("./") and (path := folder / Path(value).expanduser()).exists() else None
    except (OSError, RuntimeError):
        return None


def _group(kind: str) -> str:
    return f"stylomask.{kind}s"
