"""Differential evolution, rand/1/bin (Storn & Price 1997), with the settings of Cai et al. 2015."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

import numpy as np
from numpy.typing import NDArray

from howalike.errors import InputError
from scoring.measures.interface import Floats

# Random numbers are drawn for this many generations at once.
STRIDE = 20


@dataclass(frozen=True)
class Settings:
    population_per_weight: int = 10
    mutation: float = 0.5
    crossover: float = 0.1
    generations: int = 1000
    bound: float = 10.0

    def __post_init__(self) -> None:
        if self.population_per_weight < 4:
            raise InputError("Differential evolution needs at least 4 individuals for each weight.")
        if not (0 < self.mutation <= 2 and 0 <= self.crossover <= 1):
            raise InputError("Mutation must be above 0 and at most 2, and crossover from 0 to 1.")
        if self.generations < 1 or self.bound <= 0:
            raise InputError("The number of generations and the weights' bound must be positive.")


PAPER_SETTINGS = Settings()


@dataclass(frozen=True)
class Evolved:
    best: Floats  # problem × weight
    leaders: Floats  # generation × weight: the first problem's best individual, from the start


def evolve(
    fitness: Callable[[Floats], Floats],
    weights: int,
    problems: int = 1,
    settings: Settings = PAPER_SETTINGS,
    seed: int = 0,
) -> Evolved:
    """Maximise several problems of the same size side by side.

    `fitness` maps individual × weight × problem to individual × problem. The problems share their
    random numbers and nothing else.
    """
    random = np.random.default_rng(seed)
    size, bound = settings.population_per_weight * weights, settings.bound
    population = random.uniform(-bound, bound, (size, weights, 1)).repeat(problems, axis=2)
    scores = fitness(population)
    leaders = [population[scores[:, 0].argmax(), :, 0].copy()]
    draws = _draws(random, size, weights, settings.crossover)
    for donors, crossed in islice(draws, settings.generations):
        # Few genes cross, so only those are mutated.
        base, plus, minus = population.reshape(-1, problems).take(donors, axis=0)
        mutants = base + settings.mutation * (plus - minus)
        trials = population.copy()
        trials.reshape(-1, problems)[crossed] = np.minimum(np.maximum(mutants, -bound), bound)
        trial_scores = fitness(trials)
        np.copyto(population, trials, where=(trial_scores >= scores)[:, None])
        scores = np.fmax(scores, trial_scores)
        leaders.append(population[scores[:, 0].argmax(), :, 0].copy())
    return Evolved(population[scores.argmax(axis=0), :, np.arange(problems)], np.array(leaders))


def _draws(
    random: np.random.Generator, size: int, weights: int, crossover: float
) -> Iterator[tuple[NDArray[np.intp], NDArray[np.intp]]]:
    """For each generation: the three donor genes of every gene that crosses, and that gene."""
    targets = np.arange(size)
    while True:
        partners = pick_partners(random, STRIDE, size)
        crosses = random.random((STRIDE, size, weights)) < crossover
        forced = random.integers(weights, size=(STRIDE, size))
        crosses[np.arange(STRIDE)[:, None], targets, forced] = True
        generation, individual, gene = crosses.nonzero()
        donors = partners[:, generation, individual] * weights + gene
        crossed = individual * weights + gene
        ends = np.searchsorted(generation, np.arange(STRIDE + 1)).tolist()
        for start, end in pairwise(ends):
            yield donors[:, start:end], crossed[start:end]


def pick_partners(random: np.random.Generator, generations: int, size: int) -> NDArray[np.intp]:
    """3 × generation × individual: three others, all different, for every individual."""
    first, second, third = (
        random.integers(1, size - taken, (generations, size)) for taken in range(3)
    )
    second += second >= first
    third += third >= np.minimum(first, second)
    third += third >= np.maximum(first, second)
    return (np.stack([first, second, third]) + np.arange(size)) % size
