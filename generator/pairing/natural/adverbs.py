"""Whether an adverb suits the word that it qualifies, and the clause that it stands in."""

from generator.corpus.index import Sentence
from generator.lexicon import DISTANCES, FuzzyWord
from generator.pairing.natural import degree
from generator.pairing.natural.clause import NEGATIONS, NEGATIVE, clause_around
from generator.pairing.natural.evidence import INFERRED, SEEN, WEAK, Evidence
from generator.pairing.natural.uses import AUXILIARIES, BE, Frame, Use
from generator.wordsets import word_set

# These lean on a negative clause: "never saw any", "seldom slept at all".
LEANING = word_set(
    """any anything anybody anyone anywhere ever either nor or before such so but except than more
    much even all word enough moment"""
)
# These need "never" itself.
ABSOLUTE = word_set("yet again life till until since before once afterwards")
# Frequency adverbs that go before any verb, and those of them that suit "have done".
HOW_OFTEN = word_set(
    "always usually generally often frequently sometimes occasionally seldom rarely never"
)
WITH_PERFECT = HOW_OFTEN - {"usually", "generally"}
REPEATING = word_set("constantly continually invariably perpetually repeatedly")
# A lasting state holds always or never, but not now and then.
STATES = word_set(
    "know known knew love loved like liked hate hated belong married meant intended "
    "think thought tell told"
)
MODALS = word_set("will would shall should can could may might must 'll 'd to wo ca cannot")


def support(
    old: FuzzyWord, new: FuzzyWord, sentence: Sentence, at: int, use: Use, evidence: Evidence
) -> float:
    """How well the corpora support `new` in place of `old`; 0 rules it out."""
    if old.dimension == "degree":
        return degree.support(old.word, new.word, sentence, at, use, evidence)
    seen = evidence[new.word].heads[use.frame, use.head] > 0
    if old.dimension == "frequency":
        return _how_often(old.word, new.word, sentence, at, use, seen)
    # To go far is not the opposite of to go near.
    if use.frame == Frame.BEFORE_PHRASE or use.head in BE | AUXILIARIES or old.word in DISTANCES:
        return 0
    # "Well" before a participle is often "very": well pleased, well aware.
    if "well" in (old.word, new.word) and use.frame != Frame.AFTER_VERB:
        return SEEN * (seen and evidence["badly"].heads[use.frame, use.head] > 0)
    if old.word == "well" and new.word in ("beautifully", "admirably", "poorly", "badly"):
        done_badly = evidence["badly"].heads[use.frame, use.head] > 0
        return SEEN if seen else WEAK * (done_badly and sentence.words[at + 1] != "of")
    return SEEN * seen


def _how_often(old: str, new: str, sentence: Sentence, at: int, use: Use, seen: bool) -> float:
    before, after = clause_around(sentence, at)
    # "Never was there" is inverted, and "not often" allows few others.
    if not before or not NEGATIONS.isdisjoint(before[-3:]):
        return INFERRED * ({old, new} == {"sometimes", "occasionally"} and not before)
    flips = (old in NEGATIVE) != (new in NEGATIVE)
    if flips and not (NEGATIONS.isdisjoint(before + after) and LEANING.isdisjoint(after)):
        return 0
    if old == "never" and not ABSOLUTE.isdisjoint(before + after):
        return WEAK * (
            new in NEGATIVE and {"yet", "again", "once", "life", "more"}.isdisjoint(before + after)
        )
    if use.frame == Frame.AFTER_VERB:
        return INFERRED * ({old, new} <= REPEATING | {"often", "frequently", "occasionally"})
    if use.frame != Frame.BEFORE_VERB and before[-1] not in BE | AUXILIARIES:
        return 0
    near = {*before[-2:], *after[:1]}
    if not MODALS.isdisjoint(near) or use.head in STATES:
        if {old, new} <= NEGATIVE:
            if not near.isdisjoint({"will", "would", "shall", "'ll"}):
                return 0  # a promise or a refusal
            return INFERRED if seen and near & {"can", "could"} and use.head != "have" else WEAK
        if {old, new} == {"always", "never"}:
            return INFERRED if seen and before[-1] in MODALS and use.head != "have" else WEAK
        return WEAK * ((old, new) == ("always", "usually"))
    # "He always was", "always be kind" and "being always at home" want this very word.
    tag = sentence.tags[use.head_at]
    commands = tag in ("VB", "VBG") and before[-1] not in BE | {"i", "you", "we", "they"}
    if use.head in ("be", "have") or commands or sentence.tags[at - 1] == "VBG":
        return WEAK * (new in HOW_OFTEN)
    if new not in (WITH_PERFECT if near & {"have", "has", "had", "'ve"} else HOW_OFTEN):
        return INFERRED * (seen and new in REPEATING) or WEAK * (
            new in HOW_OFTEN or (old, new) == ("always", "invariably")
        )
    # What never happened may be a thing that happens once.
    if old == "never" and not (seen and LEANING.isdisjoint(after)):
        return WEAK
    if new == "never" and not (seen and use.frame == Frame.BEFORE_VERB):
        return WEAK
    if flips and "never" in (old, new) and not {old, new} & {"always", "often"}:
        return WEAK
    return SEEN if seen else INFERRED
