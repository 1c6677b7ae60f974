import numpy as np
import pytest

from howalike.errors import InputError
from scoring.statistics.groups import crossed_difference, split_groups, verdict
from scoring.statistics.planner import Assumptions, plan_study
from scoring.statistics.ratings import Ratings


def test_a_budget_worked_by_hand():
    given = Assumptions(items=100, target_se=0.4, checks=6, seconds_per_item=10, fee_percent=50)
    budget = plan_study(given)
    # (2/0.4)² ratings an item make 84 sittings of 30, and a tenth of those recruited are excluded.
    assert (budget.ratings_per_item, budget.participants, budget.minutes_each) == (25, 94, 8)
    assert (budget.reward, budget.cost) == (1.2, 169.2)


def test_a_small_dataset_needs_a_participant_for_each_rating_of_an_item():
    budget = plan_study(Assumptions(items=5, target_se=0.5, excluded_percent=0))
    assert budget.participants == budget.ratings_per_item == 16


def test_the_planned_raters_show_equivalence_four_times_in_five():
    raters, rng = plan_study(Assumptions()).raters_for_equivalence, np.random.default_rng(0)
    verdicts = []
    for _ in range(250):
        matrix = rng.normal(0, 0.8, 2 * raters) + rng.normal(0, 3.36**0.5, (30, 2 * raters))
        groups = split_groups(Ratings.from_matrix(matrix, ["crowd", "direct"] * raters))
        verdicts.append(verdict(crossed_difference(*groups), 0.5))
    assert verdicts.count("equivalent") / 250 == pytest.approx(0.8, abs=0.07)


@pytest.mark.parametrize("wrong", [{"items": 0}, {"target_se": float("nan")}, {"sd": 11}])
def test_impossible_assumptions_are_refused(wrong):
    with pytest.raises(InputError, match="give a value between"):
        Assumptions(**wrong)
