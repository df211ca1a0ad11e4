"""Time every public call, on a small job and on large ones, to find the slow corners.

    python -m benchmarks.wide

Small is Wine's size, 178 × 13 on 10 × 10. The next two are 100,000 and 1,000,000 rows of 20 columns
on 20 × 20, whose ratio shows how time grows with the rows. The last is 10,000 × 20 on 100 × 100.
The small job is run first to load the libraries, and then each call is timed once. A picture's
time includes drawing it.
"""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import sofm_teach as st

SIZES = [(178, 13, 10), (100_000, 20, 20), (1_000_000, 20, 20), (10_000, 20, 100)]


def drawn(plot: Callable[..., object], *arguments: object) -> Callable[[], None]:
    """A job that makes a picture and draws it."""

    def job() -> None:
        plot(*arguments)
        plt.gcf().canvas.draw()
        plt.close("all")

    return job


def jobs(rows: int, features: int, side: int, folder: Path) -> Iterator[tuple[str, Callable]]:
    """Each call, by name. Later ones use what earlier ones made."""
    random = np.random.default_rng(0)
    labels = random.integers(4, size=rows)
    values = random.normal(size=(rows, features)) + 2 * random.normal(size=(4, features))[labels]
    X = pd.DataFrame(values.round(4)).add_prefix("f")
    som, made, P = st.SOM(st.rect(side, side), scale="standard", seed=0), {}, st.plots

    yield "write_table (CSV)", lambda: st.write_table(X, folder / "table.csv")
    yield "read_table (CSV)", lambda: st.read_table(folder / "table.csv")
    yield "prepare", lambda: st.prepare(X)
    yield "train_batch", lambda: som.train_batch(X)
    yield "train", lambda: made.update(run=som.train(X))
    for name in ("winners", "topographic_error", "results", "outliers", "trustworthiness"):
        yield name, lambda name=name: getattr(som, name)(X)
    yield "u_matrix", som.u_matrix
    yield "clusters (k-means)", lambda: som.clusters(X, 4)
    yield "clusters (Ward)", lambda: som.clusters(X, 4, "ward")
    yield "cluster_scores", lambda: som.cluster_scores(X)
    yield "cluster_summary", lambda: som.cluster_summary(X, 4)
    yield "classify", lambda: som.classify(X, X, labels)
    yield "check_structure", lambda: st.check_structure(som, X, 4)
    yield "save, load", lambda: (som.save(folder / "map.som"), st.load(folder / "map.som"))
    estimator = st.SOMEstimator(side, side, method="batch", random_state=0)
    yield "SOMEstimator.fit_predict", lambda: estimator.fit_predict(X)
    for plot, *arguments in [
        (P.u_matrix, som),
        (P.hits, som, X),
        (P.pies, som, X, labels),
        (P.labels, som, X),
        (P.clusters, som, X, 4),
        (P.components, som),
        (P.profiles, som),
        (P.mesh, som, X, labels),
        (P.diagnosis, som, X, labels),
        (P.curves, made["run"]),
        (P.filmstrip, made["run"]),
    ]:
        yield f"plots.{plot.__name__}", drawn(plot, *arguments)
    middle = len(made["run"]) * 3 // 7
    yield "explore: open", lambda: made.update(explorer=st.explore(made["run"]))
    for name, step in (("jump", middle), ("next", middle + 1), ("back", middle - 1)):
        yield f"explore: {name}", lambda step=step: setattr(made["explorer"], "step", step)
    yield "browse: open", lambda: st.browse(som, X, labels).close()
    made["explorer"].close()


def main() -> None:
    """Print the table, in seconds."""
    os.environ["TQDM_DISABLE"] = "1"
    plt.switch_backend("agg")
    table: dict[str, list[float]] = {}
    with tempfile.TemporaryDirectory() as folder:
        for size in [SIZES[0], *SIZES]:
            for name, job in jobs(*size, Path(folder)):
                began = time.perf_counter()
                job()
                table.setdefault(name, []).append(time.perf_counter() - began)
    print("| Call | Small | 100,000 rows | 1,000,000 rows | 100 × 100 map |\n|---|--:|--:|--:|--:|")
    for name, (_, *seconds) in table.items():
        print(f"| {name} | {' | '.join(f'{s:.3f}' if s < 0.1 else f'{s:.2f}' for s in seconds)} |")


if __name__ == "__main__":
    main()
