"""What all the pictures share: colours, new axes, legends, and users' text kept as text."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Patch

# Okabe and Ito's colours, which colour-blind readers can tell apart, then three of Paul Tol's.
PALETTE = (
    "#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442", "#000000",
    "#882255", "#999933", "#332288",
)  # fmt: skip
OTHER = "#999999"
# Pale, and unlike the first classes' colours, so that a cluster is not mistaken for a class.
TINTS = ("#BBCCEE", "#EEEEBB", "#FFCCCC", "#CCDDAA", "#CCEEFF", "#DDDDDD", "#E8C8E8", "#FFDDAA")
HEIGHTS = "magma"

WIDE_FONTS = (
    "Noto Sans CJK SC", "Noto Sans CJK JP", "Microsoft YaHei", "PingFang SC", "Hiragino Sans GB",
    "WenQuanYi Micro Hei", "WenQuanYi Zen Hei", "Arial Unicode MS",
)  # fmt: skip


@cache
def as_text() -> dict[str, Any]:
    """Text properties for a user's words: `$` is no formula, and Chinese finds a font."""
    installed = set(font_manager.get_font_names())
    return {
        "parse_math": False,
        "fontfamily": ["DejaVu Sans", *(name for name in WIDE_FONTS if name in installed)],
    }


def shorten(text: Any, most: int = 24) -> str:
    """One line of at most that many characters."""
    line = " ".join(str(text).split())
    return line if len(line) <= most else line[: most - 1] + "…"


def new_axes(ax: Axes | None, size: tuple[float, float]) -> Axes:
    """The axes given, or those of a new figure of that size in inches."""
    if ax is not None:
        return ax
    import matplotlib.pyplot as plt

    return plt.subplots(figsize=size, layout="constrained")[1]


def panels(ax: Axes | None, size: tuple[float, float], rows: int, cols: int) -> Any:
    """A flat array of axes, which take the place of `ax` or fill a new figure."""
    whole: Any = new_axes(ax, size)
    if whole.get_subplotspec() is None:
        raise ValueError("This picture has several panels, so its ax must come from plt.subplots.")
    cells, figure = whole.get_subplotspec().subgridspec(rows, cols), whole.figure
    whole.remove()
    return np.array([figure.add_subplot(cell) for cell in cells])


def classes(labels: Any) -> tuple[Any, list[str], list[str]]:
    """Each row's class number, and each class's name and colour.

    Missing labels, and the rarest classes when colours run out, share a last class in grey.
    """
    import pandas as pd

    codes, names = pd.factorize(pd.Series(labels), sort=True)
    counts = np.bincount(codes[codes >= 0], minlength=len(names))
    kept = np.sort(np.argsort(-counts, kind="stable")[: len(PALETTE)])
    number = np.full(len(names) + 1, len(kept))
    number[kept] = np.arange(len(kept))
    shown, colors = [shorten(names[i]) for i in kept], list(PALETTE[: len(kept)])
    if len(kept) < len(names) or (codes < 0).any():
        shown.append("other" if len(kept) < len(names) else "no label")
        colors.append(OTHER)
    return number[codes], shown, colors


def key(ax: Axes, names: Sequence[str], marks: Sequence[Any], title: Any = None) -> None:
    """A legend to the right of the axes. Each name goes with a colour, or with a drawn line."""
    patches = [mark if isinstance(mark, Artist) else Patch(color=mark) for mark in marks]
    legend = ax.legend(
        patches, [""] * len(names), loc="upper left", bbox_to_anchor=(1, 1), frameon=False,
        handlelength=1.6,
    )  # fmt: skip
    for text, name in zip(legend.get_texts(), names, strict=True):
        text.set(text=name, **as_text())  # set here, since a legend hides names that start with _
    if title is not None:
        legend.set_title(shorten(title))
        legend.get_title().set(**as_text())
