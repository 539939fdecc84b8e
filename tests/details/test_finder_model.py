"""The finder with its real model."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import stylomask
from stylomask.details.identifiers import WITHOUT_MODEL, find_identifiers, is_read
from stylomask.models.catalogue import FOLDER_VARIABLE
from stylomask.models.names import MARGIN, WINDOW, windows
from stylomask.text.document import Document
from stylomask.text.draft import parse


def found_in(text, **options):
    return [(one.topic, one.text) for one in stylomask.inspect(text, **options).identifiers]


@pytest.mark.parametrize(
    ("text", "topic", "words"),
    [
        ("The brakes are worn. I drive a tram, so I would know.", "job", "tram"),
        ("I have been with the firm for nineteen years, and it was never like this.", "length of service", "nineteen"),
        ("It got worse after my kidney transplant.", "health", "transplant"),
        ("I could not come, as my stepson was ill.", "family", "stepson"),
        ("I open the shop every Saturday at seven, and the door was unlocked.", "routine", "Saturday"),
        ("I was alone in the archive when he came for the box.", "only witness", "alone"),
        ("She took me aside and told me that the test was faked.", "private conversation", "aside"),
        ("We proved this in our 2016 paper, which is not cited.", "self-citation", "2016"),
    ],
)
def test_what_a_writer_discloses_is_found_under_its_topic(text, topic, words):
    assert any(its == topic and words in written for its, written in found_in(text))


def test_a_plain_report_has_no_details():
    assert found_in("I think that the pump is unsafe. I asked for the log, and I was told that there is none.") == []


def test_names_are_found_in_lower_case_and_told_apart():
    found = found_in("apparently desmond pike and priya flew to lisbon for the audit")
    assert found == [("name", "desmond pike"), ("name", "priya"), ("place", "lisbon")]


def test_a_paragraph_longer_than_the_model_reads_is_read_to_its_end():
    text = "The pump was broken again, and nobody came. " * 55 + "Stone told them so. [SEP] It was ines varga."
    assert {("name", "Stone"), ("name", "ines varga")} <= set(found_in(text))


@given(st.integers(0, 1000))
def test_windows_answer_for_each_token_once_and_with_context(length):
    parts = list(windows(length))
    assert [at for _, kept in parts for at in kept] == list(range(length))
    for seen, kept in parts:
        assert seen.stop - seen.start == WINDOW
        assert seen.start <= max(kept.start - MARGIN, 0) and min(kept.stop + MARGIN, length) <= seen.stop


def test_without_waiting_only_a_changed_paragraph_is_left_to_the_rules():
    first = "so tobias wren signed it off"
    find_identifiers(parse(Document(first)))
    draft = parse(Document(f"{first}\n\nand then marta quill left for good"))
    assert [one.text for one in find_identifiers(draft, wait=False)] == ["tobias wren"] and not is_read(draft)
    assert [one.text for one in find_identifiers(draft)] == ["tobias wren", "marta quill"] and is_read(draft)


def test_without_the_model_rules_still_run_and_the_writer_is_told(tmp_path, monkeypatch):
    text = "We told Omar about the pump."
    assert WITHOUT_MODEL not in stylomask.inspect(text).warnings
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    inspection = stylomask.inspect(text)
    assert [one.text for one in inspection.identifiers] == ["Omar"]
    assert WITHOUT_MODEL in inspection.warnings and "names:rules" in inspection.signature


def test_a_second_model_that_was_pulled_as_it_is_reads_names_too():
    inspection = stylomask.inspect("Stone told them so.", name_model="bert-base-ner")
    assert [one.text for one in inspection.identifiers] == ["Stone"] and "bert-base-ner" in inspection.signature


def test_a_model_that_finds_no_names_is_refused():
    with pytest.raises(stylomask.InputError, match="finds names"):
        stylomask.inspect("The pump was broken.", name_model="all-minilm-l6-v2")


def test_a_closing_thanks_is_no_name_and_the_same_letters_elsewhere_are():
    assert found_in("does anyone have a spare form? that would help a lot, ty") == []
    assert ("name", "Ty") in found_in("The form was signed by a friend, Ty")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Dear People Team,\n\nThe lift is broken.\n\nKind regards", ["People Team"]),
        ("Hi Tom,\n\nThe lift is broken.\n\nYours faithfully", ["Tom"]),
    ],
)
def test_a_greeting_or_a_farewell_is_no_part_of_a_name(text, names):
    assert [one.text for one in find_identifiers(parse(Document(text)))] == names
