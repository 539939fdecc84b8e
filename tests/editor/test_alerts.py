import json

import pytest
from voices import KNOWN, OWN

import stylomask
from stylomask.editor.fixes import FIXES
from stylomask.editor.replacements import Replacements
from stylomask.habits.habit import Habit, Place, places_in
from stylomask.habits.prose import Prose
from stylomask.habits.tells import tells
from stylomask.text.document import Document
from stylomask.text.draft import parse
from stylomask.text.edits import apply_edits

TELLS = {tell.name: tell for tell in tells()}
FIXED = [
    ("indent", "It rained.\n\tWe left.", ["It rained.\nWe left."]),
    ("spaced-indent", "It rained. \n\n     We left.", ["It rained. \n\nWe left."]),
    ("trailing-space", "It rained.  \n\tWe left.", ["It rained.\n\tWe left."]),
    ("extra-lines", "It rained.\n\n \n\nWe left.", ["It rained.\n\nWe left."]),
    ("extra-lines", "It rained.\n \n\nWe left.", ["It rained.\n \nWe left."]),
    ("two-spaces", "It rained.  We left.", ["It rained. We left."]),
    ("curly-apostrophe", "It is Ann’s hat.", ["It is Ann's hat."]),
    ("curly-quotes", "He said “stop it now” to me.", ['He said "stop it now" to me.']),
    ("single-quotes", "He said ‘stop it now’ to me.", ['He said "stop it now" to me.']),
    ("hyphen-dash", "It rained - we left.", ["It rained, we left.", "It rained. We left."]),
    ("double-hyphen", "It rained--a lot.", ["It rained, a lot."]),
    ("em-dash", "It rained—a lot.", ["It rained, a lot."]),
    ("en-dash", "It rained – a lot.", ["It rained, a lot."]),
    ("closed-dash", "It rained— a lot.", ["It rained, a lot."]),
    ("dash", "It rained — but we left.", ["It rained, but we left.", "It rained. But we left."]),
    ("odd-dots", "It rained..", ["It rained."]),
    ("tight-dots", "It rained...we left.", ["It rained. We left.", "It rained, we left."]),
    ("ellipsis-character", "It rained… We left.", ["It rained. We left."]),
    ("trailing-dots", "It rained... We left, and then...", ["It rained. We left, and then..."]),
    ("space-before-mark", "Did it rain ?", ["Did it rain?"]),
    ("no-space-after-mark", "It rained,and we left.", ["It rained, and we left."]),
    ("padded-bracket", "It rained ( a lot ) then.", ["It rained (a lot) then."]),
    ("lower-case-i", "Then i left.", ["Then I left."]),
    ("lower-case-opening", "then we left.", ["Then we left."]),
    ("shouting", "It was NOT fine.", ["It was not fine."]),
    ("ampersand", "We had salt & pepper.", ["We had salt and pepper."]),
    ("per-cent-sign", "It rose 5% then.", ["It rose 5 percent then."]),
    ("small-digits", "We saw 3 cars.", ["We saw three cars."]),
    ("stop-outside-quotes", 'He said "stop it now".', ['He said "stop it now."']),
    ("serial-comma", "We had tea, jam, and toast.", ["We had tea, jam and toast."]),
    ("comma-before-and", "We ate, and we left.", ["We ate and we left."]),
    ("comma-before-because", "We left, because it rained.", ["We left because it rained."]),
    ("bare-but", "We ate but we left.", ["We ate, but we left."]),
    ("bare-which", "We ate cake which helped.", ["We ate cake, which helped."]),
    ("bare-opener", "Of course we left.", ["Of course, we left."]),
    ("comma-after-conjunction", "But, we left.", ["But we left."]),
    ("repeated-marks", "Did it rain!?!", ["Did it rain?"]),
    ("exclamation", "It rained!!", ["It rained."]),
    ("semicolon", "It rained; we left.", ["It rained. We left."]),
    ("colon", "It rained: we left.", ["It rained. We left."]),
    ("colon", "We had this: tea.", []),
    ("slash", "Bring tea/coffee along.", ["Bring tea or coffee along.", "Bring tea and coffee along."]),
    ("can-not", "We can not go.", ["We cannot go."]),
    ("okay", "It was okay.", ["It was OK."]),
    ("drawn-out", "It was sooo cold.", ["It was so cold."]),
    ("missing-apostrophe", "Now im late.", ["Now I'm late."]),
    ("british", "The colour ran.", ["The color ran."]),
    ("towards", "Towards noon we left.", ["Toward noon we left."]),
    ("shorthand", "We went thru it.", ["We went through it."]),
    ("shorthand", "It was fine, lol.", []),
    ("short-negative", "It rained. We didn’t go, and won't.", ["It rained. We did not go, and won't."]),
    ("short-negative", "Didn't you go?", []),
    ("short-verb", "It's been cold.", ["It has been cold."]),
    ("em-dash", "It ran 2001—2004 in all.", []),
    ("en-dash", "It fell to –$400 then.", []),
    ("en-dash", "We open Monday – Friday now.", []),
    ("odd-dots", "Pick from 1..5 today.", []),
    ("odd-dots", "Type cd .. to go up.", []),
    ("semicolon", "We sold it; eBay took a cut.", ["We sold it. eBay took a cut."]),
    ("semicolon", "We sold it; www.example.org has it.", ["We sold it. www.example.org has it."]),
    ("lower-case-opening", "σ was small.", []),
    ("lower-case-opening", "mg were mixed up.", []),
    ("lower-case-i", "It holds for each i in the list.", []),
    ("slash", "It went at 40 km/h then.", []),
    ("exclamation", "There are n! ways.", []),
    ("shouting", "We saw high NO levels.", []),
    ("bare-opener", "However much it costs, we pay.", []),
    ("british", "The col\u00adour ran.", ["The color ran."]),
    ("brackets", "It rained (quite a lot) then.", []),
]


def results(draft, habit):
    edits = Replacements(draft).of_habit(habit, habit.spans[0])
    return [apply_edits(draft.document.text, [edit]) for edit in edits]


@pytest.mark.parametrize(("name", "text", "expected"), FIXED)
def test_a_tell_is_fixed_where_it_is_found(name, text, expected):
    draft = parse(Document(text))
    assert results(draft, Habit("", "", "", places_in(draft, TELLS[name].places(Prose.of(draft))), name)) == expected


def test_every_fix_is_for_a_real_tell_and_has_a_case_above():
    assert FIXES.keys() - {name for name, *_ in FIXED} == {"misspelling", "opener", "word"}


@pytest.mark.parametrize(
    ("kind", "words", "text", "expected"),
    [
        ("opener", "Honestly", "It rained. Honestly, we left.", ["It rained. We left."]),
        ("opener", "So", "So far it has rained.", []),
        ("word", "pretty", "It is pretty good.", ["It is fairly good.", "It is good."]),
        ("word", "really", "It is not really over.", []),
        ("word", "very", "It is a very old car.", []),
        ("opener", "Honestly", "Honestly, eBay is fine.", ["eBay is fine."]),
        ("word", "pretty", "We saw her pretty dress.", []),
        ("misspelling", "defin\u00adately", "A\u200b defin\u00adately odd day.", ["A\u200b definitely odd day."]),
        ("misspelling", "Teh", "Teh signed it.", []),
        ("misspelling", "informations", "These informations help.", []),
        ("phrase", "a lot of", "We ate a lot of cake.", ["We ate lots of cake."]),
        ("shared misspelling", "Definately", "Definately not.", ["Definitely not."]),
    ],
)
def test_a_word_is_swapped_or_cut_only_where_that_fits(kind, words, text, expected):
    place = Place(text.index(words), text.index(words) + len(words))
    assert results(parse(Document(text)), Habit(kind, "", "", (place,))) == expected


def test_inspect_agrees_with_the_library_and_a_key_gets_the_known_writing_too(editor):
    for number, text in enumerate(KNOWN):
        editor.post("/api/known/add", content=text.encode(), headers={"X-File-Name": f"{number}.txt"})
    found = editor.post("/api/inspect", {"text": OWN}, secret=editor.new_key()).json()
    expected = json.loads(json.dumps(stylomask.inspect(OWN, me=KNOWN).to_dict()))
    assert found["verdict"] == "linkable"
    assert {key: found[key] for key in ("score", "habits", "identifiers")}.items() <= expected.items()
    spans = [span for habit in found["habits"] for span in habit["spans"]] + found["identifiers"]
    places = [place for alert in found["alerts"] for place in alert["places"]]
    assert sorted((p["start"], p["end"]) for p in places) == sorted((s["start"], s["end"]) for s in spans)


def offered(editor, text, **more):
    body, headers = json.dumps({"text": text, **more}), {"Content-Type": "application/json"}
    alerts = editor.post("/api/inspect", content=body, headers=headers).json()["alerts"]
    fixes = [fix for alert in alerts for place in alert["places"] for fix in place["replacements"]]
    return {text[fix["start"] : fix["end"]]: fix["text"] for fix in fixes}


def test_offsets_count_code_points_and_marks_are_offered_for_removal(editor):
    text = (
        "👩‍👩‍👧 Cafe\u0301 \ud83d is where I definately saw a mar\u200b\u200bked c\u043epy, on 14 March, with my boss."
    )
    expected = {"definately": "definitely", "\ud83d": "", "\u200b\u200b": "", "\u043e": "o"}
    assert expected.items() <= offered(editor, text).items()


def test_a_key_can_conceal_one_detail_and_is_told_where_nothing_vaguer_is_true(editor):
    def asked(words, topic, how):
        body = {"text": "👩 It broke on 14 March. He confided in me.", "words": words, "topic": topic, "how": how}
        return editor.post("/api/conceal", body, secret=editor.new_key()).json()

    assert asked("14 March", "date", "blur") == {"edits": [{"start": 11, "end": 22, "text": "in March"}]}
    assert "cut the sentence" in asked("He confided in me", "private conversation", "blur")["error"]
    assert "no longer in the text" in asked("3 May", "date", "hide")["error"]


def test_a_detail_with_hidden_characters_in_it_can_be_concealed(editor):
    words = "14\u00a0Mar\u200bch"
    body = {"text": f"It broke on {words}.", "words": words, "topic": "date", "how": "blur"}
    assert editor.post("/api/conceal", body).json() == {"edits": [{"start": 9, "end": 21, "text": "in March"}]}


def test_a_comment_is_an_alert_only_in_latex(editor):
    text = "The rate rose sharply in that year. % ask about this"
    assert offered(editor, text, format="latex") == {" % ask about this": ""} and offered(editor, text) == {}


def test_messages_do_not_name_options_that_the_page_lacks(editor):
    alone = editor.post("/api/inspect", {"text": "It rained, and we left."}).json()["warnings"]
    editor.post("/api/known/add", content=OWN.encode(), headers={"X-File-Name": "own.txt"})
    copied = editor.post("/api/inspect", {"text": OWN}).json()["warnings"]
    assert all("known writing" in warning and "--" not in warning for warning in (*alone, *copied)) and alone and copied


def test_quick_alerts_do_not_wait_for_the_model_and_its_findings_follow(editor):
    def asked(**more):
        found = editor.post("/api/inspect", {"text": "so then oswin trask locked the yard on 9 May", **more}).json()
        return found["pending"], [one["text"] for one in found["identifiers"]]

    assert asked(quick=True) == (True, ["9 May"])
    assert asked() == asked(quick=True) == (False, ["oswin trask", "9 May"])
