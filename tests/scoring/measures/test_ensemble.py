import pytest

from benchmarks.fit_ensemble import BASE, fit
from scoring.measures import Options, score_pairs
from scoring.measures.ensemble import shipped_blends


@pytest.mark.parametrize(
    ("kind", "pair"),
    [("sentences", ("A big dog barked", "A tiny dog")), ("words", ("ice cream", "dessert"))],
)
def test_is_the_weighted_mean_of_its_members(kind, pair):
    blend = shipped_blends()[f"{kind}, base"]
    scores = score_pairs([pair], [*blend.members, "ensemble"], Options(neural=False))
    total = sum(w * scores[m].values[0] for m, w in zip(blend.members, blend.weights, strict=True))
    assert scores["ensemble"].values[0] == pytest.approx(total / sum(blend.weights))


def test_the_shipped_weights_are_the_fitted_ones(shared_data):
    """After a change to a member or the lexicon, run benchmarks.fit_ensemble --write."""
    fitted, shipped = fit("sentences", BASE["sentences"]), shipped_blends()["sentences, base"]
    assert fitted.members == shipped.members
    assert fitted.weights == pytest.approx(shipped.weights, abs=0.05)
