import random

import pytest
from nltk.corpus import wordnet as reference

from howalike.language.corpora import point_nltk_at_corpora
from howalike.language.wordnet import load_wordnet


@pytest.fixture(scope="module")
def wordnet():
    point_nltk_at_corpora()
    return load_wordnet()


def test_senses_glosses_and_hierarchy_equal_nltks(wordnet):
    drawn = random.Random(0).sample(range(len(wordnet)), 150)
    words = [wordnet.lemmas(synset)[0] for synset in drawn]
    for word in [*words, "geese", "Running", "better", "was", "wolves", "qzxv"]:
        for ours, theirs in zip(wordnet.senses(word), reference.synsets(word), strict=True):
            assert wordnet.lemmas(ours) == theirs.lemma_names()
            assert wordnet.pos(ours) == theirs.pos().replace("s", "a")
            assert wordnet.definition(ours) == theirs.definition()
            assert wordnet.examples(ours) == theirs.examples()
            assert wordnet.depth[ours] == theirs.max_depth()
            assert sorted(wordnet.ancestors(ours).values()) == sorted(
                theirs._shortest_hypernym_paths(False).values()
            )


def test_relations(wordnet):
    def leads_to(word, pos, relation):
        targets = wordnet.related(wordnet.senses(word, pos)[0], relation)
        return {lemma for synset in targets for lemma in wordnet.lemmas(synset)}

    assert "cold" in leads_to("hot", "a", "antonym")
    assert "scalding" not in leads_to("cold", "a", "similar")
    assert "icy" in leads_to("cold", "a", "similar")
    assert "national_capital" in leads_to("Paris", "n", "hypernym")
    assert "accelerator" in leads_to("car", "n", "meronym")


def test_every_noun_descends_from_entity(wordnet):
    assert wordnet.descendants[wordnet.senses("entity")[0]] == 82_114


@pytest.mark.parametrize(
    ("word", "stem"), [("geese", "goose"), ("ran", "run"), ("boss", "boss"), ("qzxv", "qzxv")]
)
def test_stem(wordnet, word, stem):
    assert wordnet.stem(word) == stem
