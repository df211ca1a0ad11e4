"""Batch training. Each epoch finds every row's winner c(i), and then sets every unit at once:

    w_j = Σ_i h(c(i), j) · x_i  /  Σ_i h(c(i), j)

Rows with the same winner have the same h, so they are added up first. There is no rate.
"""

from typing import Any

import numpy as np

from . import checks, plan
from .core import Array, Weights
from .grids import Grid, Units
from .history import Run, Step
from .limits import MAX_BATCH_EPOCHS, at_most
from .neighborhoods import gaussian, mexican_hat
from .quality import squared_errors
from .rules import cooperation
from .scaling import Scaling
from .search import Search
from .settings import Settings
from .totals import totals

DEFAULT_EPOCHS = 20
NO_INFLUENCE = 1e-300  # below this a total has lost its digits

NEGATIVE = (
    "Batch training takes a weighted mean, so it cannot use a neighbourhood with negative values, "
    "such as the Mexican hat. Use train(), or another neighbourhood."
)


class BatchRun(Run):
    """A run that learns from every row at each step, so a step is an epoch."""

    rates = None
    steps_per_epoch = 1

    def __init__(
        self, settings: Settings, scaling: Scaling, data: Array, row_names: Any, epochs: int
    ) -> None:
        super().__init__(settings, scaling, data, row_names)
        epochs = checks.whole_number(epochs, "epochs")
        at_most(epochs, MAX_BATCH_EPOCHS, "epochs", "Batch training seldom needs more than 50.")
        if settings.update is not None:
            raise ValueError(
                "Batch training has no update for single samples, so it cannot use your update "
                "function. Use train(), or leave update= out."
            )
        if settings.neighborhood is mexican_hat:
            raise ValueError(NEGATIVE)
        self.radii = plan.values(settings.radius_schedule, "radius", epochs, epochs, 1)
        self.radii.flags.writeable = False
        self._search = Search(data, settings.distance, self._tape.ask, reuse=True)
        self._train("epoch")
        self._search = Search(data, settings.distance, self._tape.ask)  # let its copy of data go

    def again(self, settings: Settings) -> "BatchRun":
        return BatchRun(settings, self.scaling, self.data, self.row_names, len(self))

    def code(self) -> str:
        return f"som = {self.settings.code()}\nrun = som.train_batch(X, epochs={len(self)})"

    def _advance(self, weights: Weights, start: int, stop: int) -> None:
        for epoch in range(start, stop):
            self._epoch(weights, float(self.radii[epoch]))

    def _step(self, index: int, weights: Weights) -> Step:
        before, radius = weights.copy(), float(self.radii[index])
        winners, total = self._epoch(weights, radius)
        distances = squared_errors(before, self.data, winners)
        return Step(
            index, index, None, self.data, distances, winners, None, radius, total, before, weights
        )

    def _epoch(self, weights: Weights, radius: float) -> tuple[Units, Array]:
        winners = self._search.best(weights)[:, 0]
        spread = self._spread(totals(self.data, winners, len(weights)), radius)
        sums, total = spread[:, :-1], spread[:, -1:]
        np.divide(sums, total, out=weights, where=total > NO_INFLUENCE)  # the others stay put
        return winners, total[:, 0].copy()

    def _spread(self, won: Array, radius: float) -> Array:
        """Σ_c h(c, j) · won_c, for every unit j."""
        grid = self.settings.grid
        if self.settings.neighborhood is gaussian and max(grid.rows, grid.cols) <= 1_000:
            return _spread_by_axis(grid, won, radius)
        cooperate = cooperation(self.settings, self._tape.ask)
        spread, hit = np.zeros_like(won), np.flatnonzero(won[:, -1])
        for some in np.array_split(hit, -(-len(hit) * grid.units // 2**20)):
            influence = np.array([cooperate(winner, radius) for winner in some.tolist()])
            if influence.min() < 0:
                raise ValueError(NEGATIVE)
            spread += influence.T @ won[some]
        return spread


def _spread_by_axis(grid: Grid, won: Array, radius: float) -> Array:
    """A Gaussian of the distance is a Gaussian across times a Gaussian down: two small products."""
    x, y = grid.positions.T
    down = y[:: grid.cols]
    h_down = gaussian(grid.gap(down[:, None] - down, grid.rows * grid.row_height), radius)
    sheet = won.reshape(grid.rows, grid.cols, -1)
    spread = np.empty_like(sheet)
    kinds = min(2, grid.rows) if grid.hexagonal else 1  # shifted rows differ from the others
    across = x.reshape(grid.rows, grid.cols)[:kinds]
    smoothed = np.empty_like(sheet)
    for to in range(kinds):
        for source in range(kinds):
            h_across = gaussian(grid.gap(across[to, :, None] - across[source], grid.cols), radius)
            np.matmul(h_across, sheet[source::kinds], out=smoothed[source::kinds])
        result = h_down[to::kinds] @ smoothed.reshape(grid.rows, -1)
        spread[to::kinds] = result.reshape(-1, *sheet.shape[1:])
    return spread.reshape(won.shape)
