"""What sort of thing a noun names, by its commonest sense in WordNet."""

from functools import cache, lru_cache
from typing import NamedTuple

from generator.pairing.natural.dictionary import wordnet
from generator.pairing.natural.uses import SOMEONE

# Each broad class with the word and sense number of its top synset. The first that fits wins.
CLASSES = [
    ("person", "person", 0),
    ("animal", "animal", 0),
    ("plant", "plant", 1),
    ("body", "body_part", 0),
    ("food", "food", 0),
    ("food", "food", 1),
    ("artifact", "artifact", 0),
    ("place", "location", 0),
    ("substance", "matter", 2),
    ("object", "object", 0),
    ("object", "body_of_water", 0),
    ("weather", "atmospheric_phenomenon", 0),
    ("group", "group", 0),
    ("time", "time_period", 0),
    ("time", "time_unit", 0),
    ("amount", "measure", 1),
    ("amount", "possession", 1),
    ("feeling", "feeling", 0),
    ("message", "communication", 1),
    ("thought", "cognition", 0),
    ("event", "event", 0),
    ("quality", "attribute", 1),
]
# A family, such as the rooms or the garments, is the widest class with at most this many members.
FAMILY_SIZE = 600
# WordNet's first sense of these is not the everyday one.
EVERYDAY_SENSE = {"people": "person", "folk": "person", "creature": "person", SOMEONE: "person"}


class NounClass(NamedTuple):
    broad: str
    family: int


@lru_cache(100_000)
def classify(noun: str) -> NounClass:
    """An unknown noun has the broad class ""."""
    senses = wordnet().senses(EVERYDAY_SENSE.get(noun, noun), "n")
    if not senses:
        return NounClass("", -1)
    ancestors = wordnet().ancestors(senses[0])
    broad = next((name for top, name in _tops().items() if top in ancestors), "abstract")
    families = [synset for synset in ancestors if wordnet().descendants[synset] <= FAMILY_SIZE]
    return NounClass(broad, max(families, key=ancestors.__getitem__, default=senses[0]))


@cache
def _tops() -> dict[int, str]:
    return {wordnet().senses(word, "n")[sense]: name for name, word, sense in CLASSES}
