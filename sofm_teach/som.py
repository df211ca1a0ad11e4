"""The map that a student holds. It checks its input, and wires the other modules together."""

import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import checks, clusters, labeling, quality
from .batch import DEFAULT_EPOCHS, BatchRun
from .core import Array, PerUnit, Weights
from .distances import Distance
from .grids import Grid, Units
from .history import Run
from .neighborhoods import Neighborhood, gaussian
from .online import OnlineRun
from .plan import Options
from .scaling import Scaling, by_name
from .schedules import Schedule
from .search import Search
from .settings import DEFAULT_RATE, Settings, Update

if TYPE_CHECKING:
    import pandas as pd


class SOM:
    """A self-organizing map.

    grid          `rect`, `hexagonal`, `line` or `ring`
    neighborhood  `gaussian`, `bubble`, `triangle`, `mexican_hat`, or any f(distance, radius)
    rate, radius  a number, a schedule such as `exponential(start, end)`, or any f(t).
                  Unless given, the radius falls from half the grid's length to 0.5 or less
    init          "samples", "uniform", "pca", or a (units, features) array in the scaled space
    scale         None, "standard" or "minmax"
    distance      `manhattan`, `cosine`, or any f(weights, x). Unless given, squared Euclidean
    update        any f(weights, x, rate, influence) that returns the new weights
    seed          a whole number; the same seed gives the same map

    Every X is in your own units. `weights` and the errors are in the scaled space.
    """

    __slots__ = ("_init_columns", "_learned", "_settings")

    def __init__(
        self,
        grid: Grid,
        *,
        neighborhood: Neighborhood = gaussian,
        rate: Schedule = DEFAULT_RATE,
        radius: Schedule | None = None,
        init: Any = "samples",
        scale: str | None = None,
        distance: Distance | None = None,
        update: Update | None = None,
        seed: int | None = None,
    ) -> None:
        self._settings = given = Settings(
            grid, neighborhood, rate, radius, init, scale, distance, update, seed
        )
        self._init_columns = list(init.columns) if hasattr(init, "columns") else None
        self._learned: tuple[Weights, Scaling | None] | None = None
        if not isinstance(given.init, str):
            plain = Scaling.identity(given.init.shape[1], self._init_columns)
            self._learned = (given.init, plain if scale is None else None)

    @classmethod
    def from_parts(cls, settings: Settings, weights: Weights, scaling: Scaling) -> "SOM":
        """A trained map, put together from what it learned."""
        som = cls(**vars(settings))
        som._learned = (weights, scaling)
        return som

    def with_settings(self, **changes: Any) -> "SOM":
        """A new, untrained map with these settings changed, as in `som.with_settings(seed=1)`."""
        if self._init_columns and "init" not in changes:
            import pandas as pd

            changes["init"] = pd.DataFrame(self._settings.init, columns=self._init_columns)
        return SOM(**vars(self._settings) | changes)

    def __repr__(self) -> str:
        state = "untrained" if self._learned is None else f"{self._weights.shape[1]} feature(s)"
        return f"{self._settings.code()}  # {self.grid.units:,} units, {state}"

    # Training

    def train(
        self,
        X: Any,
        *,
        epochs: int | None = None,
        steps: int | None = None,
        order: str = "shuffle",
        until_rate_below: float | None = None,
        until_change_below: float | None = None,
    ) -> OnlineRun:
        """Start afresh, learn from one row at a time, and return the run.

        epochs, steps       the length: give one, or neither for a length that suits the map
        order               "shuffle" (each epoch), "cyclic" (as in the table) or "random" (draws)
        until_rate_below    stop before the first step whose rate is below this
        until_change_below  stop once no weight changes by this much over an epoch
        """
        options = Options(epochs, steps, order, until_rate_below, until_change_below)
        return self._learn(OnlineRun, X, options)

    def train_batch(self, X: Any, *, epochs: int = DEFAULT_EPOCHS) -> BatchRun:
        """Start afresh, learn from all rows at once, and return the run. The rate plays no part."""
        return self._learn(BatchRun, X, epochs)

    def _learn(self, kind: Callable[..., Run], X: Any, options: Any) -> Any:
        try:
            table = checks.table(by_name(X, self._init_columns))
            scaling = Scaling.fit(table, self._settings.scale)
            data, row_names = scaling.apply(table.values, table.is_copy), table.row_names
            del table  # it may hold a large copy of X
            run = kind(self._settings, scaling, data, row_names, options)
            learned = (run.weights_after(len(run)), scaling)
        except KeyboardInterrupt:
            raise KeyboardInterrupt("Training stopped. The map is as it was before.") from None
        self._learned = learned
        return run

    # What the map is

    @property
    def settings(self) -> Settings:
        """The arguments that the map was made with."""
        return self._settings

    @property
    def grid(self) -> Grid:
        """Where the units sit."""
        return self._settings.grid

    @property
    def _weights(self) -> Weights:
        if self._learned is None:
            raise ValueError("This map is not trained yet. Call som.train(X) first.")
        return self._learned[0]

    @property
    def weights(self) -> Weights:
        """A copy of the weights, in the scaled space: (units, features)."""
        return self._weights.copy()

    @property
    def scaling(self) -> Scaling:
        """The column names and scaling of the table that the map learned from."""
        if self._learned is None or self._learned[1] is None:
            raise ValueError(
                "This map is not trained yet, so it knows nothing of your columns or their scale. "
                "Call som.train(X) first."
            )
        return self._learned[1]

    @property
    def prototypes(self) -> "pd.DataFrame":
        """The weights in your own units and column names, one row a unit."""
        import pandas as pd

        values = self.scaling.undo(self._weights)
        return pd.DataFrame(values, columns=self.scaling.names).rename_axis("unit")

    def u_matrix(self) -> PerUnit:
        """Each unit's mean distance to its neighbours. High values are borders between groups."""
        return quality.u_matrix(self.grid, self._weights)

    # Where rows fall

    def _match(self, X: Any) -> tuple[Array, Units]:
        data = self.scaling.rows(X)
        return data, Search(data, self._settings.distance).best(self._weights)[:, 0]

    def winners(self, X: Any) -> Units:
        """Each row's best matching unit."""
        return self._match(X)[1]

    def hits(self, X: Any) -> Units:
        """How many rows each unit wins."""
        return np.bincount(self.winners(X), minlength=self.grid.units)

    def errors(self, X: Any) -> Array:
        """Each row's Euclidean distance to its winner."""
        return quality.errors(self._weights, *self._match(X))

    def results(self, X: Any, k: int | None = None, method: str = "kmeans") -> "pd.DataFrame":
        """Each row's unit, grid place, error and, given `k`, cluster, under X's own index."""
        import pandas as pd

        data, winners = self._match(X)
        row, col = self.grid.place(winners)
        frame = pd.DataFrame(
            {"unit": winners, "grid_row": row, "grid_col": col},
            index=X.index if isinstance(X, pd.DataFrame) else None,
        )
        frame["error"] = quality.errors(self._weights, data, winners)
        if k is not None:
            frame["cluster"] = self._group(data, winners, k, method)[winners]
        return frame

    def outliers(self, X: Any) -> "pd.DataFrame":
        """The `results` of rows far from their winners, worst first.

        Far means an error above the upper quartile by more than twice the interquartile range.
        """
        results = self.results(X)
        low, high = results["error"].quantile([0.25, 0.75])
        far = results[results["error"] > high + 2 * (high - low)]
        return far.sort_values("error", ascending=False)

    # How good the map is

    def quantization_error(self, X: Any) -> float:
        """The mean distance from a row to its winner."""
        return float(self.errors(X).mean())

    def topographic_error(self, X: Any) -> float:
        """The share of rows whose two best units are not neighbours."""
        search = Search(self.scaling.rows(X), self._settings.distance)
        return quality.topographic_error(self.grid, search.best(self._weights, 2))

    def trustworthiness(self, X: Any, neighbors: int = 5) -> float:
        """Whether rows near on the grid are near in the data. It samples 2,000 rows at most."""
        data = self.scaling.rows(X)
        data = data[quality.spread_out(len(data), 2_000)]
        winners = Search(data, self._settings.distance).best(self._weights)[:, 0]
        count = checks.whole_number(neighbors, "neighbors")
        return quality.trustworthiness(self.grid, data, winners, count)

    # Clusters and classes

    def _group(self, data: Array, winners: Units, k: int, method: str) -> Units:
        return clusters.unit_clusters(self._weights, data, winners, k, method)

    def unit_clusters(self, X: Any, k: int, method: str = "kmeans") -> Units:
        """Each unit's cluster, by "kmeans" or "ward" on the prototypes that X's rows fall on."""
        return self._group(*self._match(X), k, method)

    def clusters(self, X: Any, k: int, method: str = "kmeans") -> Units:
        """Each row's cluster: that of its winner."""
        data, winners = self._match(X)
        return self._group(data, winners, k, method)[winners]

    def cluster_scores(self, X: Any, most: int = 8, method: str = "kmeans") -> "pd.DataFrame":
        """Help in choosing k. Look for the highest silhouette, and for no tiny cluster."""
        return clusters.scores(self._weights, *self._match(X), most, method)

    def cluster_summary(self, X: Any, k: int, method: str = "kmeans") -> "pd.DataFrame":
        """The three columns that most set each cluster apart, in your own units."""
        data, winners = self._match(X)
        groups = self._group(data, winners, k, method)[winners]
        return clusters.summary(data, groups, self.scaling)

    def unit_labels(self, X: Any, labels: Any) -> NDArray[Any]:
        """Each unit's majority label. An empty unit takes that of the nearest labelled one."""
        winners = self.winners(X)
        return labeling.unit_labels(
            self._weights, winners, checks.labels_for(labels, X, len(winners))
        )

    def classify(self, new: Any, X: Any, labels: Any) -> NDArray[Any]:
        """Give each `new` row its winner's label, where `X` and `labels` are the known rows."""
        return self.unit_labels(X, labels)[self.winners(new)]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the trained map to a file that `st.load` opens."""
        from .map_file import write

        write(path, self._settings, self._weights, self.scaling)
