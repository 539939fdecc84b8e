import pytest

from stylomask.methods.notices import notices
from stylomask.text.document import Document
from stylomask.text.draft import parse


def about_layout(text, format="text"):
    return [notice for notice in notices(parse(Document(text, format)), ()) if notice.startswith("Indents")]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("\tThe pump failed. We left.\n     Nobody came.", "(lines 1, 2)"),
        ("The pump failed.\n\n \nNobody came.\n\nWe left.", "(line 4)"),
    ],
)
def test_indents_and_extra_blank_lines_are_reported(text, lines):
    (notice,) = about_layout(text)
    assert lines in notice


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ("The pump failed.  We left.\n\nNobody came.\nIt rained.\n\n\n", "text"),
        ("- The pump failed.\n  - Nobody came.", "text"),
        ("1. The pump failed.\n\n   Nobody came.\n\n\nWe left.", "markdown"),
    ],
)
def test_ordinary_layout_and_structure_are_not(text, format):
    assert not about_layout(text, format)
