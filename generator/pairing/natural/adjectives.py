"""Whether an adjective is used in its fuzzy sense, and suits the word that it qualifies."""

from collections.abc import Sequence

from generator.corpus.index import Sentence
from generator.lexicon import MIDPOINT, FuzzyWord
from generator.pairing.natural.degree import DEGREE_WORDS
from generator.pairing.natural.evidence import INFERRED, SEEN, WEAK, Evidence
from generator.pairing.natural.nouns import classify
from generator.pairing.natural.uses import BEFORE_NOUN, EITHER, SOMEONE, SOMETHING, Frame, Use
from generator.wordsets import word_set

LIVING = word_set("person role animal")
SOLID = word_set("artifact object place plant food")
ABSTRACT = word_set("time amount feeling message thought event quality abstract")
UNNAMED = frozenset({SOMETHING, EITHER})
# The sorts of noun that each of the shipped dimensions measures. Any other measures them all.
MEASURES = {
    "size": LIVING | SOLID | UNNAMED | ABSTRACT - {"time"} | {"body", "group", "weather"},
    "degree": frozenset(),
    "distance": word_set("place object artifact"),
    "life": LIVING,
    "thing": word_set("artifact place object message thought"),
    "temperature": word_set("food substance weather time artifact place object body") | UNNAMED,
    "frequency": word_set("event message feeling weather quality thought"),
    "merit": SOLID | ABSTRACT | UNNAMED | word_set("person role weather group"),
    "pleasure": SOLID | ABSTRACT | UNNAMED | word_set("weather group"),
    "looks": LIVING | SOLID | UNNAMED | {"body"},
    "virtue": word_set("person role") | {EITHER},
    "kindness": word_set("person role message") | UNNAMED,
    "charm": word_set("person role") | {EITHER},
    "courtesy": word_set("person role message") | UNNAMED,
    "gladness": {"person", EITHER},
    "wit": LIVING | {EITHER},
    "worth": word_set("artifact message thought object event") | UNNAMED,
    "mood": word_set("person time body") | {EITHER},
    "sense": UNNAMED | word_set("person message thought event"),
    "fortune": word_set("person event quality time weather thought") | UNNAMED,
    "comfort": word_set("person artifact place") | UNNAMED,
    "interest": word_set("person message thought event artifact") | UNNAMED,
}
# Words whose other senses are too common for a swap to be safe: a minute, a fair, the middle.
AMBIGUOUS = word_set(
    """minute middle medium normal regular standard average close near far alongside fair baby
    infant adult senior juvenile dated chill frozen heated baking roasting steaming arctic tropical
    glacial temperate okay alright so-so rotten superior inferior kindly outstanding perfect common
    usual childish infantile immature contemporary vintage fresh fantastic insignificant ordinary
    gentle fiery remarkable unusual uncommon mature burning precious awesome terrific fabulous"""
)
# Words that are fuzzy only for some sorts of noun: a poor girl is not a bad one.
ONLY_FOR = {
    "poor": word_set("message thought event quality"),
    "miserable": word_set("artifact place time weather person"),
    "wretched": word_set("artifact place time weather"),
    "brilliant": word_set("thought event"),
    "mild": word_set("time weather"),
    "blazing": word_set("weather"),
    "boiling": word_set("substance food"),
    "petite": word_set("person"),
    "giant": word_set("animal plant artifact object"),
    "massive": word_set("artifact object body"),
    "substantial": word_set("amount artifact food"),
    "microscopic": word_set("amount"),
    "great": MEASURES["size"] - {"person", "role", EITHER, SOMETHING},
    "little": LIVING | SOLID | word_set("body group message event feeling quality"),
    "ancient": MEASURES["thing"],
    "dull": word_set("message event time"),
    "sorry": {"person", EITHER},
    "fine": MEASURES["merit"] - {"role", EITHER},
}
# Words that say something else after "he is": he is fine, he is bad, he is cold.
NOT_OF_SOMEONE = word_set(
    "fine bad poor little worthy noble decent dreadful shocking terrible awful favourable favorable"
)
OF_CHARACTER = word_set("virtue kindness")
# Other nouns for people name a role, in which "good" means skilful.
PLAIN_PEOPLE = {SOMEONE} | word_set(
    """man woman lady gentleman girl boy child person people fellow creature lad friend neighbour
    neighbor mother father wife husband daughter son sister brother aunt uncle"""
)
MOSTLY_OF_WOMEN = word_set("pretty beautiful lovely gorgeous exquisite graceful petite")
STILTED = word_set(
    "great youthful venerable adolescent aged youngish oldish warmish coolish coldish"
)
# Nouns that state an age themselves.
YOUNG = word_set("boy girl child baby lad lass kid infant youth maiden kitten puppy lamb chick")
OLD = word_set("grandmother grandfather granny veteran widow")


def sort_of(head: str) -> str:
    if head in UNNAMED:
        return head
    broad = classify(head).broad
    return "role" if broad == "person" and head not in PLAIN_PEOPLE else broad


def dimensions(entry: FuzzyWord, use: Use) -> set[str]:
    """The entry's dimensions that can measure the word that is qualified."""
    if not entry.dimension:
        return {""}
    sort = sort_of(use.head)
    if (
        entry.word in AMBIGUOUS
        or sort not in ONLY_FOR.get(entry.word, [sort])
        or (use.head in (SOMEONE, EITHER) and entry.word in NOT_OF_SOMEONE)
        or (entry.word, entry.dimension) == ("great", "merit")
    ):
        return set()
    names = {name for name in entry.dimension.split() if sort in MEASURES.get(name, [sort])}
    if "merit" in names and not names.isdisjoint(OF_CHARACTER):
        # A good man is a kind one, but a good walker or a good speech is not.
        names = names - {"merit"} if use.head in (SOMEONE, EITHER) else names
        names = names if sort in ("person", EITHER) or use.link == "of" else {"merit"}
    if use.head == SOMEONE and use.link:
        # One is glad to come, and good to others; but hardly gloomy to come.
        names &= word_set("gladness kindness fortune courtesy")
    elif "gladness" in names and (use.frame != Frame.PREDICATE or "mood" in names):
        names -= {"gladness"}
    return names - {"merit"} if use.head == SOMEONE else names


def most_support(word: str, sentence: Sentence, at: int, use: Use, evidence: Evidence) -> float:
    """The most that any replacement can have here; 0 where the word is not fuzzy."""
    words, tags = sentence.words, sentence.tags
    previous = words[at - 1] if at else ""
    if use.frame == Frame.MASS and previous == "," and not words[use.head_at + 1].isalnum():
        return 0  # "Come here, young man."
    # It is an amount in "a little water", and affection in "a nice little house".
    if word == "little" and (
        use.frame not in (Frame.COUNTED, Frame.DEFINITE)
        or not (evidence.is_countable(use.head) or sort_of(use.head) in ("animal", "artifact"))
        or tags[at - 1].startswith(("JJ", "RB"))
    ):
        return 0
    if word == "great" and sort_of(use.head) in ABSTRACT:
        return SEEN if previous in ("with", "a") else WEAK
    # An adverb such as "microscopically" was chosen for the old word.
    return WEAK if previous.endswith("ly") and previous not in DEGREE_WORDS else SEEN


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
    return new.mean > 3 if noun in YOUNG else noun in OLD and new.mean < 6
