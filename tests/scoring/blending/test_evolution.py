import numpy as np
import pytest

from howalike.errors import InputError
from scoring.blending.evolution import Settings, evolve, pick_partners


def nearness(peaks):
    return lambda genes: -((genes - np.array(peaks).T) ** 2).sum(axis=1)


def test_the_defaults_are_the_papers():
    settings = Settings()
    assert (settings.population_per_weight, settings.mutation, settings.crossover) == (10, 0.5, 0.1)
    assert (settings.generations, settings.bound) == (1000, 10)


def test_each_problem_reaches_its_own_peak_within_the_bounds():
    evolved = evolve(nearness([[1, -2, 3], [0, 25, -4]]), 3, problems=2)
    assert evolved.best == pytest.approx(np.array([[1, -2, 3], [0, 10, -4]]), abs=1e-3)


def test_the_seed_decides_the_run_and_other_problems_do_not():
    short = Settings(generations=15)
    alone = evolve(nearness([[1, 2]]), 2, 1, short, seed=4)
    beside = evolve(nearness([[1, 2], [5, 5]]), 2, 2, short, seed=4)
    assert np.array_equal(alone.leaders, beside.leaders)
    assert len(alone.leaders) == 16
    assert not np.array_equal(alone.best, evolve(nearness([[1, 2]]), 2, 1, short, seed=5).best)


def test_partners_differ_from_each_other_and_the_target_and_are_drawn_evenly():
    partners = pick_partners(np.random.default_rng(0), 4000, 5)
    everyone = np.concatenate([partners, np.broadcast_to(np.arange(5), (1, 4000, 5))])
    assert (np.diff(np.sort(everyone, axis=0), axis=0) > 0).all()
    for role in partners:
        assert np.bincount(role[:, 0])[1:] == pytest.approx([1000] * 4, rel=0.1)


@pytest.mark.parametrize(
    "wrong", [{"population_per_weight": 3}, {"mutation": 0}, {"crossover": 2}, {"generations": 0}]
)
def test_impossible_settings_are_refused(wrong):
    with pytest.raises(InputError):
        Settings(**wrong)
