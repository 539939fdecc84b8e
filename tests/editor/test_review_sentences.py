from hypothesis import given, settings
from hypothesis import strategies as st

import stylomask
from stylomask.editor.review import sentences_of
from stylomask.meaning.findings import Finding
from stylomask.methods.result import Rewrite
from stylomask.text.document import Document, guess_format
from stylomask.text.draft import parse
from stylomask.text.edits import Edit, Untouched

PIECES = [
    "I didn't go because the bus was late.",
    "We waited there.",
    "But it never came back.",
    "it rained and we all went home after the long day",
    "A mar\u200bked 🙂 c\u043epy.",
    *["\u200b", "\u00a0", " ", "  ", "\n", "\n\n", "\n\n- ", "\n\n## ", "\n\n> ", "\n\n```\ncode\n```\n\n", " ..."],
]


def reviewed(text, edits=(), untouched=(), findings=()):
    return sentences_of(parse(Document(text)), Rewrite(text, edits, untouched, findings, (), (), ""))


@settings(max_examples=15)
@given(st.lists(st.sampled_from(PIECES), max_size=10), st.integers(0, 10))
def test_the_sentences_make_up_the_rewrite_and_hold_no_hidden_character(pieces, at):
    text = "".join([*pieces[:at], " We saw that it was over. ", *pieces[at:]])
    result = stylomask.rewrite(text, method="rules", seed=1)
    review = sentences_of(parse(Document(text, guess_format(text))), result)
    assert "".join(one["lead"] + one["text"] for one in review["sentences"]) + review["tail"] == result.text
    assert not any({"\u200b", "\u00a0"} & set(one["original"]) for one in review["sentences"])


def test_going_back_to_a_latex_sentence_does_not_bring_back_its_comments():
    text = "% by Ines\n\\section{Aims}\nWe didn't see % ask Omar\nthat somebody had left.% note\nIt ended. % done\n"
    result = stylomask.rewrite(text, method="rules", format="latex")
    review = sentences_of(parse(Document(text, "latex")), result)
    assert "".join(one["lead"] + one["text"] for one in review["sentences"]) + review["tail"] == result.text
    assert not any(word in str(review) for word in ("Ines", "Omar", "note", "done"))


def test_an_edit_across_two_sentences_joins_them_and_each_note_stays_with_its_own():
    text = "We ate. But we left.  It rained. It stopped."
    edits = Edit(0, 20, "We ate, but we left.", "rules"), Edit(20, 22, " ", "spacing"), Edit(33, 44, "It began.", "x")
    review = reviewed(text, edits, (Untouched(22, 32, "too short"),), (Finding("meaning", 36, 43, "Changed."),))
    assert [(s["lead"], s["original"], s["text"], s["left"], s["findings"]) for s in review["sentences"]] == [
        ("", "We ate. But we left.", "We ate, but we left.", None, []),
        (" ", "It rained.", "It rained.", "too short", []),
        (" ", "It stopped.", "It began.", None, ["Changed."]),
    ]


def test_a_sentence_that_was_cut_in_two_offers_the_alternatives_of_each_part():
    edits = Edit(0, 7, "We dined.", "x", ("We fed.",)), Edit(8, 16, "We went.", "x", ("We quit.", "We went."))
    (sentence,) = reviewed("We ate, we left.", edits)["sentences"]
    assert (sentence["text"], sentence["alternatives"]) == (
        "We dined. We went.",
        ["We fed. We went.", "We dined. We quit."],
    )
