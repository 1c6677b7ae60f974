import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from howalike.language.corpora import point_nltk_at_corpora, resource_path
from howalike.language.sentences import TOKEN, split_sentences
from howalike.language.tagger import TREEBANK_SPELLING, load_tagger


@pytest.mark.parametrize(
    "sentences",
    [
        ["Mr. Knightley met Dr. J. Perry.", "So did I.", "It rained."],
        ['"Stop!" cried the mouse.', '"That is a trap."', "Is it?"],
        ["It cost 3.50 at No. 4 (or so).", "“Really?”", "Élise asked."],
    ],
)
def test_sentences_are_found_across_line_breaks(sentences):
    assert list(split_sentences("\r\n".join(sentences).replace(" the ", "\n  the "))) == sentences


def test_headings_stand_apart():
    text = "CHAPTER I\nIt began.--It ended.\n\nA title\n\nMore"
    assert list(split_sentences(text)) == ["It began.", "It ended.", "A title", "More"]


@given(st.text("abI .!?\"'\n"))
def test_splitting_loses_nothing_but_space(text):
    kept = "".join(split_sentences(text))
    assert kept.translate({32: None, 73: None, 46: None}) == "".join(
        letter for letter in text if letter not in " \nI."
    )


def test_contractions_are_treebank_tokens():
    assert TOKEN.findall("Don't wake Tom's red-hot cat--") == (
        ["Do", "n't", "wake", "Tom", "'s", "red-hot", "cat", "--"]
    )


def test_the_tagger_agrees_with_nltk():
    from nltk.tag import PerceptronTagger

    point_nltk_at_corpora()
    text = (resource_path("gutenberg") / "carroll-alice.txt").read_text()[:30_000]
    sentences = [TOKEN.findall(s.translate(TREEBANK_SPELLING)) for s in split_sentences(text)]
    vocabulary, tokens = np.unique([t for s in sentences for t in s], return_inverse=True)
    tagger, oracle = load_tagger(), PerceptronTagger()
    tags = tagger.tag(vocabulary.tolist(), tokens, np.array([len(s) for s in sentences]))
    expected = [tag for sentence in sentences for _, tag in oracle.tag(sentence)]
    assert [tagger.tags[tag] for tag in tags] == expected


def test_a_file_without_blank_lines_splits_the_same():
    sentences = [f"Mr. Brown counted {n} chickens." for n in range(10_000)]
    assert list(split_sentences("\n".join(sentences))) == sentences
