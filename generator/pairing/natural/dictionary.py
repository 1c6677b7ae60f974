"""WordNet, for look-ups by the hundred thousand."""

from functools import cache, lru_cache

from howalike.language.wordnet import WordNet, load_wordnet


@cache
def wordnet() -> WordNet:
    return load_wordnet()


@lru_cache(100_000)
def can_be(word: str, pos: str) -> bool:
    """Whether the word, in any inflection, has one of these parts of speech."""
    return bool(wordnet().base_forms(word, pos))


@lru_cache(100_000)
def base_form(word: str, pos: str) -> str:
    """For an inflected word. WordNet lists the word itself first, if it is an entry too."""
    forms = wordnet().base_forms(word, pos)
    return forms[min(1, len(forms) - 1)] if forms else word
