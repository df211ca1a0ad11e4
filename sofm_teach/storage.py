"""Open a saved map."""

from dataclasses import replace
from typing import Any

from . import map_file
from .som import SOM


def load(path: map_file.PathLike, **functions: Any) -> SOM:
    """The map that `som.save(path)` wrote, with its grid, scaling and column names.

    A file holds no code. If the map had a distance function of your own, pass it again as
    `distance=`. Your other functions are needed only to train again.
    """
    if unknown := functions.keys() - set(map_file.FUNCTIONS):
        raise TypeError(f"load takes only {', '.join(map_file.FUNCTIONS)}; not {min(unknown)}.")
    settings, weights, scaling = map_file.read(path)
    return SOM.from_parts(replace(settings, **functions), weights, scaling)
