"""Whether an adjective suits the word that it qualifies, by the corpora's evidence."""

from collections.abc import Sequence

from generator.lexicon import MIDPOINT, FuzzyWord
from generator.pairing.natural.evidence import INFERRED, SEEN, WEAK, Evidence
from generator.pairing.natural.nouns import classify
from generator.pairing.natural.senses import ABSTRACT, LIVING, SOLID, UNNAMED, sort_of
from generator.pairing.natural.uses import BEFORE_NOUN, EITHER, SOMEONE, Frame, Use
from generator.wordsets import word_set

MOSTLY_OF_WOMEN = word_set("pretty beautiful lovely gorgeous exquisite graceful petite")
STILTED = word_set(
    "great youthful venerable adolescent aged youngish oldish warmish coolish coldish"
)
# Nouns that state an age themselves.
YOUNG = word_set("boy girl child baby lad lass kid infant youth maiden kitten puppy lamb chick")
OLD = word_set("grandmother grandfather granny veteran widow")


def support(
    old: FuzzyWord,
    new: FuzzyWord,
    form: str,
    use: Use,
    kin: Sequence[FuzzyWord],
    evidence: Evidence,
) -> float:
    """How well the corpora support this form of `new` in this use; 0 rules it out.

    `kin` are the words of its dimension. What they are seen with, it may be inferred to suit.
    """
    profile, sort = evidence[new.word], sort_of(use.head)
    if not _takes_position(new.word, use, evidence) or _contradicts(old, new, use.head):
        return 0
    if form != new.word and (use.frame == Frame.PREDICATE or sort not in LIVING | SOLID):
        return INFERRED * (evidence[form].nouns[use.head] > 1 and new.dimension in ("size", "life"))
    if old.word == "great" and sort in ABSTRACT:
        return _instead_of_great(new.word, use, profile.nouns[use.head])
    if use.frame == Frame.MASS and new.dimension == "size":
        return SEEN * bool(profile.heads[use.frame, use.head])
    if new.word in STILTED:
        return WEAK * (new.word == "youthful" or profile.nouns[use.head] > 2)
    if new.word == "little" and (sort not in LIVING | SOLID or use.frame == Frame.PREDICATE):
        return 0
    seen = profile.nouns[use.head]
    if use.head in (SOMEONE, *UNNAMED):
        if use.link and profile.links[use.head, use.link] < 2:
            return WEAK
        if use.head == EITHER and old.dimension not in ("size", "gladness", "wit", "temperature"):
            return WEAK * (seen >= 4)
        return SEEN if seen >= 4 else WEAK * bool(seen)
    # A very common word meets any noun once, by chance or by a slip of the tagger.
    if seen > len(profile.nouns) // 1200:
        return SEEN
    if sort in ("", "substance") or (sort == "role" and new.dimension not in ("merit", "life")):
        return WEAK * (sort == "role" and profile.classes["person"] >= 10)
    # "A terrible composure" is not an odious one.
    if old.dimension != new.dimension and len(old.dimension.split()) > 1 and sort in ABSTRACT:
        return WEAK * (new.word in ("good", "bad"))
    noun = classify(use.head)
    family, broad = profile.classes[noun.family], profile.classes[noun.broad]
    share = broad / len(profile.nouns)
    same_side = [word for word in kin if (word.mean > MIDPOINT) == (new.mean > MIDPOINT)]
    witnesses = sum(use.head in evidence[word.word].nouns for word in same_side)
    if broad >= 8 and family >= 2 and share >= 0.08 and sort in LIVING | SOLID:
        return INFERRED if witnesses >= 2 or (new.dimension == "size" and witnesses) else WEAK
    if witnesses >= 2 and broad >= 8 and family >= 3:
        return INFERRED
    if new.dimension in ("size", "temperature") and sort in SOLID | {"group", "time"}:
        return WEAK * (broad >= 4)
    return WEAK * (witnesses >= 1 and broad >= 4 and (family >= 1 or share >= 0.1))


def _instead_of_great(word: str, use: Use, seen: int) -> float:
    """In "great pleasure" it tells of amount, as only a few words of size can."""
    usual = ("enormous", "little") if use.frame == Frame.MASS else ("enormous", "huge", "small")
    if word in usual:
        felt = sort_of(use.head) in ("feeling", "quality") and word != "small"
        return SEEN if seen else INFERRED if felt else WEAK
    return INFERRED * (seen > 1 and use.frame != Frame.MASS and word != "little")


def _takes_position(word: str, use: Use, evidence: Evidence) -> bool:
    profile = evidence[word]
    if use.frame != Frame.PREDICATE:
        return sum(profile.frames[frame] for frame in BEFORE_NOUN) > profile.uses / 5
    if use.link and use.link not in ("as", "than", "enough"):
        return profile.links[use.head, use.link] > 0 or (word, use.link) == ("sad", "that")
    return profile.frames[Frame.PREDICATE] >= max(2, profile.uses / 100)


def _contradicts(old: FuzzyWord, new: FuzzyWord, noun: str) -> bool:
    if new.word in MOSTLY_OF_WOMEN and old.word not in MOSTLY_OF_WOMEN:
        return sort_of(noun) in ("person", "role", EITHER) and noun not in ("woman", "girl", "lady")
    if "life" not in new.dimension:
        return False
    if noun in YOUNG:
        return new.mean > 3
    # A farmer may be young, but not newborn.
    return new.mean < (6 if noun in OLD else 0 if sort_of(noun) == "animal" else 2)
