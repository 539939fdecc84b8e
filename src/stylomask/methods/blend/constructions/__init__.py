"""Pairs of constructions that say the same. Most differ only in their small words, where a writer's habits lie."""

from stylomask.methods.blend.constructions.amounts import AMOUNTS
from stylomask.methods.blend.constructions.common_words import COMMON_WORDS
from stylomask.methods.blend.constructions.connectives import CONNECTIVES
from stylomask.methods.blend.constructions.phrases import PHRASES
from stylomask.methods.blend.constructions.prepositions import PREPOSITIONS
from stylomask.methods.blend.constructions.relatives import RELATIVES
from stylomask.methods.blend.constructions.verbs import VERBS

CONSTRUCTIONS = (COMMON_WORDS, RELATIVES, PHRASES, VERBS, PREPOSITIONS, AMOUNTS, CONNECTIVES)
