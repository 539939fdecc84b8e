from random import Random

import pytest

import stylomask
from stylomask.rewriting.rules.variants import rule_variants


def variants(sentence):
    return {variant for seed in range(8) for variant in rule_variants(sentence, Random(seed), 20)}


@pytest.mark.parametrize(
    ("sentence", "variant"),
    [
        ("The van was old; the tires were bald.", "The van was old. The tires were bald."),
        ("We waited an hour, but they never came back.", "We waited an hour. However, they never came back."),
        ("If the light turns red, Ann stops the belt.", "Ann stops the belt if the light turns red."),
        ("We closed the shop because we felt ill.", "Because we felt ill, we closed the shop."),
        ("The roof collapsed in 1990.", "In 1990, the roof collapsed."),
        ("Will signed it on Monday.", "On Monday, Will signed it."),
        ("The plan, however, was dropped.", "However, the plan was dropped."),
        ("Perhaps we left in order to sleep.", "Maybe we left to sleep."),
    ],
)
def test_safe_rules(sentence, variant):
    assert variant in variants(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "I did not leave because I was angry.",
        "She said the boss lied, and he was fired for it.",
        "If it rains, and we stay home, the game is off.",
        "When Ann came home, she locked the door.",
        "He wanted to leave on Friday.",
        "A scar is what I have to show for it.",
        "Ring them right now.",
        "The price rose over 3 years.",
        "The complaint was about three managers.",
        "The dispute was over $500.",
        "They kept the rent due to the landlord.",
        "Ann performed as well.",
        "It was my first try and it worked.",
        "Put the files in order to save time.",
        "The deadline was yesterday.",
        "Ripe fruits, in fact, apples and pears, contain sugar.",
    ],
)
def test_no_rule_applies_where_it_would_change_what_covers_what(sentence):
    assert variants(sentence) == set()


def test_a_join_that_keeps_the_words_is_made_and_still_reported():
    result = stylomask.rewrite("Ann said the door stood open. So we stayed outside.", method="rules", seed=0)
    assert result.text == "Ann said the door stood open, so we stayed outside."
    assert [part.reason for part in result.untouched] == ["no rule applies"] * 2


def test_an_endless_sentence_is_reported_and_not_worked_on():
    result = stylomask.rewrite("I walked home" + ", and I walked home" * 200 + ".", method="rules")
    assert {part.reason for part in result.untouched} == {"too long to reword safely"}


def test_known_writing_decides_the_choice():
    draft = "Therefore, the road was closed. " * 12

    def uses(word, habit):
        me = f"{habit}, the shop was shut for the day. " * 100
        return stylomask.rewrite(draft, method="rules", me=me, seed=0).text.count(word)

    assert uses("Consequently", habit="Consequently") < uses("Consequently", habit="As a result")
