"""Make a source of a sentence that is too long, or is printed in an old way."""

import re
from collections.abc import Iterator
from itertools import combinations

from generator.corpus.index import Sentence
from generator.pairing.natural.cleanliness import FEWEST_WORDS, SUBJECTS, SUBORDINATORS
from generator.pairing.natural.uses import FINITE
from howalike.language.frequencies import stop_words
from howalike.language.sentences import TOKEN

RESPELLINGS = {
    "chuse": "choose", "chuses": "chooses", "chusing": "choosing", "shew": "show",
    "shews": "shows", "shewn": "shown", "shewed": "showed", "shewing": "showing",
    "surprize": "surprise", "surprized": "surprised", "stopt": "stopped", "dropt": "dropped",
    "connexion": "connection", "connexions": "connections", "to-day": "today",
    "to-morrow": "tomorrow", "to-night": "tonight", "grandmama": "grandmamma",
}  # fmt: skip
JOINED = re.compile(r"(?:every|any|some) (?:body|thing|where)|no body")
MENDABLE = re.compile(rf"_|[A-Z]{{2}}|\b(?i:{JOINED.pattern}|{'|'.join(RESPELLINGS)})\b")
BEFORE_VERB = ("NN", "PRP", "JJ", "DT", "EX", "POS", "RB", "CD", "``")
PRONOUNS = ("i", "you", "he", "she", "it", "we", "they", "there")
# Parts beyond this many come from a list, not from a sentence.
MOST_PARTS = 12


def salvage(sentence: Sentence) -> Iterator[Sentence]:
    """The sentence in today's spelling, then each run of its main clauses as a sentence."""
    if MENDABLE.search(sentence.text):
        sentence = _respelt(sentence)
        yield sentence
    words, tags = sentence.words, sentence.tags
    cuts = [at for at in range(len(words) - FEWEST_WORDS) if _parts_clauses(sentence, at)]
    if not cuts:
        return
    spans = [token.span() for token in TOKEN.finditer(sentence.text)]
    for cut, end in combinations([-1, *cuts[:MOST_PARTS], len(words)], 2):
        start = cut + 1
        while 0 < start < end and words[start] in ("--", "—", "and"):
            start += 1
        if not FEWEST_WORDS <= end - start < len(words):
            continue
        first = start == 0 and words[end] == ";" and words[0] not in SUBORDINATORS
        if first or _opens_with_subject(words[start:end], tags[start:end]):
            stop = ["."] * (end < len(words))
            text = sentence.text[spans[start][0] : spans[end - 1][1]] + "".join(stop)
            yield Sentence(
                text[0].upper() + text[1:],
                sentence.book,
                words[start:end] + stop,
                tags[start:end] + stop,
            )


def _parts_clauses(sentence: Sentence, at: int) -> bool:
    """A semicolon, or the comma of ", and she"."""
    words = sentence.words
    return words[at] == ";" or (
        words[at] == "," and words[at + 1] in ("and", "but") and words[at + 2] in PRONOUNS
    )


def _respelt(sentence: Sentence) -> Sentence:
    """Also without the underscores and capitals that stand for italics."""
    text, words, tags, end = "", [""], [""], 0
    tokens = zip(TOKEN.finditer(sentence.text), sentence.words, sentence.tags, strict=True)
    for token, word, tag in tokens:
        gap, written, end = sentence.text[end : token.start()], token[0], token.end()
        if JOINED.fullmatch(f"{words[-1]} {word}") and gap == " ":
            text, words[-1], tags[-1] = text + word, words[-1] + word, "NN"
            continue
        if word in RESPELLINGS:
            word = RESPELLINGS[word]
            written = word.capitalize() if written[0].isupper() else word
        elif written.isupper() and word in stop_words() and len(word) > 1:
            written = word if any(map(str.isalpha, text)) else word.capitalize()
        text += gap + written * (word != "_")
        if word != "_":
            words.append(word)
            tags.append(tag)
    respelt = Sentence(text, sentence.book, words[1:], tags[1:])
    return respelt if len(TOKEN.findall(text)) == len(respelt.words) else sentence


def _opens_with_subject(words: list[str], tags: list[str]) -> bool:
    for at, (word, tag) in enumerate(zip(words, tags, strict=True)):
        if tag in FINITE:
            return not SUBJECTS.isdisjoint(tags[:at])
        if word in ("that", "which", "who", "whose") or not (
            tag.startswith(BEFORE_VERB) or word in ("but", "and", "of", ".")
        ):
            return False
    return False
