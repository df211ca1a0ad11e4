"""Add up the rows that each unit wins."""

import numpy as np

from .core import Array
from .grids import Units
from .parallel import by_slices


def totals(data: Array, winners: Units, units: int) -> Array:
    """For each unit, the sum of the rows that it won and, in a last column, their number."""
    from scipy.sparse import csc_array

    def sums(part: slice) -> Array:
        rows = part.stop - part.start
        won = csc_array((np.ones(rows), winners[part], np.arange(rows + 1)), shape=(units, rows))
        return won @ data[part]

    total = sum(by_slices(sums, len(data), 10 * data.shape[1]))
    return np.column_stack([total, np.bincount(winners, minlength=units)])
