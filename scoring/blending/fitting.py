"""Fit a blend to ratings by differential evolution, and cross-validate it (Cai et al. 2015)."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from howalike.errors import InputError
from howalike.language.tokens import words
from scoring.blending.blend import Blend, fill_gaps, score_matrix
from scoring.blending.evolution import PAPER_SETTINGS, Settings, evolve
from scoring.blending.recipes import Recipe
from scoring.measures.interface import Floats, Pair, Scores

FEWEST_PAIRS = 10
# A member that knows a smaller share of the pairs would be mostly filled in.
LEAST_COVERAGE = 0.5


class CannotBlend(InputError):
    """These pairs cannot support a blend. The message says why."""


@dataclass(frozen=True)
class Fit:
    """`predictions` are the result; `in_sample` has seen the ratings that it is compared with."""

    blend: Blend  # fitted on all the pairs
    predictions: Floats  # out of fold, averaged over the repeats; NaN if unrated or not covered
    pearson: float
    pearson_by_repeat: list[float]
    in_sample: float
    convergence: list[float]  # in-sample r of each generation's best individual
    pairs: int
    folds: int
    left_out: dict[str, str]  # members without a weight, each with the reason


def fit_blend(
    scores: Mapping[str, Scores | ArrayLike],
    ratings: ArrayLike,
    pairs: Sequence[Pair],
    recipe: Recipe,
    *,
    folds: int = 10,
    repeats: int = 5,
    seed: int = 0,
    settings: Settings = PAPER_SETTINGS,
) -> Fit:
    """Blend the recipe's members, whose columns are in `scores`. NaN marks a missing value."""
    if folds < 2 or repeats < 1:
        raise InputError("Cross-validation needs at least 2 folds and 1 repeat.")
    human = np.asarray(ratings, dtype=float)
    rated = np.isfinite(human)
    _require_pairs(int(rated.sum()), "have a rating")
    given = {name: scores[name] for name in recipe.members}
    matrix = score_matrix({n: s.values if isinstance(s, Scores) else s for n, s in given.items()})
    models = {name: s.note for name, s in given.items() if isinstance(s, Scores)}
    left_out = _unusable(matrix[rated], recipe)
    members = [name for name in recipe.members if name not in left_out]
    if not members or (not recipe.fills_gaps and np.isnan(matrix[rated]).all(axis=0).any()):
        reasons = "; ".join(f"{name} {reason}" for name, reason in left_out.items())
        raise CannotBlend(f"The blend's members cannot score these pairs: {reasons}.")
    matrix = matrix[:, [name in members for name in recipe.members]]

    known = ~np.isnan(matrix)
    used = rated & (known.any(axis=1) if recipe.fills_gaps else known.all(axis=1))
    groups = _number(pair_key(*pairs[row]) for row in np.flatnonzero(used).tolist())
    distinct = len(np.unique(groups))
    _require_pairs(distinct, "differ, have a rating and are known to the blend's members")
    matrix, human = matrix[used], human[used]
    if np.ptp(human) == 0:
        raise CannotBlend("Every pair has the same rating, so there is nothing to fit.")

    # Gaps are filled from the other members' scores, never from ratings.
    means, covariance = _moments(matrix)
    table = np.column_stack([fill_gaps(matrix, means, covariance), human])
    folds = min(folds, distinct)
    fold_of = assign_folds(groups, folds, repeats, seed)
    counts, centres, covariances = _training_moments(table, fold_of, folds)
    penalties = np.outer(1 / counts, [recipe.shrinkage_of(name) for name in members])
    weights, leaders = evolve_weights(covariances, penalties, settings, seed)
    scales, offsets = _calibrate(weights, centres, covariances)

    # One pair unlike any in its training fold, such as a word with itself, could otherwise be
    # predicted so far off the scale that it alone decides r.
    seen = [human, *(human[split != fold] for split in fold_of for fold in range(folds))]
    limits = np.array([(part.min(), part.max()) for part in seen])

    def predict(fits: NDArray[np.intp]) -> Floats:
        sums = np.einsum("ij,ij->i", table[:, :-1], weights[fits])
        values: Floats = (offsets[fits] + scales[fits] * sums).clip(*limits[fits].T)
        return values

    held_out = np.array([predict(1 + split + folds * n) for n, split in enumerate(fold_of)])
    predictions = np.full(len(used), np.nan)
    predictions[used] = held_out.mean(axis=0)
    convergence = _correlations(leaders, covariances[0])
    return Fit(
        blend=Blend(
            members=members,
            weights=weights[0].tolist(),
            scale=float(scales[0]),
            offset=float(offsets[0]),
            means=means.tolist(),
            covariance=covariance.tolist(),
            fills_gaps=recipe.fills_gaps,
            limits=limits[0].tolist(),
            models=[models.get(name, "") for name in members],
        ),
        predictions=predictions,
        pearson=float(np.corrcoef(predictions[used], human)[0, 1]),
        pearson_by_repeat=np.corrcoef(human, held_out)[0, 1:].tolist(),
        in_sample=convergence[-1],
        convergence=convergence,
        pairs=len(human),
        folds=folds,
        left_out=left_out,
    )


def evolve_weights(
    covariances: Floats, penalties: Floats, settings: Settings = PAPER_SETTINGS, seed: int = 0
) -> tuple[Floats, Floats]:
    """The weights that maximise Pearson's r in each problem, and the first one's leaders.

    A problem is the covariance matrix of the members and, last, the ratings: r needs no more, so a
    generation costs nothing per pair. A penalty, one for each problem or for each of its members,
    adds that much noise to a standardised member, which shrinks its weight as in ridge regression.
    """
    size = covariances.shape[1] - 1
    spread = np.sqrt(np.maximum(np.einsum("pii->pi", covariances), 0))
    inverse = np.divide(1, spread, out=np.zeros_like(spread), where=spread > 0)
    correlations = covariances * inverse[:, :, None] * inverse[:, None, :]
    # Crossover moves one gene at a time, which crawls where members are correlated. So the genes
    # are weights of decorrelated members: the same blends, with the same optimum.
    noise = penalties.reshape(len(covariances), 1, -1) * np.eye(size)
    values, axes = np.linalg.eigh(correlations[:, :-1, :-1] + noise)
    stretch = np.where(values > 1e-10, np.maximum(values, 1e-10) ** -0.5, 0)
    basis = (axes * stretch[:, None, :]) @ axes.transpose(0, 2, 1)
    target = np.einsum("pij,pj->ip", basis, correlations[:, :-1, -1]).copy()

    def fitness(genes: Floats) -> Floats:
        lengths = np.sqrt(np.einsum("nip,nip->np", genes, genes))
        scores: Floats = np.einsum("nip,ip->np", genes, target) / (lengths + 1e-300)
        return scores

    evolved = evolve(fitness, size, len(covariances), settings, seed)
    to_members = inverse[:, :-1, None] * basis
    weights = np.einsum("pij,pj->pi", to_members, evolved.best)
    largest = np.abs(weights).max(axis=1, keepdims=True)
    weights = weights / np.where(largest > 0, largest, 1) * settings.bound
    return weights, evolved.leaders @ to_members[0].T


def pair_key(text1: str, text2: str) -> Hashable:
    """The same for a pair, its reverse, and copies that differ in case or punctuation."""
    return frozenset(" ".join(words(text)) or text for text in (text1, text2))


def assign_folds(groups: NDArray[np.intp], folds: int, repeats: int, seed: int) -> NDArray[np.intp]:
    """Repeat × pair: each pair's fold. The pairs of one group share theirs."""
    random = np.random.default_rng(seed)
    return np.array([random.permutation(groups.max() + 1)[groups] % folds for _ in range(repeats)])


def _number(keys: Iterable[Hashable]) -> NDArray[np.intp]:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], dtype=np.intp)


def _require_pairs(count: int, quality: str) -> None:
    if count < FEWEST_PAIRS:
        raise CannotBlend(
            f"A blend needs at least {FEWEST_PAIRS} pairs that {quality}, and there are {count}."
        )


def _unusable(matrix: Floats, recipe: Recipe) -> dict[str, str]:
    reasons = {}
    for name, column in zip(recipe.members, matrix.T, strict=True):
        known = column[~np.isnan(column)]
        if not len(known) or (recipe.fills_gaps and len(known) < LEAST_COVERAGE * len(column)):
            reasons[name] = f"knows {len(known)} of the {len(column)} pairs"
        elif np.ptp(known) < 1e-9:
            reasons[name] = "gives every pair the same score"
    return reasons


def _moments(matrix: Floats) -> tuple[Floats, Floats]:
    """The members' means and covariances, refined by filling the gaps a few times."""
    gaps = np.isnan(matrix)
    filled = np.where(gaps, np.nanmean(matrix, axis=0), matrix)
    for _ in range(3 if gaps.any() else 0):
        filled = fill_gaps(matrix, filled.mean(axis=0), np.atleast_2d(np.cov(filled.T)))
    return filled.mean(axis=0), np.atleast_2d(np.cov(filled.T))


def _training_moments(
    table: Floats, fold_of: NDArray[np.intp], folds: int
) -> tuple[Floats, Floats, Floats]:
    """Counts, means and covariances of all the rows, then of the rows outside each fold."""
    centre = table.mean(axis=0)
    rows = np.column_stack([np.ones(len(table)), table - centre])
    whole = rows.T @ rows
    held = (rows[split == fold] for split in fold_of for fold in range(folds))
    sums = np.array([whole, *(whole - part.T @ part for part in held)])
    counts = sums[:, 0, 0]
    means = sums[:, 0, 1:] / counts[:, None]
    covariances = sums[:, 1:, 1:] / counts[:, None, None] - means[:, :, None] * means[:, None, :]
    # A column that varies only inside the fold is left with rounding error, not variance.
    varies = np.einsum("pii->pi", covariances) > 1e-10 * table.var(axis=0)
    return counts, means + centre, covariances * varies[:, :, None] * varies[:, None, :]


def _calibrate(weights: Floats, centres: Floats, covariances: Floats) -> tuple[Floats, Floats]:
    """Pearson's r leaves a blend's scale and offset free: take them from its training ratings."""
    variance = np.einsum("pi,pij,pj->p", weights, covariances[:, :-1, :-1], weights)
    shared = np.einsum("pi,pi->p", weights, covariances[:, :-1, -1])
    scales = np.divide(shared, variance, out=np.zeros_like(shared), where=variance > 0)
    return scales, centres[:, -1] - scales * np.einsum("pi,pi->p", weights, centres[:, :-1])


def _correlations(weights: Floats, covariance: Floats) -> list[float]:
    variance = np.einsum("gi,ij,gj->g", weights, covariance[:-1, :-1], weights) * covariance[-1, -1]
    values: list[float] = (
        (weights @ covariance[:-1, -1] / np.sqrt(np.maximum(variance, 1e-300))).clip(-1, 1).tolist()
    )
    return values
