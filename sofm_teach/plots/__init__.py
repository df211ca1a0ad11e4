"""Pictures of a map. Each takes an optional `ax`, and returns the axes that it drew on.

In every picture of the grid, unit 0 is at the top left and units are numbered row by row.
"""

from .diagnosis import diagnosis
from .diagrams import architecture, neighborhoods
from .maps import clusters, colors, hits, labels, on_grid, pies, u_matrix
from .planes import components, profiles
from .space import mesh, vectors
from .training import curves, filmstrip

__all__ = [
    "architecture",
    "clusters",
    "colors",
    "components",
    "curves",
    "diagnosis",
    "filmstrip",
    "hits",
    "labels",
    "mesh",
    "neighborhoods",
    "on_grid",
    "pies",
    "profiles",
    "u_matrix",
    "vectors",
]
