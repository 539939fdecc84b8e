from random import Random

import pytest
import regex

import stylomask
from stylomask.rewriting.even.contractions import contract, expand
from stylomask.rewriting.even.normalise import normalise
from stylomask.rewriting.units import prepare
from stylomask.text.document import Document
from stylomask.text.draft import parse


def prepared(text):
    draft = parse(Document(text))
    return " ".join(draft.unmask(unit.text) for unit in prepare(draft))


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
        ("The colour was sooo grey, and tooo dark.", "The colour was so grey, and too dark."),
        ("It fell to –£70, or (–2%).", "It fell to -£70, or (-2%)."),
        ("The loss—$70—was real from 2001–2004.", "The loss - $70 - was real from 2001-2004."),
        ("Im going. ", "I am going."),
        ("Becuase of teh rain, thank u!!", "Because of the rain, thank you!"),
        ("IT WAS SENT TO CEDRIC STONE AND THE WHO IN MAY.", "It was sent to Cedric Stone and the WHO in May."),
        ("MR GREEN GAVE 5 MG TO BAKER.", "Mr Green gave 5 MG to BAKER."),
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
        "Teh wrote to us.",
        "Tho and Im were there.",
        "σ was small, and so was νmax.",
        "kg were mixed up with pounds.",
        "n = 40 in all.",
        "p53 was absent.",
        "Type cd .. or git add . and then pick 2..9 or a...z.",
        "The series is 1, 2, 3... and 5!! is odd.",
        "It ran 2001—2004 at a ratio of 3 : 1.",
        "Those equipments went to the arbitral tribunal with her ehr.",
        "Let u be the vector for i = 1, where x & y hold and the ratio b/c is fixed.",
        "Children with ALL had high NO levels in the FREE trial.",
        "The WHO's new report is out.",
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


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("We wrote to Tarn Ltd. and the council.", "Ltd. and the council"),
        ("She joined Tarn Inc. but left.", "Inc. but left"),
        ("The fee is 90 euros excl. tax for the year.", "excl. tax"),
        ("Adn did not sign it. Teh did.", "Adn did not sign it. Teh did."),
        ("The study does not show it. It is not clear, and we cannot tell. " * 5, "not"),
    ],
)
def test_the_rules_method_keeps_what_a_careless_rule_would_lose(text, kept):
    for seed in range(4):
        rewritten = stylomask.rewrite(text, method="rules", seed=seed).text
        assert kept in rewritten and "'" not in rewritten


@pytest.mark.parametrize(
    ("text", "even"),
    [
        ("The colour of the tyre was grey, we realised.", None),
        ("The colour of the practice was grey.", None),
        ("We organize the labour of our neighbours.", None),
        ("The colour of our neighbour's meter was gray.", "The colour of our neighbour's meter was grey."),
        ("The color of the harbor had a flavour of gray.", "The color of the harbor had a flavor of gray."),
        ("The Labour Party saw the color of the dialogue.", None),
    ],
)
def test_spelling_follows_the_drafts_own_variety(text, even):
    assert prepared(text) == (even or text)


PLAIN = "nurse ledger signed broken quickly river paid the of was we they and but or so because not".split()
EXACT = """Teh Okafor eBay pH mg kg σ α νmax Δt p53 x 7 40 3.5 1,200 –5 −2 –$400 -£3 +4 ±2 1..5 2001—2004 3–4
10:30 5% § × < = ≥ $9 1/2 km/h Ltd. excl. approx. e.g. informations WHO""".split()
JOINTS = [" "] * 12 + [", ", ". ", "; ", " — ", " -- ", "... ", " … ", "!! ", "?! ", " , ", "  ", ": "]


def substance(text):
    """Written apart from the check that normalising uses. Only a plain word may change its case."""
    text = regex.sub(r"(?<=[\d\s]|^)–(?=[$\d])", "-", text)
    found = regex.findall(r"[-−+±]?\p{Sc}?\d+(?:(?:\.\.|[-—.,:/])\d+)*|\p{L}\w*|[\p{S}%§/]", text)
    return [word.lower() if word.lower() in [*PLAIN, "informations", "approx", "excl"] else word for word in found]


def test_normalising_never_adds_or_removes_a_word_a_sign_a_number_or_a_symbol():
    random, changed = Random(0), 0
    for _ in range(400):
        parts = random.choices(PLAIN * 4 + EXACT, k=random.choice([4, 12, 40]))
        joints = random.choice([JOINTS, JOINTS, [" "]])
        text = "".join(part + random.choice(joints) for part in parts).strip()
        normal = prepared(text)
        assert substance(normal) == substance(text), text
        changed += normal != text
    assert changed > 200
