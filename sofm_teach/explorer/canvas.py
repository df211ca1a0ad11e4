"""One figure, drawn once. For each frame its background is restored, and only what moves is drawn.

There is no pyplot here: JupyterLab may call a widget's handlers on another thread.
"""

from io import BytesIO
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

WIDTH = 900  # pixels: it fits JupyterLab's output area on a 1366 × 768 laptop


class Canvas:
    """A figure with a frozen background, and its pixels."""

    def __init__(self, height: int) -> None:
        self.height = height
        self.backgrounds: dict[object, Any] = {}
        self.figure = Figure((WIDTH / 100, height / 100), dpi=100, facecolor="white")
        self._agg: Any = FigureCanvasAgg(self.figure)

    def axes(self, left: float, bottom: float, width: float, height: float) -> Any:
        """New axes, placed in pixels."""
        return self.figure.add_axes(
            (left / WIDTH, bottom / self.height, width / WIDTH, height / self.height)
        )

    def freeze(self, name: object = None) -> None:
        """Draw all that is not animated, and keep it as the background of that name."""
        self._agg.draw()
        self.renderer = self._agg.get_renderer()
        self.pixels = np.asarray(self._agg.buffer_rgba()).view(np.uint32)[..., 0]
        self.backgrounds[name] = self.pixels.copy()

    def clear(self, name: object = None) -> None:
        """Go back to a background."""
        self.pixels[:] = self.backgrounds[name]

    def image(self) -> Image.Image:
        """A copy of the picture as it stands."""
        return Image.frombytes("RGB", (WIDTH, self.height), self.pixels.data, "raw", "RGBX")

    def place(self, ax: Any, x: float, y: float) -> Any:
        """A pixel, counted from the top left, in the coordinates of `ax`; None if it is outside."""
        pixel = (x + 0.5, self.height - y - 0.5)
        return ax.transData.inverted().transform(pixel) if ax.bbox.contains(*pixel) else None

    def close(self) -> None:
        """Free the memory now. A figure is full of cycles, and would wait for the collector."""
        self.figure.clear()
        vars(self._agg).pop("renderer", None)
        vars(self).clear()


def png(image: Image.Image) -> bytes:
    """PNG bytes, squeezed only lightly: squeezing harder takes longer than sending does."""
    file = BytesIO()
    image.save(file, "png", compress_level=1)
    return file.getvalue()


def packed(colors: Any) -> Any:
    """Rows of red, green and blue in [0, 1] as one pixel each."""
    rgba = np.full((len(colors), 4), 255, dtype=np.uint8)
    rgba[:, :3] = np.asarray(colors)[:, :3] * 255 + 0.5
    return rgba.view(np.uint32)[:, 0]
