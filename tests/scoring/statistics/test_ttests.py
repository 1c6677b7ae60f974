import numpy as np
import pingouin
import pytest
from hypothesis import given
from scipy import stats
from statsmodels.stats.weightstats import ttost_ind

from scoring.statistics.results import Undefined
from scoring.statistics.ttests import cohens_d, paired, student, welch
from tests.scoring.statistics.designs import matrices


@given(matrices(sparse=False))
def test_t_tests_and_intervals_agree_with_scipy(matrix):
    a, b = matrix[:, 0], matrix[:, 1]
    for ours, theirs in [
        (student(a, b[1:]), stats.ttest_ind(a, b[1:])),
        (welch(a, b[1:]), stats.ttest_ind(a, b[1:], equal_var=False)),
        (paired(a, b), stats.ttest_rel(a, b)),
    ]:
        test = ours.test()
        assert [test.t, test.df, test.p] == pytest.approx(
            [theirs.statistic, theirs.df, theirs.pvalue]
        )
        assert ours.interval() == pytest.approx(theirs.confidence_interval())


@given(matrices(sparse=False))
def test_tost_and_effect_size_agree_with_statsmodels_and_pingouin(matrix):
    a, b = matrix[:, 0], matrix[2:, 1]
    assert welch(a, b).equivalence(1.5).p == pytest.approx(ttost_ind(a, b, -1.5, 1.5, "unequal")[0])
    assert cohens_d(a, b) == pytest.approx(pingouin.compute_effsize(a, b))


def test_gaps_that_differ_only_by_rounding_define_no_paired_test():
    values = np.array([0.1, 0.7, 3.3])
    with pytest.raises(Undefined, match="same amount"):
        paired(values + 0.3, values)
