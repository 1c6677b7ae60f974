"""Pilot a design with simulated raters, in a copy of the study that is marked simulated."""

import math
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any

import numpy as np
from django.contrib.auth.models import User

from annotation.launch import sitting_size
from annotation.log import log
from annotation.models import Group, Role, State, Study, Task
from annotation.simulated import take_part
from annotation.sittings import Sitting
from annotation.studies import close_study, duplicate_study, open_study
from generator.datasets import NewItem, create_dataset
from generator.models import Dataset
from howalike.errors import InputError
from howalike.jobs.models import Job
from howalike.jobs.queue import enqueue
from howalike.progress import Progress, silent
from howalike.tables.cells import counted
from scoring.adaptive import refit_study
from scoring.evaluations import MAX_SEED, start_evaluation
from scoring.models import Evaluation
from scoring.statistics.analysis import analyse
from scoring.statistics.simulation import Population, Rater
from scoring.study_facts import SIMULATION_ACTION
from scoring.study_ratings import load_ratings

MAX_RATINGS = 200_000
# Excluded raters' places are collected again, for ever if everyone is careless.
MOST_RECRUITED = 4
LEVEL_VALUES = {"high": 8.0, "medium": 5.0, "low": 1.5}
CHECK_DIFFICULTY, ATTENTION_SLIPS = 0.6, 0.02
CAREFUL_SECONDS, CARELESS_SECONDS = 7.0, 1.6


@dataclass(frozen=True)
class Pilot:
    careless: float = 0.15  # the share of raters who ignore the items
    noise: float = Population.noise
    crowd_shift: float = 0.0  # how many points higher the crowd rates
    seed: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.careless <= 1:
            raise InputError("The share of careless raters must lie between 0 and 1.")
        if not 0 < self.noise <= 10:
            raise InputError("The raters' noise must be above 0 and at most 10.")
        if not abs(self.crowd_shift) <= 10:
            raise InputError("The crowd's shift must lie between -10 and 10.")
        if not 0 <= self.seed <= MAX_SEED:
            raise InputError(f"The seed must lie between 0 and {MAX_SEED:,}.")

    @property
    def population(self) -> Population:
        return Population(careless=self.careless, constant=0.25, noise=self.noise)

    def rater(self, number: int, group: str) -> Rater:
        shift = self.crowd_shift if group == Group.CROWD else 0
        return self.population.rater(np.random.default_rng([self.seed, number + 1]), shift)


def simulate_study(study: Study, owner: User, pilot: Pilot, progress: Progress = silent) -> Study:
    """A closed copy, filled with simulated ratings. Call it outside a transaction."""
    twin = _copy(study, owner)
    _fill(twin, pilot, progress)
    return twin


def simulate_example(study: Study, owner: User, progress: Progress = silent) -> Evaluation:
    """The demo's simulated copy of `study`, made once, with its full report queued."""
    twin = study.dataset.studies.filter(simulated=True).order_by("pk").first()
    twin = twin or _copy(study, owner)
    _fill(twin, Pilot(careless=0.2), progress)
    return twin.evaluations.last() or start_evaluation(twin, owner, options={"neural": False})


def start_simulation(study: Study, owner: User, pilot: Pilot) -> Job:
    twin = _copy(study, owner)
    return enqueue(run_simulation, f"Simulate {study}", owner, study=twin.pk, pilot=asdict(pilot))


def run_simulation(progress: Progress, *, study: int, pilot: dict[str, Any]) -> dict[str, Any]:
    if not (twin := Study.objects.filter(pk=study).first()):
        raise InputError("The simulated study has been deleted.")
    _fill(twin, Pilot(**pilot), progress)
    evaluation = twin.evaluations.first() or start_evaluation(twin, twin.owner, measures=())
    return {"study": twin.pk, "url": f"/admin/jobs/{evaluation.job_id}/?onward"}


def _groups(study: Study) -> list[str]:
    return sorted(set(study.links.filter(enabled=True).values_list("group", flat=True)))


def _places(study: Study) -> int:
    pools = max(1, len(_groups(study))) if study.per_group else 1
    return study.dataset.item_count * study.ratings_per_item * pools


def _copy(study: Study, owner: User) -> Study:
    if study.task != Task.RATING:
        raise InputError("Only a study that collects ratings can be simulated.")
    if _places(study) > MAX_RATINGS:
        raise InputError(
            f"This design takes up to {_places(study):,} ratings, and a simulation at most "
            f"{MAX_RATINGS:,}. Pilot it on a sample of the items."
        )
    # Opening a study freezes its dataset, and a pilot must leave a draft's items editable.
    dataset = study.dataset if study.dataset.frozen else _copy_dataset(study.dataset, owner)
    name = f"{study.name[:188]} (simulated)"
    return duplicate_study(study, owner, name, simulated=True, dataset=dataset)


def _copy_dataset(dataset: Dataset, owner: User) -> Dataset:
    return create_dataset(
        owner,
        f"{dataset.name[:175]} (copy for a simulation)",
        (NewItem(**item) for item in dataset.kept_items.values(*NewItem.__dataclass_fields__)),
        kind=dataset.kind,
        provenance=dataset.provenance,
        credit=dataset.credit,
        licence=dataset.licence,
        lexicon=dataset.lexicon,
    )


class _World:
    """Each item's underlying value: its published mean, or else one invented from its level."""

    def __init__(self, study: Study, pilot: Pilot) -> None:
        self.study, self.rng = study, np.random.default_rng(pilot.seed)
        rows = list(study.dataset.kept_items.values_list("pk", "key", "mean", "level"))
        self.keys = [key for _, key, _, _ in rows]
        self.place = {pk: place for place, (pk, *_) in enumerate(rows)}
        self.values = np.array([self._value(mean, level) for *_, mean, level in rows]).clip(0, 10)
        self.difficulty = pilot.population.difficulty(len(rows), self.rng)

    def _value(self, mean: float | None, level: str) -> float:
        if mean is not None:
            return mean
        if level in LEVEL_VALUES:
            return self.rng.normal(LEVEL_VALUES[level], 1.3)
        return self.rng.uniform(0.5, 9.5)

    def answer(self, rater: Rater, sitting: Sitting) -> tuple[float, float]:
        careful = rater.kind == "careful"
        seconds = (CAREFUL_SECONDS if careful else CARELESS_SECONDS) * self.rng.lognormal(0, 0.4)
        if check := sitting.check_item:
            if careful and check.role == Role.ATTENTION and self.rng.random() > ATTENTION_SLIPS:
                return check.low, seconds
            # A range that reaches an end of the scale is for an answer near that end.
            share = 0.1 if check.low == 0 else 0.9 if check.high == 10 else 0.5
            value, difficulty = check.low + share * (check.high - check.low), CHECK_DIFFICULTY
        else:
            place = self.place[sitting.item_id or 0]
            value, difficulty = self.values[place], self.difficulty[place]
        answers = rater.rate(
            np.array([value]), np.array([difficulty]), self.rng, self.study.decimals
        )
        return float(answers[0]), seconds


def _fill(study: Study, pilot: Pilot, progress: Progress) -> None:
    """A second run goes on where the first stopped."""
    if study.state == State.CLOSED:
        return
    open_study(study)
    world, size = _World(study, pilot), sitting_size(study)
    needed, groups = math.ceil(_places(study) / size), _groups(study) or [Group.DIRECT]
    number = study.participants.count()
    while groups and number < MOST_RECRUITED * needed + 10:
        progress(0.95 * min(1, number / needed), f"Simulating rater {number + 1:,}")
        group = groups[number % len(groups)]
        if not take_part(study, group, partial(world.answer, pilot.rater(number, group))):
            groups.remove(group)
            continue
        number += 1
        # About twice for each rating that an item gains.
        if study.adaptive and number % math.ceil(study.dataset.item_count / size / 2) == 0:
            refit_study(study)
    unfilled = " It stopped before it was full." if groups else ""
    log(study, study.owner, SIMULATION_ACTION, _outcome(study, pilot, world) + unfilled)
    close_study(study)


def _outcome(study: Study, pilot: Pilot, world: _World) -> str:
    people = list(study.participants.order_by("pk").values_list("group", "excluded"))
    careful = np.array(
        [pilot.rater(n, group).kind == "careful" for n, (group, _) in enumerate(people)], bool
    )
    out = np.array([excluded for _, excluded in people], bool)
    text = (
        f"The simulation (seed {pilot.seed}) took {counted(len(people), 'rater')}. The rules "
        f"excluded {out[~careful].sum():,} of {(~careful).sum():,} careless ones and "
        f"{out[careful].sum():,} of {careful.sum():,} careful ones."
    )
    items = analyse(load_ratings(study)).item_columns(world.keys)
    if not (rated := items["n"] > 0).any():
        return text
    crowd = np.mean([group == Group.CROWD for group, excluded in people if not excluded])
    values = world.values + pilot.crowd_shift * crowd
    truth = pilot.population.true_means(values, world.difficulty)[rated]
    mean, estimate = (
        np.mean((items[key][rated] - truth) ** 2) ** 0.5 for key in ("mean", "estimate")
    )
    return (
        f"{text} The plain means missed the items’ true values by {mean:.2f} points, and the "
        f"estimates by {estimate:.2f} (root mean square)."
    )
