"""The marks that mean the same in every panel: sample, winner, neighbours, choice and moves."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D, IdentityTransform

from ..core import Array
from ..plots.space import strokes

SAMPLE, NEIGHBOR, MOVE, CHOICE = "#d81b60", "#f5a623", "#b34700", "#0072b2"

STYLES: dict[str, dict[str, Any]] = {
    "sample": {"marker": "*", "ms": 17, "mfc": SAMPLE, "mec": "black", "mew": 0.9},
    "halo": {"marker": "o", "ms": 18, "mfc": "none", "mec": "white", "mew": 4.5},
    "winner": {"marker": "o", "ms": 18, "mfc": "none", "mec": "black", "mew": 2},
    "neighbors": {"marker": "o", "ms": 7, "mfc": NEIGHBOR, "mec": MOVE, "mew": 0.6},
    "choice": {"marker": "s", "ms": 21, "mfc": "none", "mec": CHOICE, "mew": 2.5},
    "moves": {"ls": "-", "color": MOVE, "lw": 1.4},
}


def moving_line(ax: Axes, **style: Any) -> Line2D:
    """An empty line that is left out of the background."""
    line = Line2D([], [], linestyle="none", animated=True, clip_on=False)
    line.set(**style)
    ax.add_artist(line)
    return line


def stamp(line: Line2D, places: Any, renderer: Any) -> None:
    """Draw a line or its markers at these places: (2, points)."""
    if len(places[0]):
        line.set_data(*places)
        line.draw(renderer)


class Marks:
    """The marks of one panel."""

    def __init__(self, ax: Axes) -> None:
        self._ax = ax
        self.lines = {name: moving_line(ax, **style) for name, style in STYLES.items()}
        self.lines["moves"].set_transform(IdentityTransform())

    def draw(self, renderer: Any, **places: Array) -> None:
        """Draw each named mark at its places, (points, 2), in the order given."""
        for name, points in places.items():
            if name == "winner":
                stamp(self.lines["halo"], points.T, renderer)
            stamp(self.lines[name], points.T, renderer)

    def arrows(self, renderer: Any, tails: Array, tips: Array, most: int = 40) -> None:
        """Arrows for the longest moves. One too short to see is left out."""
        to_pixels = self._ax.transData
        start, end = to_pixels.transform(tails), to_pixels.transform(tips)
        lengths = np.linalg.norm(end - start, axis=1)
        shown = np.argsort(-lengths)[:most]
        shown = shown[lengths[shown] > 3]
        start, end, lengths = start[shown], end[shown], lengths[shown, np.newaxis]
        back = (start - end) / lengths * np.minimum(10, 0.6 * lengths)
        side = back[:, ::-1] * [0.45, -0.45]
        outline = np.stack([start, end, end + back + side, end, end + back - side], axis=1)
        stamp(self.lines["moves"], strokes(outline), renderer)


def numerals(ax: Axes, count: int, shift: tuple[float, float]) -> PathCollection:
    """The numbers 0 to count − 1 as outlines, which draw far faster than text does."""
    paths = []
    for number in range(count):
        glyphs: Any = TextPath((0, 0), str(number), size=14)
        middle = (glyphs.vertices[:, 0].max() / 2, 5)
        paths.append(Path(glyphs.vertices - middle + shift, glyphs.codes))
    numbers = PathCollection(
        paths, offset_transform=ax.transData, facecolors="black", linewidths=0, animated=True
    )
    numbers.set(transform=Affine2D(), figure=ax.figure)
    if shift != (0, 0):  # beside its unit, a number lies among lines
        numbers.set_path_effects([withStroke(linewidth=2.5, foreground="white")])
    return numbers
