"""Strategies for small rating designs, as matrices of items by raters with NaN for no rating."""

import numpy as np
import pandas as pd
from hypothesis import strategies as st


@st.composite
def matrices(draw, sparse=True):
    rng = np.random.default_rng(draw(st.integers(0, 2**32 - 1)))
    items, raters = draw(st.integers(6, 25)), draw(st.integers(4, 9))
    matrix = rng.uniform(1, 9, (items, 1)) + rng.normal(0, 1, raters)
    matrix = np.clip(matrix + rng.normal(0, 1.5, matrix.shape), 0, 10).round(
        draw(st.integers(0, 1))
    )
    if sparse:
        matrix[2:][rng.random((items - 2, raters)) < draw(st.floats(0, 0.6))] = np.nan
    return matrix


def long_form(matrix):
    item, rater = np.nonzero(~np.isnan(matrix))
    return pd.DataFrame({"item": item, "rater": rater, "rating": matrix[item, rater]})
