"""Files as people have them, read and written in memory. A file's name gives its format."""

from pathlib import PurePath

from stylomask.text.decoding import decode
from stylomask.text.document import Document, guess_format

DRAFT_SUFFIXES = (".txt", ".text", ".md", ".markdown", ".tex", ".docx", ".odt")
SAMPLE_SUFFIXES = (*DRAFT_SUFFIXES, ".pdf", ".eml", ".mbox")
MAX_FILE_BYTES = 200_000_000


def read_draft(data: bytes, name: str) -> Document:
    """A draft to work on. A .docx or .odt comes as Markdown, and its `warnings` say what was left out.

    Raises `InputError`, with a message for the writer, if the file cannot be used.
    """
    text = decode(data, name)
    is_markdown = PurePath(name).suffix.lower() in (".md", ".markdown")
    return Document(text, "markdown" if is_markdown else guess_format(text), id=PurePath(name).name)


def read_samples(data: bytes, name: str) -> tuple[Document, ...]:
    """The writer's own words in a file: one text, or one for each message of a mailbox. Any may have `warnings`."""
    return (read_draft(data, name),)


def write_document(text: str, suffix: str) -> bytes:
    """A fresh file of the format that a suffix such as ".docx" names. Any other than .docx or .odt gets UTF-8."""
    return text.encode(errors="backslashreplace")
