"""The shipped embedding of style."""

from itertools import chain

import numpy as np
import pytest
from voices import KNOWN, NOTICE, OWN, STRANGER

from stylomask.features.embedding import style_embedding
from stylomask.text.uniform import uniform_sentences


def sums(text):
    return style_embedding().sums([*chain(*uniform_sentences(text))])


def test_a_writers_new_text_lies_nearest_to_their_others():
    known, own, *others = (style_embedding().position(sums(text)) for text in (" ".join(KNOWN), OWN, STRANGER, NOTICE))
    assert all(np.linalg.norm(own - known) < np.linalg.norm(other - known) for other in others)


def test_it_reads_neither_typing_nor_names():
    plain = sums("Well, I didn't tell Okafor - so what? It rained.")
    assert np.array_equal(plain, sums("WELL,  I didn’t tell Nowak—so what??\n\nit rained."))


def test_it_reads_the_order_of_words():
    assert not np.allclose(sums("I really did not go."), sums("I did not really go."))


def test_more_of_the_same_text_has_the_same_position():
    position = style_embedding().position
    assert position(7 * sums(OWN)) == pytest.approx(position(sums(OWN)))


def test_a_text_too_long_to_read_at_once_is_read_whole():
    assert sums(OWN * 30)[0] == 30 * sums(OWN)[0] > 4096


def test_a_text_with_no_words_has_a_finite_position():
    assert np.isfinite(style_embedding().position(sums("?"))).all()
