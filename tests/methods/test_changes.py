"""What the rules and the table of equivalents propose, and the look-alikes that they must pass over."""

from random import Random

import pytest

from stylomask.methods.blend.changes import small_changes, structures
from stylomask.methods.blend.equivalents import _table
from stylomask.methods.blend.joins import joins
from stylomask.methods.units import prepare
from stylomask.text.document import Document
from stylomask.text.draft import parse
from stylomask.text.inflection import plural, verb_forms
from stylomask.text.lexicon import commonness


def versions(sentence):
    return [*(text for text, _ in structures(sentence)), *(change.text for change in small_changes(sentence))]


@pytest.mark.parametrize(
    ("sentence", "old", "new"),
    [
        ("We sell a soap that smells of tar.", "that", "which"),
        ("We thanked the students that stayed.", "that", "who"),
        ("It is the first book that I read.", "that ", ""),
        ("She argues the plan is sound.", "argues", "argues that"),
        ("They live in a world where goats are rare.", "where", "in which"),
        ("Darwin's theory is sound.", "Darwin's theory", "The theory of Darwin"),
        ("The future of the company is bleak.", "The future of the company", "The company's future"),
        ("Students can afford a ferret.", "can", "are able to"),
        ("The ferry sank because of the storm.", "because of", "owing to"),
        ("The plan depends on the weather.", " on ", " upon "),
        ("Most farmers keep a dog.", "Most", "The majority of"),
        ("However, the goat ate the tulips.", "However,", "Even so,"),
        ("The goat also ate the tulips.", "The goat also", "Moreover, the goat"),
        ("The goat was seen as a pest.", "seen", "regarded"),
        ("The goat ate the tulips!", "!", "."),
        ("In 1884 the goat ate the tulips.", "1884", "1884,"),
        ("Their only cow, whose milk was sour, was sold.", ", whose milk was sour,", " (whose milk was sour)"),
        ("The goat has eaten the tulips, and the farmer is furious.", ", and the", ". The"),
        ("The goat has eaten the tulips, but Ann is calm.", ", but", "; however,"),
        ("The farmer bought a goat.", "bought", "purchased"),
        ("The farmer has selected a goat.", "selected", "chosen"),
        ("The farmer selected a goat.", "selected", "chose"),
        ("It was a huge goat.", "a huge", "an enormous"),
        ("An enormous goat came in.", "An enormous", "A huge"),
        ("We saw the kids at noon.", "kids", "children"),
    ],
)
def test_a_part_is_changed(sentence, old, new):
    assert sentence.replace(old, new) in versions(sentence)


@pytest.mark.parametrize(
    ("sentence", "turned"),
    [
        ("Although the goat is old, it eats tulips.", "The goat is old, but it eats tulips."),
        ("Because the goat is old, we keep it in.", "The goat is old, so we keep it in."),
        ("The mill closed in 1998.", "In 1998, the mill closed."),
        ("The mill has closed, Ann said.", "Ann said that the mill has closed."),
        ("The ferry was delayed by the storm.", "The storm delayed the ferry."),
    ],
)
def test_a_sentence_is_turned(sentence, turned):
    assert turned in versions(sentence)


@pytest.mark.parametrize(
    ("sentence", "wrong"),
    [
        ("Ann said the goat has eaten the tulips, and the farmer is furious.", ". The farmer"),
        ("If it rains the goat will eat the tulips, and the farmer is furious.", ". The farmer"),
        ("We did not sell the old goat because it was ill.", "is because"),
        ("We keep the old gate shut, so the goat can sleep.", "therefore"),
        ("We thanked the students that stayed.", "which"),
        ("He has a driver's license.", "license of"),
        ("We walked between the goats and the horses.", "as well as"),
        ("How many farmers keep a dog?", "numerous"),
        ("Pay within the week.", "Pay in"),
        ("Ann allows the students to make a fire.", "in order to"),
        ("The use of the goat is free.", "employ"),
        ("We used up the tulips.", "employed"),
        ("We met at the car park.", "vehicle"),
        ("We visited Big Ben.", "Large"),
        ("The police denied that the guard was asleep on duty, and the door was open.", ". The door"),
        ("It is false that the guard was asleep on duty, and the door was open.", ". The door"),
        ("Workers can lose their jobs for this.", "able to"),
        ("Students cannot smoke in the halls.", "able to"),
        ("He moved to the U.S. because of the war.", "U.S. O"),
        ("The ferry was delayed by an hour.", "hour delayed"),
        ("The work was finished by Friday.", "Friday finished"),
        ("It rained, so we could not go out.", "so that"),
        ("She sings ballads as well as her sister.", "ballads and"),
        ("She sings ballads as well as her older sister.", "ballads,"),
        ("We hired the nurse, who is a friend, and the cook.", "nurse, a friend"),
        ("We live within a mile of the school.", "live in a mile"),
        ("Most young people like Paris.", "such as"),
        ("We learned it by trial and error.", "error and trial"),
        ("Plan A frequently fails in the winter.", "An often"),
        ("Although Ann was ill, she fed the goat.", "She fed"),
        ("And, of course, the goat was in the way.", "and,"),
        ("I slave for you and this wretched farm, and all I get is soup.", "you. This"),
        ("Give me a little of that soup and I am yours.", ". I am"),
        ("Take one more step toward the gate, and I will shout.", ". I will"),
        ("Look, take one more step toward the gate and I will shout.", "; I will"),
    ],
)
def test_a_look_alike_is_left(sentence, wrong):
    assert not [text for text in versions(sentence) if wrong in text]


def joined(text):
    return list(joins(*prepare(parse(Document(text)))))


def test_two_sentences_are_joined_by_a_link_that_fits():
    assert "The goat is very old, but it eats tulips." in joined("The goat is very old. However, it eats tulips.")
    assert joined("Ann said the goat is old. It eats the tulips.") == ["Ann said the goat is old; it eats the tulips."]


@pytest.mark.parametrize(
    "text",
    [
        "The goat is very old.\n\nIt eats the tulips.",
        "Is the goat very old? It eats the tulips.",
        "The goat is very old. It eats one thing: tulips.",
        "The goat is old but greedy. However, it sleeps well.",
        "The goat came from Acme Inc. It eats the tulips.",
    ],
)
def test_some_neighbours_stay_apart(text):
    assert joined(text) == []


def test_words_take_their_endings():
    assert list(verb_forms("carry out").values()) == [
        "carry out",
        "carries out",
        "carried out",
        "carried out",
        "carrying out",
    ]
    assert [verb_forms(verb)["VBG"] for verb in ("stop", "limit", "die", "use")] == [
        "stopping",
        "limiting",
        "dying",
        "using",
    ]
    assert list(map(plural, ("story", "way", "point of view", "child"))) == [
        "stories",
        "ways",
        "points of view",
        "children",
    ]


def test_every_form_of_a_verb_in_the_table_is_a_word():
    forms = {entry.new.split()[0] for entries in _table().values() for entry in entries if entry.kind.startswith("VB")}
    assert len(forms) > 500 and not [form for form in forms if commonness(form) < 1.5]


def test_no_rule_fails_on_stretches_that_hold_no_word():
    random, mask = Random(0), "\U000f0000"
    parts = [
        *"it he was saw the goat also today now when because if and but so As in 1998 , , ' - _".split(),
        *[mask] * 6,
    ]
    proposed = 0
    for _ in range(3000):
        sentence = " ".join(random.choices(parts, k=random.randint(2, 7))).replace(" ,", ",") + "."
        found = versions(sentence[0].upper() + sentence[1:])
        assert all(text.count(mask) == sentence.count(mask) for text in found)
        proposed += len(found)
    assert proposed > 300
