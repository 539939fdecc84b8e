"""Facts about single words."""

from itertools import islice

from textblob.en import parser
from wordfreq import iter_wordlist, zipf_frequency

from stylomask.text.lexicon import commonness, stem, tags, usual_tag


def test_a_words_commonness_is_that_of_wordfreq():
    words = [*islice(iter_wordlist("en"), 0, None, 101), "DON’T", "I'm", "o'er", "B52", "well-known", "zzqxv", ""]
    words += ["1984", "covid-19", "12,000", "zzqxv-cat", "Ångström", "x" + "7" * 330]
    assert list(map(commonness, words)) == [zipf_frequency(word, "en") for word in words]


def test_tags_are_those_of_textblob_which_the_verifier_was_calibrated_with():
    words = [*islice(iter_wordlist("en"), 0, None, 37), "ex-qqed", "re-qqs", "qqless", "12:30", "-", "$5", "é", "“"]
    for tokens in (words, [word.title() for word in words], ["QUICKLY", "QUICKLY"]):
        assert tags(tokens) == [tag for _, tag in parser.find_tags(tokens)]


def test_the_lexicons_header_holds_no_word():
    assert (usual_tag(";;;"), usual_tag("the")) == ("", "DT")


def test_words_that_only_look_related_have_stems_of_their_own():
    assert stem("inspected") == stem("inspections")
    assert stem("evening") != stem("even")
