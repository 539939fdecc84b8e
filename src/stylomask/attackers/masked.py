"""Stamatatos's masking attackers: n-grams of a text whose less common words are hidden."""

from abc import abstractmethod

from stylomask.attackers.ngrams import NgramAttacker
from stylomask.attackers.search import CHARACTER_LENGTHS, KEPT_WORDS, WORD_LENGTHS, Tuning
from stylomask.choices import check_choice, check_number
from stylomask.features import symbols
from stylomask.features.masking import DISTORTIONS, mask_texts
from stylomask.features.ngrams import Symbols
from stylomask.features.word_lists import ListFile, ranked_words


class MaskedAttacker(NgramAttacker):
    """`k` fixes how many words stay visible. Without it the search chooses, and with no search 300 do."""

    def __init__(
        self,
        *,
        k: int | None = None,
        distortion: str = "dv-ma",
        word_list: ListFile = None,
        search: bool = False,
        seed: int = 0,
    ) -> None:
        super().__init__(search=search, seed=seed)
        self.distortion = check_choice("distortion", distortion, DISTORTIONS)
        self._ranking = ranked_words(word_list)
        if k is not None:
            self._untuned = self._untuned._replace(kept_words=check_number("k", k, 0))
        self._searched_kept_words = KEPT_WORDS if search and k is None else (self._untuned.kept_words,)

    @abstractmethod
    def _symbols(self, masked: str) -> Symbols: ...

    def _signed(self) -> dict[str, str]:
        k = "searched" if len(self._searched_kept_words) > 1 else str(self._untuned.kept_words)
        return {"distortion": self.distortion, "list": self._ranking.signature, "k": k, **super()._signed()}

    def _read(self, texts: list[str], kept_words: int | None) -> list[Symbols]:
        masked = mask_texts(texts, frozenset(self._ranking.words[:kept_words]), self.distortion)
        return list(map(self._symbols, masked))


class MaskedCharacters(MaskedAttacker):
    name = "masked-characters"
    _untuned = Tuning(300, (3, 4))
    _searched_lengths = CHARACTER_LENGTHS

    def _symbols(self, masked: str) -> Symbols:
        return symbols.characters(masked)


class MaskedWords(MaskedAttacker):
    name = "masked-words"
    _untuned = Tuning(300, (1, 2))
    _searched_lengths = WORD_LENGTHS

    def _symbols(self, masked: str) -> Symbols:
        return symbols.words_and_marks(masked)
