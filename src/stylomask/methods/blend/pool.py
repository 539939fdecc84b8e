"""The candidates that the model has given one sentence so far.

A change of structure and a change of word are independent, so each is screened alone and the sound ones are
then combined. That gives far more candidates than the model has time to write.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, partial
from heapq import nlargest
from itertools import islice, takewhile

import regex

from stylomask.methods.blend.pieces import phrase_patches
from stylomask.methods.blend.rewordings import is_listed
from stylomask.methods.blend.screen import Screen, Source
from stylomask.methods.blend.set_phrases import splits_a_set_phrase
from stylomask.methods.blend.suggestions import Suggestion, Suggestions
from stylomask.methods.blend.unlisted import confidence, may_replace
from stylomask.methods.choose import Candidate
from stylomask.methods.variants import compatible
from stylomask.text.edits import Edit, apply_edits
from stylomask.text.words import words

_MOST_PHRASES = 8
_WORDS_TO_A_SYNONYM, _MOST_SYNONYMS = 15, 2  # each one risks the meaning a little, and hides less than a small word
_MOST_UNLISTED = 3
_LIKELY_WAY_BACK = -2.0  # few suggestions do better


class Pool:
    def __init__(self, sentence: str, screen: Screen, suggestions: Suggestions) -> None:
        self.sentence = sentence
        self.candidates: list[Candidate] = []
        self._screen, self._suggestions = screen, suggestions
        self._way_back = cache(suggestions.way_back)
        self._tried = {sentence}
        self._phrases: list[Edit] = []

    def add_replies(self, patches: Sequence[Edit]) -> None:
        """Keep each reply's sound phrases. If it has no unsound one and did more than that, try it whole."""
        sound = []
        for patch in patches:
            text = self._patched(patch)
            phrases = list(phrase_patches(self.sentence, text, "reworded"))
            loose = [phrase for phrase in phrases if not splits_a_set_phrase(self.sentence, phrase)]
            for phrase in loose:
                self._add_phrases([phrase], Source.LISTED if self._is_listed(phrase) else Source.MODEL)
            is_new = loose == phrases and words(text) != words(apply_edits(self.sentence, phrases))
            if is_new and not any(map(self._misfits, phrases)) and self._try(text, patch.reason, Source.MODEL):
                sound.append(patch)
        if sound:
            self._try(apply_edits(self.sentence, compatible(sound)), sound[0].reason, Source.COMBINED)

    def add_suggestions(self) -> None:
        """Try the synonyms that the model confirms, and then give each structure the sound phrases."""
        self._add_phrases(self._while_room(self._suggestions.confirmed), Source.LISTED)
        self._combine()

    def add_last_resort(self, least_confidence: float) -> None:
        """Take just one more of the model's suggestions. No model is asked about one that cannot reach the bar."""
        for found in self._unlisted:
            text, chance = self._patched(found.phrase), partial(confidence, self._old(found.phrase), found.alternative)
            if (
                chance(_LIKELY_WAY_BACK, 1.0) >= least_confidence
                and self._screen.risk(text, Source.UNLISTED) is not None
                and chance(0.0, entailment := self._screen.verdict(text).entailment) >= least_confidence
                and chance(self._way_back(found), entailment) >= least_confidence
                and self._try(text, "reworded with an unlisted synonym", Source.UNLISTED)
            ):
                return

    @cached_property
    def _unlisted(self) -> list[Suggestion]:
        """The suggestions that are likeliest to be sound, going by what is known of them so far."""
        possible = [
            found
            for found in self._suggestions.all
            if may_replace(self._old(found.phrase), found.phrase.replacement)
            and self._screen.is_plausible(self._patched(found.phrase), Source.UNLISTED)
        ]
        return nlargest(_MOST_UNLISTED, possible, lambda one: confidence(self._old(one.phrase), one.alternative, 0, 1))

    def _unsettled(self, edits: Iterable[Edit]) -> Iterator[Edit]:
        """Some of the edits, passing over a place once a sound phrase has been found for it."""
        return islice((edit for edit in edits if edit in compatible([*self._phrases, edit])), _MOST_PHRASES)

    def _while_room(self, synonyms: Iterable[Edit]) -> Iterator[Edit]:
        most = min(1 + len(words(self.sentence)) // _WORDS_TO_A_SYNONYM, _MOST_SYNONYMS)
        return takewhile(lambda _: len(self._phrases) < most, self._unsettled(synonyms))

    def _misfits(self, phrase: Edit) -> bool:
        """Whether the phrase says the right thing and yet was turned down, so that it must read badly."""
        return phrase not in self._phrases and self._screen.has_read(self._patched(phrase))

    def _combine(self) -> None:
        for structure in [Candidate(self.sentence, "reworded"), *self.candidates]:
            phrases = compatible(filter(None, (self._found_in(structure.text, phrase) for phrase in self._phrases)))
            reason = phrases[0].reason if phrases and structure.text == self.sentence else structure.reason
            self._try(apply_edits(structure.text, phrases), reason, Source.COMBINED)
        for phrase in self._phrases:
            if not self.candidates:
                self._try(self._patched(phrase), phrase.reason, Source.COMBINED)

    def _add_phrases(self, phrases: Iterable[Edit], source: Source) -> None:
        for phrase in phrases:
            if phrase not in self._phrases and self._screen.is_promising(self._patched(phrase), source):
                self._phrases.append(phrase)
        self._phrases.sort(key=lambda phrase: self._screen.added_surprise(self._patched(phrase)))

    def _is_listed(self, phrase: Edit) -> bool:
        old = self._old(phrase)
        return old[1:].islower() and (old[0].islower() or not phrase.start) and is_listed(old, phrase.replacement)

    def _old(self, phrase: Edit) -> str:
        return self.sentence[phrase.start : phrase.end]

    def _found_in(self, text: str, phrase: Edit) -> Edit | None:
        """The same replacement in another version of the sentence, if that has the phrase just once."""
        if text == self.sentence:
            return phrase
        old = self._old(phrase)
        places = list(regex.finditer(rf"\b{regex.escape(old)}\b", text))
        is_same = len(places) == self.sentence.count(old) == 1
        return Edit(*places[0].span(), phrase.replacement, phrase.reason) if is_same else None

    def _patched(self, patch: Edit) -> str:
        return apply_edits(self.sentence, [patch])

    def _try(self, text: str, reason: str, source: Source) -> bool:
        if text not in self._tried and (risk := self._screen.risk(text, source)) is not None:
            self.candidates.append(Candidate(text, reason, risk))
        self._tried.add(text)
        return any(candidate.text == text for candidate in self.candidates)
