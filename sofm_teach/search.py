"""Find the best units for many rows at once, with exactly the answers of the plain formula.

As ‖x − w‖² = ‖x‖² − 2 x·w + ‖w‖², one matrix product ranks every unit for every row. That
shortcut loses digits. So each answer is checked against a bound on its rounding error, and a row
that is too close to call is tried again in double precision, and then by the plain formula.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import own
from .core import Array, Weights
from .distances import Distance
from .grids import Units
from .parallel import by_slices
from .progress import progress
from .rules import Ask, competition

CHUNK_CELLS = 2**17  # scores at a time: they stay in the processor's cache


class Search:
    """A table's rows, ready to be matched against any weights."""

    def __init__(
        self, data: Array, distance: Distance | None, ask: Ask = own.ask, reuse: bool = False
    ) -> None:
        self._data, self._distance, self._compete = data, distance, competition(distance, ask)
        # The product is most precise near the origin, and single precision has a narrow range.
        sample = data[:: max(1, len(data) // 64)]
        self._center = np.sort(sample, axis=0)[len(sample) // 2]
        self._unit = float(np.abs(sample - self._center).max()) or 1.0
        self._kept: dict[int, tuple[Any, Array]] | None = {} if reuse else None

    def best(self, weights: Weights, count: int = 1) -> Units:
        """Each row's `count` best units, the winner first: (rows, count)."""
        rows = len(self._data)
        plain = np.asfortranarray(weights)
        if self._distance is not None:
            return self._plainly(plain, self._data, count)
        found = np.empty((rows, count), dtype=np.intp)
        with np.errstate(all="ignore"):
            rank = _ranker((weights - self._center) / self._unit, count)

        def job(part: slice) -> int:
            with np.errstate(all="ignore"):  # what overflows is unsure, and so is tried again
                best, unsure = rank(*self._single(part))
                if len(unsure):
                    doubtful = self._data[part][unsure]
                    best[unsure], still = rank(*self._shifted(doubtful, np.float64))
                    if len(still):
                        distinct, back = np.unique(doubtful[still], axis=0, return_inverse=True)
                        best[unsure[still]] = self._plainly(plain, distinct, count)[back.ravel()]
            found[part] = best
            return part.stop

        with progress("Finding winners", rows, "row") as reached:
            for done in by_slices(job, rows, len(weights) * (weights.shape[1] / 4 + 10)):
                reached(done)
        return found

    def _single(self, part: slice) -> tuple[Any, Array]:
        if self._kept is None:
            return self._shifted(self._data[part], np.float32)
        if part.start not in self._kept:
            self._kept[part.start] = self._shifted(self._data[part], np.float32)
        return self._kept[part.start]

    def _shifted(self, rows: Array, precision: type) -> tuple[Any, Array]:
        """Centred rows with a 1 appended, which takes ‖w‖² into the product; and their lengths."""
        shifted: Any = np.ones((len(rows), rows.shape[1] + 1), dtype=precision)
        centered = rows - self._center
        centered *= 1 / self._unit
        shifted[:, :-1] = centered
        return shifted, np.sqrt(np.einsum("if,if->i", centered, centered))

    def _plainly(self, weights: Weights, rows: Array, count: int) -> Units:
        found = np.empty((len(rows), count), dtype=np.intp)
        with progress("Finding winners", len(rows), "row") as reached:
            for i, x in enumerate(rows):
                distances = self._compete(weights, x)[1]
                for place in range(count):
                    found[i, place] = unit = distances.argmin()
                    distances[unit] = np.inf
                reached(i)
        return found


def _ranker(weights: Weights, count: int) -> Callable[[Any, Array], tuple[Units, Units]]:
    """A function from shifted rows to their best units, and the rows of which it is unsure."""
    units, features = weights.shape
    squares = np.einsum("jf,jf->j", weights, weights)
    lengths = np.sqrt(squares)
    double = np.vstack([-weights.T, squares / 2])  # score = ‖w‖²/2 − x·w
    folded = {np.dtype(np.float64): double, np.dtype(np.float32): double.astype(np.float32)}
    chunk = max(CHUNK_CELLS // units, min(2 * features, 16 * CHUNK_CELLS // units), 1)

    def rank(rows: Any, row_lengths: Array) -> tuple[Units, Units]:
        best = np.empty((count + 1, len(rows)), dtype=np.intp)
        score = np.empty(best.shape, dtype=rows.dtype)
        buffer = np.empty((min(chunk, len(rows)), units), dtype=rows.dtype)
        flat, starts = buffer.ravel(), np.arange(len(buffer)) * units
        for first in range(0, len(rows), chunk):
            some = rows[first : first + chunk]
            scores = np.matmul(some, folded[rows.dtype], out=buffer[: len(some)])
            for place in range(count + 1):
                cells = scores.argmin(axis=1, out=best[place, first : first + chunk])
                cells = cells + starts[: len(some)]
                score[place, first : first + chunk] = flat[cells]
                if place < count:
                    flat[cells] = np.inf
        # A unit longer than `reach` is further from the row than those found, whatever its score.
        reach = np.minimum(2 * row_lengths + lengths[best[:count]].max(axis=0), lengths.max())
        error = np.finfo(rows.dtype).eps * reach * (row_lengths + reach / 2)
        error += np.finfo(float).eps * (row_lengths + reach) ** 2  # the plain formula's own
        margin = (features + 6) * error + 1e4 * np.finfo(rows.dtype).tiny
        sure: NDArray[np.bool_] = np.all(score[1:] - score[:-1] > margin, axis=0)
        return best[:count].T, np.flatnonzero(~sure)

    return rank
