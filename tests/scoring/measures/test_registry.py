import subprocess
import sys

import pytest

from howalike.errors import InputError
from scoring.measures import Options, registry, score_pairs

PLUGIN = """
import numpy as np
from scoring.measures import Scores

def lengths(pairs, options):
    values = np.array([min(map(len, pair)) / max(map(len, pair)) for pair in pairs])
    return Scores(values, np.ones(len(pairs)))

def broken(pairs, options):
    return [0.5]
"""
ENTRY_POINTS = """
[howalike.measures]
lengths = my_measures:lengths
broken = my_measures:broken
overlap = my_measures:broken
"""


@pytest.fixture
def plugin(tmp_path, monkeypatch):
    (tmp_path / "my_measures.py").write_text(PLUGIN)
    record = tmp_path / "my_measures-1.0.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Name: my-measures\nVersion: 1.0\n")
    (record / "entry_points.txt").write_text(ENTRY_POINTS)
    monkeypatch.syspath_prepend(tmp_path)
    registry.all_measures.cache_clear()
    yield
    registry.all_measures.cache_clear()


def test_another_package_adds_measures_but_replaces_none(plugin):
    scores = score_pairs([("ab", "abcd")], ["lengths", "overlap"])
    assert (scores["lengths"].values, scores["overlap"].values) == ([0.5], [0])
    with pytest.raises(InputError, match="broken must return Scores"):
        score_pairs([("a", "b")], ["broken"])


def test_without_the_neural_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    assert "sbert" not in [measure.name for measure in registry.available_measures()]
    assert score_pairs([("a dog", "a cat")], ["ensemble"])["ensemble"].note == "base variant"
    for name, options in ("sbert", Options()), ("ensemble", Options(neural=True)):
        with pytest.raises(InputError, match=r"pip install 'howalike\[neural\]'"):
            score_pairs([("a dog", "a cat")], [name], options)


def test_scoring_imports_nothing_slow():
    code = """
import sys
from scoring.measures import Options, score_pairs
score_pairs([("a big dog", "a cat")], ["stasis", "ensemble"], Options(neural=False))
print(*{"django", "nltk", "gensim", "torch"} & set(sys.modules))
"""
    score_pairs([("a big dog", "a cat")], ["ensemble"], Options(neural=False))
    result = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert result.stdout.split() == []


def test_progress_rises_through_batches_that_keep_their_order():
    pairs = [(f"a b {i}", f"a {i}" if i % 3 else "c") for i in range(4500)]
    shares = []
    scores = score_pairs(pairs, ["overlap", "stasis"], progress=lambda done, _: shares.append(done))
    assert scores["overlap"].values.tolist() == [2 / 3 if i % 3 else 0 for i in range(4500)]
    assert len(shares) >= 6
    assert shares == sorted(shares)


def test_too_many_different_words_are_refused():
    with pytest.raises(InputError, match="more than 2,500 different words"):
        score_pairs([(" ".join(map(str, range(2501))), "a")], ["fast"])
