"""Kohonen's learning rule. This file is the whole idea; the rest of the package serves it.

A map is a set of units. Unit j has a place r_j on a grid, which never changes, and a weight
vector w_j in the space of the data, which learns. One step of learning takes a sample x:

    competition   the unit whose weights lie closest to x wins
    cooperation   the winner shares the lesson with its neighbours on the grid
    adaptation    each unit moves towards x, by as much as its share

Training is that step, many times over, while the rate α and the radius σ fall.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Weights = Array  # (units, features): row j is w_j
Sample = Array  # (features,)
PerUnit = Array  # (units,): one number for each unit


def compete(weights: Weights, x: Sample) -> tuple[Weights, PerUnit]:
    """How far the sample lies from each unit.

    The differences are returned too, because adaptation needs the very same ones.
    """
    # x − w_j
    differences = x - weights
    # d_j = ‖x − w_j‖²: multiply each difference by itself, and add up over the features f
    distances = np.einsum("jf,jf->j", differences, differences)
    return differences, distances


def best_matching_unit(distances: PerUnit) -> int:
    """The winner. If several units tie, it is the first of them."""
    # c = argmin_j d_j
    return int(distances.argmin())


def cooperate(
    neighborhood: Callable[[PerUnit, float], PerUnit],
    grid_distances: Callable[[int], PerUnit],
    winner: int,
    radius: float,
) -> PerUnit:
    """Each unit's share of the lesson. It depends on places on the grid, never on weights."""
    # h_j = h(‖r_c − r_j‖, σ)
    return neighborhood(grid_distances(winner), radius)


def adapt(weights: Weights, differences: Weights, rate: float, influence: PerUnit) -> None:
    """Move each unit part of the way to the sample, in place."""
    # α · h_j · (x − w_j)
    differences *= (rate * influence)[:, np.newaxis]
    # w_j ← w_j + α · h_j · (x − w_j)
    weights += differences


class Rule(NamedTuple):
    """The three parts of a step: the functions above, or your own in their place."""

    compete: Callable[[Weights, Sample], tuple[Weights, PerUnit]]
    cooperate: Callable[[int, float], PerUnit]  # with its neighbourhood and grid filled in
    adapt: Callable[[Weights, Weights, float, PerUnit], None]


def step(
    rule: Rule, weights: Weights, x: Sample, rate: float, radius: float
) -> tuple[PerUnit, int, PerUnit]:
    """Learn from one sample. The weights change in place, and the working is returned."""
    differences, distances = rule.compete(weights, x)
    winner = best_matching_unit(distances)
    influence = rule.cooperate(winner, radius)
    rule.adapt(weights, differences, rate, influence)
    return distances, winner, influence


def train(
    rule: Rule,
    weights: Weights,
    samples: Iterable[Sample],
    rates: Iterable[float],
    radii: Iterable[float],
) -> None:
    """Learn from each sample in turn, at that step's rate and radius."""
    for x, rate, radius in zip(samples, rates, radii, strict=True):
        step(rule, weights, x, rate, radius)
