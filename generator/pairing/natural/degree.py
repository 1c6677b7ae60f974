"""Adverbs of degree: which words they can grade, and where."""

from functools import cache

from generator.corpus.index import Sentence
from generator.lexicon import MIDPOINT, shipped_lexicon
from generator.pairing.natural.clause import NEGATIONS, NEGATIVE, clause_around
from generator.pairing.natural.evidence import INFERRED, SEEN, WEAK, Evidence
from generator.pairing.natural.uses import AUXILIARIES, BE, Frame, Use
from generator.wordsets import word_set

BOOSTERS = word_set("very extremely exceedingly remarkably exceptionally incredibly particularly")
MODERATORS = word_set("rather fairly moderately relatively somewhat slightly")
MAXIMISERS = word_set("completely entirely totally utterly absolutely perfectly wholly quite")
APPROXIMATORS = word_set("almost nearly practically virtually")
PARTIAL = word_set("partly partially")
# Each of these goes with certain words only: highly probable, deeply hurt.
CHOOSY = word_set("highly deeply greatly considerably intensely immensely")
# These bring a tone or a meaning of their own, so they are replaced but never put in.
COLOURED = word_set(
    """so really truly pretty awfully terribly dreadfully wonderfully uncommonly unusually
    extraordinarily excessively especially decidedly tolerably reasonably comparatively mildly"""
)
SCALAR = BOOSTERS | MODERATORS | COLOURED | CHOOSY | {"quite"}
TOTAL = MAXIMISERS | PARTIAL | word_set("altogether fully thoroughly")
# A swap stays within one of these: "very tall" is not "almost tall".
GROUPS = (SCALAR, TOTAL, APPROXIMATORS, word_set("hardly scarcely barely"))
COMPARING = word_set("too how as more most less least")
DEGREE_WORDS = SCALAR | TOTAL | COMPARING | word_set("little much far")
# A word that is seen with two of a family's witnesses takes any of its members.
FAMILIES = [
    (
        BOOSTERS | COMPARING - {"as"} | {"so", "rather"},
        BOOSTERS - {"particularly"} | COMPARING | {"so"},
    ),
    (word_set("somewhat slightly little rather mildly faintly"), word_set("somewhat rather")),
    (
        word_set("fairly moderately relatively comparatively reasonably tolerably pretty"),
        word_set("fairly moderately relatively"),
    ),
    (TOTAL - {"quite"}, word_set("completely entirely totally quite")),
    (APPROXIMATORS, word_set("almost practically")),
]
AFTER_NEGATION = word_set(
    "very particularly especially entirely altogether wholly completely quite"
)
QUANTIFIERS = word_set("all every everything everybody everyone everywhere")
# "Very" goes with these, but few other adverbs do.
HARDLY_GRADED = word_set(
    """true right proper possible likely sure certain well real far early late soon ready willing
    able necessary like ill fully different"""
)


def grades(adverb: str, word: str, evidence: Evidence) -> float:
    """How well the corpora support an adverb of degree before this adjective or adverb."""

    def seen(modifier: str) -> int:
        heads = evidence[modifier].heads
        return heads[Frame.DEGREE, word] + heads[Frame.BEFORE_VERB, word]

    # One is somewhat rude, but hardly somewhat kind.
    praise = shipped_lexicon().find(word, "Goodness")
    if adverb in ("somewhat", "slightly") and praise and praise.mean > MIDPOINT:
        return 0
    often = adverb in CHOOSY | word_set("very so really quite too as particularly rather")
    if seen(adverb) > often:
        return SEEN
    if word in HARDLY_GRADED or (
        word.endswith("ed") and adverb in BOOSTERS - {"very", "extremely"}
    ):
        return WEAK * (adverb == "extremely")
    for witnesses, members in FAMILIES:
        if adverb in members and sum(map(bool, map(seen, witnesses))) >= 2:
            return INFERRED
    if adverb in ("practically", "virtually"):
        return WEAK * (seen("almost") > 0)
    return WEAK * (adverb in ("extremely", "moderately") and seen("very") + seen("so") > 0)


def support(old: str, new: str, sentence: Sentence, at: int, use: Use, evidence: Evidence) -> float:
    """How well the corpora support `new` in place of `old`; 0 rules it out."""
    if {old, new} == {"really", "truly"}:
        return _really(sentence, at, use)
    if new not in _alternatives(old):
        return 0
    before, after = clause_around(sentence, at)
    previous = before[-1] if before else ""
    if (
        (old == "rather" and "than" in after)
        or (old == "so" and not _so_is_very(sentence, at, use))
        or (previous in DEGREE_WORDS and previous != "really")
        or (use.head in DEGREE_WORDS and sentence.tags[use.head_at] != "JJ")
        or (not NEGATIONS.isdisjoint(before[-3:]) and not {old, new} <= AFTER_NEGATION)
    ):
        return 0
    seen = evidence[new].heads[use.frame, use.head] > 0
    if use.frame == Frame.BEFORE_PHRASE:
        return INFERRED * (use.head in QUANTIFIERS and old in APPROXIMATORS)
    if old in NEGATIVE:
        return SEEN if seen else INFERRED if previous in ("can", "could") else WEAK
    if use.frame == Frame.DEGREE or (sentence.tags[use.head_at] == "VBN" and old in BOOSTERS):
        # "Quite sure" is "completely sure", where "quite big" is "rather big".
        if old == "quite" and new not in TOTAL and grades("perfectly", use.head, evidence) == SEEN:
            return WEAK * (grades(new, use.head, evidence) > 0)
        return min(grades(new, use.head, evidence), _fits_phrase(old, new, sentence, at, use))
    # Before a verb, "really" and "particularly" are not about degree.
    if {old, new} & (BOOSTERS | COLOURED | {"rather", "fairly"}) or use.head in BE | AUXILIARIES:
        return 0
    if seen or use.frame != Frame.BEFORE_VERB:
        return SEEN * (seen and (use.frame == Frame.BEFORE_VERB or {old, new} <= TOTAL))
    return WEAK * (new in ("completely", "practically") and not {old, new} <= SCALAR)


def _really(sentence: Sentence, at: int, use: Use) -> float:
    """Either goes before a verb or an adjective, but only "really" is said lightly."""
    if use.frame not in (Frame.BEFORE_VERB, Frame.DEGREE) or use.head in DEGREE_WORDS or at == 0:
        return 0
    doubts = sentence.words[-1] == "?" or sentence.words[at - 1] in NEGATIONS
    return WEAK if use.head in BE | AUXILIARIES or doubts else INFERRED


@cache
def _alternatives(word: str) -> set[str]:
    return {other for group in GROUPS if word in group for other in group} - COLOURED


def _fits_phrase(old: str, new: str, sentence: Sentence, at: int, use: Use) -> float:
    """The most support that the phrase round an adverb and its adjective allows."""
    words, tags = sentence.words, sentence.tags
    tag = tags[use.head_at]
    attributive = at > 0 and tags[at - 1] in ("DT", "PRP$", "IN", "POS")
    if tag in ("JJS", "RBS") or (attributive and new in ("quite", "nearly", "altogether")):
        return 0
    if tag in ("JJR", "RBR") and new not in word_set("somewhat slightly rather considerably"):
        return 0
    # After its noun, as in "a stare extremely severe", an adjective wants emphasis.
    if tags[at - 1] in ("NN", "NNS") and tag == "JJ" and new not in BOOSTERS:
        return 0
    emphatic = "indeed" in words[at : at + 5] or words[max(at - 2, 0)] in ("such", "what")
    # A sentence that opens "Very good" is a reply, not a measure.
    opens = not any(word.isalnum() and word not in ("and", "but") for word in words[:at])
    if (emphatic or words[-1] == "!") and new not in BOOSTERS | MAXIMISERS:
        return 0
    plain_adverb = tag == "RB" and not use.head.endswith("ly") and use.head not in ("well", "hard")
    if opens or plain_adverb or "indeed" in words[at : at + 5]:
        return WEAK * (new in ("extremely", "completely", "almost", "practically"))
    if (old == "quite" and new in SCALAR - {"very"}) or (
        tag == "RB" and new not in word_set("very extremely rather somewhat remarkably exceedingly")
    ):
        return WEAK
    return SEEN


def _so_is_very(sentence: Sentence, at: int, use: Use) -> bool:
    """Not in "so big that", "so big a dog", "so I left" or "is it so bad?"."""
    words, tags = sentence.words, sentence.tags
    return (
        (words[at - 1] in BE or tags[at - 1].startswith("VB") or tags[at - 1] == "PRP")
        and tags[use.head_at] == "JJ"
        and {"that", "as", "?"}.isdisjoint(words[at:])
        and (tags[use.head_at + 1] not in ("DT", "PRP") or use.head in ("glad", "sorry"))
        and {"if", "why", "how", "never"}.isdisjoint(words[:at])
    )
