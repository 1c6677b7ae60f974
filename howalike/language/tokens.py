"""Words of a text, and how many two texts share."""

import re

# Letters or digits, with any inner hyphens and apostrophes: "middle-aged" and "don't" are one word.
WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")


def words(text: str) -> list[str]:
    return WORD.findall(text.lower().replace("’", "'"))


def word_overlap(text1: str, text2: str) -> float:
    """Jaccard's index of the two sets of words; 0 where neither text has a word."""
    first, second = set(words(text1)), set(words(text2))
    return len(first & second) / (len(first | second) or 1)
