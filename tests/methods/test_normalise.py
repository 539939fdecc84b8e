import pytest

from stylomask.methods.contractions import contract, expand
from stylomask.methods.normalise import normalise


@pytest.mark.parametrize(
    ("text", "normal"),
    [
        ("it’s  late , isn’t it ??!", "It is late, isn't it?"),
        ("We left—quickly—and hid...", "We left - quickly, and hid."),
        ("i recieve alot of mail on friday", "I receive a lot of mail on Friday"),
        ("Hahahahah that was odd.", "Haha that was odd."),
        ("I am jus’ annoyed at the boys' noise.", "I am just annoyed at the boys' noise."),
        ("Jus' wait here.", "Just wait here."),
        ("I can't wait, but I can't go.", "I can't wait, but I cannot go."),
        ("The colour was sooo grey.", "The color was so gray."),
        ("This is NOT what I SAID TO THE FBI.", "This is not what I said to the FBI."),
        ("It fell to –5 from 3–4.", "It fell to -5 from 3-4."),
        ("I dont think its a fix.", "I do not think it is a fix."),
    ],
)
def test_tells_are_removed(text, normal):
    assert normalise(text) == normal


@pytest.mark.parametrize(
    "text",
    [
        "The ICU gave him clonidine and clozapine, not clobazam, under a DNR.",
        "The WHO and the US told IT about PRISM.",
        "The Labour Party met Mr Grey at the Arts Centre.",
        "Grey signed it, as is his wont.",
        "The firm and its so-called experts gave 10 u of insulin at index i in the list.",
        "iPhones cost 3.5 times more (i) here and (ii) there.",
    ],
)
def test_terms_names_and_acronyms_are_left(text):
    assert normalise(text) == text


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("She's been ill, and he's late.", "She has been ill, and he is late."),
        ("I'd like that; we'd better go.", "I would like that; we had better go."),
        ("Don't go. I can't and won't.", "Do not go. I cannot and will not."),
        ("He's finished and she'd put it away.", "He's finished and she'd put it away."),
        ("Why didn't you call?", "Why didn't you call?"),
        ("It's time to see it's roof in it's new form.", "It is time to see it's roof in it's new form."),
        ("She's long been ill, and I'd quit by then.", "She has long been ill, and I'd quit by then."),
        ("Ann's dog", "Ann's dog"),
    ],
)
def test_only_clear_contractions_are_written_out(short, long):
    assert expand(short) == long


def test_contracting_keeps_the_grammar():
    assert contract("It is late and I do not know what it is.") == "It's late and I don't know what it is."
    assert contract("The point of it is that we have two.") == "The point of it is that we have two."
