"""Share a job among the cores, a slice of rows at a time."""

import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from functools import cache, lru_cache
from typing import Any, TypeVar

T = TypeVar("T")

SLICE_WORK = 2e8  # roughly, multiplications; small enough to interrupt, large enough to pay
LEAST_WORK = 8e6  # below this, waking a thread costs more than it saves


@cache
def _blas() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


@lru_cache(maxsize=1)
def _pool(threads: int, process: int) -> Any:
    """Threads that wait between jobs. A forked process inherits none, so it gets its own."""
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(threads)


def one_blas_thread() -> AbstractContextManager[Any]:
    """Keep BLAS's own threads asleep. Once woken they spin, and take the cores from ours."""
    return _blas().limit(limits=1)


def by_slices(job: Callable[[slice], T], rows: int, work_per_row: float) -> Iterator[T]:
    """The results of `job` on each slice of the rows, in order.

    The slices do not depend on the number of cores, so neither do the results. There are as many
    threads as BLAS may use (a hub's OMP_NUM_THREADS is obeyed), and BLAS itself is held to one.
    """
    if rows * work_per_row < LEAST_WORK:
        yield job(slice(0, rows))
        return
    count = 2 * -(-rows * work_per_row // (2 * SLICE_WORK))
    size = int(-(-rows // count))
    slices = (slice(i, min(i + size, rows)) for i in range(0, rows, size))
    threads = max((lib["num_threads"] for lib in _blas().info()), default=os.cpu_count() or 1)
    with one_blas_thread():
        yield from (_pool(min(threads, 8), os.getpid()).map if threads > 1 else map)(job, slices)
