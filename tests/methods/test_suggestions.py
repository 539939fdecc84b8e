"""Which of the model's suggestions `blend` takes: a scripted thesaurus in front of the real meaning check."""

import pytest
from support import ScriptedChat, ScriptedThesaurus, rewrite_with

from stylomask.features.symbols import straighten
from stylomask.methods.blend.form import is_untangled
from stylomask.methods.blend.rewordings import is_listed
from stylomask.methods.blend.unlisted import confidence, may_replace
from stylomask.models.alternatives import Alternative

SILENT = ScriptedChat(lambda _: [])
LIKELY, UNLIKELY = -0.2, -3.4


def rewritten(text, *script, way_back=0.0, **settings):
    return rewrite_with(SILENT, text, thesaurus=ScriptedThesaurus(*script, way_back=way_back), **settings)


def test_a_listed_replacement_needs_the_model_to_confirm_its_sense():
    text = "The ferret chased the plumber into the hall."
    assert "pursued" in rewritten(text, ("chased", "pursued", LIKELY)).text
    assert rewritten(text, ("chased", "pursued", UNLIKELY), way_back=-12).text == text


def test_an_unlisted_replacement_is_marked_and_needs_confidence():
    text = "The plumber sat on the soggy lawn."
    (edit,) = rewritten(text, ("soggy", "sodden", LIKELY)).edits
    assert (edit.replacement, edit.reason) == (text.replace("soggy", "sodden"), "reworded with an unlisted synonym")
    assert rewritten(text, ("soggy", "sodden", UNLIKELY), way_back=-12).text == text


def test_a_sentence_with_a_sounder_change_takes_no_unlisted_one():
    result = rewritten("The ferret chased a biscuit.", ("chased", "pursued", LIKELY), ("biscuit", "cookie", LIKELY))
    assert result.text == "The ferret pursued a biscuit."


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ("The ferret bit Mr. Small on the ankle.", "Small", "Little"),
        ('The plumber hissed "big ferret" at me.', "big", "large"),
        ("The ferret swallowed the hydralazine.", "hydralazine", "hydroxyzine"),
        ("The ferret bit the plumber.", "plumber", "lawyer"),
        ("The ferret bit three plumbers.", "three", "four"),
    ],
)
def test_names_quotations_terms_and_facts_stay(text, old, new):
    assert straighten(rewritten(text, (old, new, LIKELY)).text) == text


@pytest.mark.parametrize(
    ("old", "new", "alone", "in_a_phrase"),
    [
        ("home", "house", "The ferret wrecked our home.", "The ferret wrecked our rest home."),
        ("film", "movie", "The ferret bit the plumber in the film.", "The ferret bit the plumber in the film studio."),
        ("sorts", "kinds", "The plumber knows both sorts.", "The ferret is a plumber of sorts."),
    ],
)
def test_a_set_phrase_keeps_its_words(old, new, alone, in_a_phrase):
    assert new in rewritten(alone, (old, new, LIKELY)).text
    assert new not in rewritten(in_a_phrase, (old, new, LIKELY)).text


def test_a_synonym_that_the_sentence_already_has_is_not_taken():
    assert "feelings" in rewritten("The ferret has emotions.", ("emotions", "feelings", LIKELY)).text
    assert "emotions" in rewritten("The ferret has emotions but no feelings.", ("emotions", "feelings", LIKELY)).text


def test_a_replacement_lands_in_place_after_protected_text():
    result = rewritten("@ferret_99 chased the plumber to `/x`.", ("chased", "pursued", LIKELY))
    assert result.text == "@ferret_99 pursued the plumber to `/x`."


@pytest.mark.parametrize(
    ("old", "new", "listed"),
    [
        ("bought", "purchased", True),
        ("Found out", "Discovered", True),
        ("a mistake", "an error", True),
        ("get", "become", True),
        ("set up", "established", True),
        ("see", "spotted", False),
        ("cars", "vehicle", False),
        ("obtain", "become", False),
        ("the mistake", "an error", False),
    ],
)
def test_the_table_runs_one_way_and_covers_every_form(old, new, listed):
    assert is_listed(old, new) == listed


@pytest.mark.parametrize(
    ("old", "new", "allowed"),
    [
        ("cleared up", "tidied", True),
        ("hydralazine", "medicine", False),
        ("walks", "walked", False),
        ("tech", "technology", False),
        ("naps", "siestas", False),
        ("selected", "chosen", False),
        ("dresses in", "wears a", False),
        ("e-mail", "email", False),
        ("old house", "house", False),
        ("told her", "informed him", False),
        ("cats and dogs", "pets and animals", False),
    ],
)
def test_an_unlisted_phrase_must_exchange_content_for_content(old, new, allowed):
    assert may_replace(old, new) == allowed


def test_an_unlisted_noun_needs_more_evidence_than_a_verb():
    def chance(old, new):
        return confidence(old, Alternative(0, 1, new, LIKELY, 0.0), 0.0, 0.99)

    assert chance("relatives", "ancestors") < chance("surprised", "startled") - 0.02


def test_a_sentence_that_comments_on_the_last_one_keeps_its_pointer():
    assert not is_untangled("Which will be useful, sleep is good.", "Sleep is good and will be useful.")
    assert is_untangled("Which will be useful, sleep is good.", "That will be useful. Sleep is good.")
