"""From a rewritten text to a fresh file."""

from pathlib import PurePath

from stylomask.errors import InputError
from stylomask.text.document import Document
from stylomask.text.formats.docx.writing import write_docx
from stylomask.text.formats.markdown_reading import MarkdownReader
from stylomask.text.formats.markdown_writing import to_plain_text
from stylomask.text.formats.odt.writing import write_odt
from stylomask.text.formats.suffixes import DRAFT_SUFFIXES, FOREIGN_SUFFIXES, OFFICE_SUFFIXES, SAMPLE_SUFFIXES

_WRITERS = {".docx": write_docx, ".odt": write_odt}
_MARKDOWN = Document("", "markdown")


def write_document(text: str, suffix: str, draft: Document = _MARKDOWN) -> bytes:
    """A fresh file of the format that a suffix such as ".docx" names. `draft` is what the text is a rewrite of."""
    suffix = suffix.lower()
    check_suffix(suffix, draft)
    if suffix in _WRITERS:
        return _WRITERS[suffix](MarkdownReader(draft.format).outline(text))
    if suffix in (".txt", ".text") and is_converted(draft):
        text = to_plain_text(MarkdownReader().outline(text))
    return text.encode(errors="backslashreplace")


def is_converted(draft: Document) -> bool:
    """Whether the draft's text is Markdown that was made from a word processor's file."""
    return PurePath(draft.id or "").suffix.lower() in OFFICE_SUFFIXES


def check_suffix(suffix: str, draft: Document) -> None:
    """Refuse an output whose name would promise a format that it does not have."""
    suffix = suffix.lower()
    if suffix in (*FOREIGN_SUFFIXES, *SAMPLE_SUFFIXES) and suffix not in DRAFT_SUFFIXES:
        raise InputError(f"stylomask cannot write a {suffix} file. Choose .docx, .odt, .md or .txt.")
    if suffix in _WRITERS and draft.format == "latex":
        raise InputError(f"A LaTeX draft cannot become a {suffix} file. Choose .tex.")


def writing_warnings(text: str, suffix: str, draft: Document = _MARKDOWN) -> tuple[str, ...]:
    """What of the text such a file does not hold."""
    reader = MarkdownReader(draft.format)
    if suffix.lower() in _WRITERS:
        reader.outline(text)
    return (f"Left out of the {suffix} file: {'; '.join(reader.left_out)}.",) * bool(reader.left_out)
