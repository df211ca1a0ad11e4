"""Share a job among the cores, a slice of rows at a time."""

import os
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, TypeVar

T = TypeVar("T")

SLICE_WORK = 2e8  # roughly, multiplications; small enough to interrupt, large enough to pay


@cache
def _blas() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


def by_slices(job: Callable[[slice], T], rows: int, work_per_row: float) -> Iterator[T]:
    """The results of `job` on each slice of the rows, in order.

    The slices do not depend on the number of cores, so neither do the results. There are as many
    threads as BLAS may use (a hub's OMP_NUM_THREADS is obeyed), and BLAS itself is held to one.
    """
    if rows * work_per_row < SLICE_WORK / 10:
        yield job(slice(0, rows))
        return
    from concurrent.futures import ThreadPoolExecutor

    count = 2 * -(-rows * work_per_row // (2 * SLICE_WORK))
    size = int(-(-rows // count))
    threads = max((lib["num_threads"] for lib in _blas().info()), default=os.cpu_count() or 1)
    with _blas().limit(limits=1):
        pool = ThreadPoolExecutor(min(threads, 8))
        try:
            yield from pool.map(job, (slice(i, min(i + size, rows)) for i in range(0, rows, size)))
        finally:
            pool.shutdown(cancel_futures=True)
