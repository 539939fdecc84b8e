"""From a file's bytes to documents, and from a rewritten text to a fresh file. The end of a name gives the format.

Each format's reader and writer is imported when it is needed, so that a plain text does not wait for them all.
"""

from dataclasses import replace
from pathlib import PurePath

import regex

from stylomask.errors import InputError
from stylomask.formats.decoding import decode_noting_guess, guess_warnings
from stylomask.formats.ledger import Ledger
from stylomask.formats.outline import Outline, Paragraph, Run, writable
from stylomask.text.blocks import PROSE
from stylomask.text.document import MAX_CHARACTERS, Document, Format, guess_format, plain_lines
from stylomask.text.edits import apply_edits
from stylomask.text.latex import comment_edits, document_with_warnings, latex_blocks

OFFICE_SUFFIXES = (".docx", ".odt")
MARKDOWN_SUFFIXES = (".md", ".markdown")
DRAFT_SUFFIXES = (".txt", ".text", *MARKDOWN_SUFFIXES, ".tex", *OFFICE_SUFFIXES)
SAMPLE_SUFFIXES = (*DRAFT_SUFFIXES, ".pdf", ".eml", ".mbox")
FOREIGN_SUFFIXES = (".doc", ".docm", ".dotx", ".ott", ".fodt", ".rtf", ".pages", ".wpd", ".epub", ".msg", ".pst")
"""Documents that are neither read nor written."""

MAX_FILE_BYTES = 200_000_000
MAX_TEXT_BYTES = 4 * MAX_CHARACTERS + 4
MAX_SAMPLE_CHARACTERS = 5_000_000  # of one .docx, .odt, .tex or PDF
_FORMATS: dict[str, Format] = {**dict.fromkeys(MARKDOWN_SUFFIXES, "markdown"), ".tex": "latex"}
_MARKDOWN = Document("", "markdown", id="draft.md")


def decode_draft(data: bytes, name: str) -> Document:
    """A draft to work on. A .docx or .odt comes as Markdown, and its `warnings` say what was left out.

    Raises `InputError`, with a message for the writer, if the file cannot be used.
    """
    suffix = suffix_of(name)
    check_size(len(data), MAX_FILE_BYTES, name)
    if suffix in OFFICE_SUFFIXES:
        from stylomask.formats.office import read_office_draft

        return replace(read_office_draft(data, name), id=PurePath(name).name)
    if suffix in FOREIGN_SUFFIXES:
        raise InputError(f"{name} is in a format that stylomask does not read. Save it as .docx, .odt or .txt.")
    if suffix in SAMPLE_SUFFIXES and suffix not in DRAFT_SUFFIXES:
        raise InputError(f"{name} can be known writing, but not a draft. Give the draft as .docx, .odt, .md or .txt.")
    return replace(decode_text(data, name), id=PurePath(name).name)


def decode_text(data: bytes, name: str) -> Document:
    """A draft that is text of some kind."""
    text, is_guessed = decode_noting_guess(data, name)
    draft = document_with_warnings(text, _FORMATS.get(suffix_of(name)) or guess_format(text))
    guesses = guess_warnings(draft.text, with_lines=True) if is_guessed else ()
    return replace(draft, warnings=(*guesses, *draft.warnings))


def decode_samples(data: bytes, name: str) -> tuple[Document, ...]:
    """The writer's own words in a file: one text, or one for each message of a mailbox. Any may have `warnings`."""
    check_size(len(data), MAX_FILE_BYTES, name)
    documents = _samples(data, suffix_of(name), Ledger(name, MAX_SAMPLE_CHARACTERS))
    return tuple(replace(document, id=PurePath(name).name) for document in documents)


def suffix_of(name: str) -> str:
    """Apple Mail exports a mailbox as a folder that holds a file called "mbox"."""
    return ".mbox" if PurePath(name).name == "mbox" else PurePath(name).suffix.lower()


def check_size(size: int, limit: int, name: str) -> None:
    if size > limit:
        stated = f"{MAX_CHARACTERS:,} characters" if limit == MAX_TEXT_BYTES else f"{limit // 10**6} MB"
        raise InputError(f"{name} is larger than the limit of {stated}. Split it into parts.")


def write_document(text: str, suffix: str, draft: Document = _MARKDOWN) -> bytes:
    """A fresh file of the format that a suffix such as ".docx" names. `draft` is what the text is a rewrite of."""
    from stylomask.formats.docx.from_outline import write_docx
    from stylomask.formats.markdown.from_outline import to_plain_text
    from stylomask.formats.odt.from_outline import write_odt

    suffix = suffix.lower()
    check_suffix(suffix, draft)
    if suffix in OFFICE_SUFFIXES:
        return (write_docx if suffix == ".docx" else write_odt)(_outline(text, draft)[0])
    if suffix in (".txt", ".text") and is_converted(draft):
        text = to_plain_text(_markdown_outline(text)[0])
    return text.encode(errors="backslashreplace")


def is_converted(draft: Document) -> bool:
    """Whether the draft's text is Markdown that was made from a word processor's file."""
    return PurePath(draft.id or "").suffix.lower() in OFFICE_SUFFIXES


def stated_format(draft: Document) -> Format:
    """A text that only looks like Markdown is saved as plain text, so that no guess can take a character from it."""
    is_named = PurePath(draft.id or "").suffix.lower() in (*MARKDOWN_SUFFIXES, *OFFICE_SUFFIXES)
    return "text" if draft.format == "markdown" and not is_named else draft.format


def check_suffix(suffix: str, draft: Document) -> None:
    """Refuse an output whose name would promise a format that it does not have."""
    suffix = suffix.lower()
    if suffix in (*FOREIGN_SUFFIXES, *SAMPLE_SUFFIXES) and suffix not in DRAFT_SUFFIXES:
        raise InputError(f"stylomask cannot write a {suffix} file. Choose .docx, .odt, .md or .txt.")
    if suffix in OFFICE_SUFFIXES and draft.format == "latex":
        raise InputError(f"A LaTeX draft cannot become a {suffix} file. Choose .tex.")


def writing_warnings(text: str, suffix: str, draft: Document = _MARKDOWN) -> tuple[str, ...]:
    """What of the text such a file does not hold."""
    left_out = _outline(text, draft)[1] if suffix.lower() in OFFICE_SUFFIXES else []
    return (f"Left out of the {suffix} file: {'; '.join(left_out)}.",) * bool(left_out)


def _samples(data: bytes, suffix: str, counts: Ledger) -> tuple[Document, ...]:
    if suffix in OFFICE_SUFFIXES:
        from stylomask.formats.office import read_office_sample

        return (read_office_sample(data, counts),)
    if suffix == ".pdf":
        from stylomask.formats.pdf import read_pdf

        return (read_pdf(data, counts),)
    if suffix in (".eml", ".mbox"):
        from stylomask.formats.mail.messages import read_mail

        return read_mail(data, counts.name, is_mailbox=suffix == ".mbox")
    document = decode_draft(data, counts.name)
    guesses = guess_warnings(document.text) if decode_noting_guess(data, counts.name)[1] else ()
    prose = _latex_prose(document.text, counts) if document.format == "latex" else document
    return (replace(prose, warnings=guesses),)


def _latex_prose(text: str, counts: Ledger) -> Document:
    counts.spend(len(text))
    text = apply_edits(text, comment_edits(text))
    return Document("\n\n".join(text[b.start : b.end] for b in latex_blocks(text) if b.kind == PROSE), "latex")


def _outline(text: str, draft: Document) -> tuple[Outline, list[str]]:
    """And what was left out. Plain text has a paragraph for each line, as when a word processor opens it."""
    text = regex.sub(r"[\v\f]", "\n", plain_lines(text))
    unwritable = ["control characters"] * (writable(text) != text)
    if stated_format(draft) == "markdown":
        outline, left_out = _markdown_outline(text)
        return outline, [*left_out, *unwritable]
    lines = writable(text).removesuffix("\n").split("\n")
    return Outline([Paragraph((Run(line),) * bool(line), "line") for line in lines]), unwritable


def _markdown_outline(text: str) -> tuple[Outline, list[str]]:
    from stylomask.formats.markdown.to_outline import MarkdownReader

    reader = MarkdownReader()
    return reader.outline(text), [*reader.left_out]
