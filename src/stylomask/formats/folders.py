"""A folder of drafts or of known writing, with a folder in it for each author if there are authors."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from stylomask.errors import InputError
from stylomask.formats.documents import (
    DRAFT_SUFFIXES,
    MAX_FILE_BYTES,
    SAMPLE_SUFFIXES,
    check_size,
    decode_samples,
    suffix_of,
)
from stylomask.formats.files import read_bytes, read_document
from stylomask.text.document import Document

_MOST_NAMED = 5


def list_files(folder: Path, suffixes: Sequence[str]) -> tuple[list[Path], tuple[str, ...]]:
    """The paths inside the folder of the files to read, and of the rest. Word's lock files are hidden ones too."""
    names = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    visible = [name for name in names if not any(part.startswith((".", "~$")) for part in name.parts)]
    wanted = [name for name in visible if suffix_of(name.name) in suffixes]
    check_size(sum((folder / name).stat().st_size for name in wanted), MAX_FILE_BYTES, str(folder))
    return wanted, tuple(name.as_posix() for name in visible if suffix_of(name.name) not in suffixes)


def author_of(name: Path) -> str | None:
    """Apple Mail exports a mailbox as a folder, which names no author."""
    return name.parts[0] if name.parent.parts and not name.parts[0].endswith(".mbox") else None


def read_drafts(folder: Path) -> tuple[tuple[Document, ...], tuple[str, ...]]:
    """The documents, and the files of other formats."""
    names, skipped = list_files(folder, DRAFT_SUFFIXES)
    documents, size = [], 0
    for name in names:
        documents.append(replace(_read_member(folder / name), author=author_of(name), id=name.as_posix()))
        check_size(size := size + len(documents[-1].text), MAX_FILE_BYTES, str(folder))
    return tuple(documents), skipped


def unread_warnings(
    folder: Path, documents: Sequence[Document], skipped: Sequence[str], suffixes: Sequence[str] = DRAFT_SUFFIXES
) -> Iterator[str]:
    if skipped:
        others = f" and {len(skipped) - 1} more" * (len(skipped) > 1)
        yield f"Not read in {folder}: {skipped[0]}{others}. Only {', '.join(suffixes)} files are read."
    filled = {str(document.id).partition("/")[0] for document in documents if document.text.strip()}
    empty = sorted(path.name for path in folder.iterdir() if path.is_dir() and path.name not in filled)
    if named := [str(folder / name) for name in empty if not name.startswith(".")]:
        more = f" and {len(named) - _MOST_NAMED} more" * (len(named) > _MOST_NAMED)
        yield (
            f"An author folder is empty, with no text in it: {', '.join(named[:_MOST_NAMED])}{more}. "
            "Put that author's files in it, or remove it."
        )


def named_warnings(path: Path, documents: Sequence[Document]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(f"{path}: {warning}" for document in documents for warning in document.warnings))


def read_sample_folder(folder: Path) -> tuple[tuple[Document, ...], tuple[str, ...]]:
    """The documents, and warnings. A file that cannot be read is named, and the rest go on."""
    names, skipped = list_files(folder, SAMPLE_SUFFIXES)
    warnings: list[str] = []
    unwanted = set(_others_messages(folder, names, warnings))
    documents: list[Document] = []
    faults, size = [], 0
    for name in (name for name in names if name not in unwanted):
        try:
            found = decode_samples(read_bytes(folder / name), str(folder / name))
        except InputError as error:
            faults.append(str(error))
            continue
        check_size(size := size + sum(len(document.text) for document in found), MAX_FILE_BYTES, str(folder))
        documents += (replace(document, author=author_of(name), id=name.as_posix()) for document in found)
        warnings += named_warnings(folder / name, found)
    if not documents:
        raise InputError(faults[0] if faults else f"{folder} holds no texts. Give {', '.join(SAMPLE_SUFFIXES)} files.")
    warnings += [f"Not read: {fault}" for fault in faults[:_MOST_NAMED]]
    warnings += [f"{len(faults) - _MOST_NAMED} more files in {folder} could not be read."] * (len(faults) > _MOST_NAMED)
    return tuple(documents), (*warnings, *unread_warnings(folder, documents, skipped, SAMPLE_SUFFIXES))


def _read_member(path: Path) -> Document:
    """A file that cannot be read gives a binary document, so that it fails alone. Its warning says why."""
    try:
        return read_document(path, MAX_FILE_BYTES)
    except InputError as error:
        return Document("\0", warnings=(str(error),))


def _others_messages(folder: Path, names: Sequence[Path], warnings: list[str]) -> Iterator[Path]:
    """An author's .eml files are a mailbox too, and may hold what they received."""
    if not (mail := [name for name in names if name.suffix.lower() == ".eml"]):
        return
    from stylomask.formats.mail.messages import envelope_of, find_writer, others_left_out

    mailboxes = defaultdict(list)
    for name in mail:
        mailboxes[folder / (author_of(name) or "")].append((name, envelope_of(read_bytes(folder / name))))
    for place, messages in mailboxes.items():
        envelopes = [envelope for _, envelope in messages if envelope.sender]
        writer = find_writer(envelopes, str(place)) if envelopes else ""
        warnings += (f"{place}: {warning}" for warning in others_left_out(writer, envelopes))
        yield from (name for name, envelope in messages if envelope.sender not in (writer, ""))
