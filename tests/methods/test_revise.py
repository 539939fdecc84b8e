"""How `blend` chooses among the rules' changes, and what it has read and checked."""

from random import Random

from support import ScriptedChat, rewrite_with

from stylomask.habits.writer import Writers
from stylomask.meaning.check import MeaningCheck, Verdict
from stylomask.methods.tally import Tally
from stylomask.text.document import Document
from stylomask.text.draft import parse

SILENT = ScriptedChat(lambda _: [])
STORM = "The ferry sank because of the storm."
TWO_CHANGES = "The ferry sank because of the storm, despite the efforts of a crew that was brave."


class Reader:
    """Finds some words very surprising, and remembers what it read."""

    signature = "fussy"

    def __init__(self, *surprising):
        self.surprising, self.read = surprising, []

    def added_surprises(self, sentence, versions):
        self.read += versions
        return [20.0 * any(word in version for word in self.surprising) for version in versions]


def writer_of(*phrases):
    return Writers([Document(" ".join(f"The road was shut {phrase} the rain." for phrase in phrases * 40))])


def test_the_choice_avoids_what_this_writer_also_says():
    def rewritten(*habits):
        return rewrite_with(SILENT, STORM, writers=writer_of(*habits)).text.lower()

    assert "owing to" in rewritten("due to", "as a result of", "on account of")
    assert "owing to" not in rewritten("owing to", "due to")


def test_only_chosen_changes_are_read_and_one_that_reads_badly_gives_way():
    writers, lenient = writer_of("because of", "due to"), Reader()
    first = rewrite_with(SILENT, STORM, reader=lenient, writers=writers).text
    assert first in lenient.read and len(lenient.read) < 3
    assert rewrite_with(SILENT, STORM, reader=Reader(first), writers=writers).text not in (first, STORM)


def test_a_version_that_fails_the_meaning_check_is_neither_used_nor_offered(monkeypatch):
    writers = writer_of("because of", "despite")
    assert "in spite of" in rewrite_with(SILENT, TWO_CHANGES, writers=writers).text
    monkeypatch.setattr(MeaningCheck, "judge", lambda _, pairs: [Verdict("spite of" not in new) for _, new in pairs])
    (edit,) = rewrite_with(SILENT, TWO_CHANGES, writers=writers).edits
    assert "because of" not in edit.replacement and "spite of" not in " ".join([edit.replacement, *edit.alternatives])


def test_an_alternative_is_checked_only_if_wanted_and_does_not_alter_the_choice():
    writers = writer_of("because of", "despite")
    (offering,), (plain,) = (rewrite_with(SILENT, TWO_CHANGES, writers=writers, alternatives=on).edits for on in (1, 0))
    assert offering.replacement == plain.replacement and offering.alternatives and not plain.alternatives


def test_sentences_that_no_rule_rewords_are_joined_by_a_word_and_not_by_a_semicolon():
    (edit,) = rewrite_with(SILENT, "The ferret chased the plumber. The goat ate the tulips.").edits
    assert (edit.replacement, edit.reason) == ("The ferret chased the plumber, and the goat ate the tulips.", "joined")
    result = rewrite_with(SILENT, "Ann heard the ferret in the shed. The goat ate the tulips.")
    assert (result.edits, len(result.untouched)) == ((), 2)


def test_a_change_of_marks_alone_is_made_and_still_reported():
    writers = Writers([Document("The road was shut for the day! " * 100)])
    result = rewrite_with(SILENT, "The ferret chased the plumber!", writers=writers)
    assert result.text == "The ferret chased the plumber."
    assert [part.reason for part in result.untouched] == ["no rewrite passed the checks"]


def test_a_change_of_marks_alone_must_pass_the_meaning_check(monkeypatch):
    monkeypatch.setattr(MeaningCheck, "judge", lambda _, pairs: [Verdict(0.0)] * len(pairs))
    writers = Writers([Document("The road was shut for the day! " * 100)])
    assert rewrite_with(SILENT, "The ferret chased the plumber!", writers=writers).edits == ()


def test_each_document_has_a_taste_of_its_own():
    text = f"{TWO_CHANGES} However, many people think that it is a very big problem."
    assert len({rewrite_with(SILENT, text, seed=seed).text for seed in range(8)}) > 1


def test_the_tally_follows_its_changes():
    old, new = "However, the road was shut.", "But the road was shut."
    habits = Writers([Document(f"{old} " * 80)]).habits(parse(Document(old)))
    tally = Tally(habits, [old], Random(0))
    gain = tally.gain(old, new, copying=False)
    tally.replace(old, new)
    assert gain > 5 and abs(gain + tally.gain(new, old, copying=False)) < 1e-9
