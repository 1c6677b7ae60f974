"""The clause round a word, and what makes it negative."""

from generator.corpus.index import Sentence
from generator.wordsets import word_set

NEGATIVE = word_set("never seldom rarely hardly scarcely barely")
NEGATIONS = NEGATIVE | word_set("not n't cannot no nobody nothing none nor neither without")


def clause_around(sentence: Sentence, at: int) -> tuple[list[str], list[str]]:
    """The words before `at` back to any punctuation, and after it up to a stop."""
    words, start, end = sentence.words, at, at + 1
    while start > 0 and words[start - 1][-1].isalnum():
        start -= 1
    while end < len(words) and words[end] not in (";", ":", ".", "!", "?"):
        end += 1
    return words[start:at], words[at + 1 : end]
