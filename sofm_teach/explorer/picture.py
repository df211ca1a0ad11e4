"""A picture and its caption, which change together, and which say when they have been shown.

`ipywidgets.Image` will not do: a busy browser drops its frames, and the kernel cannot tell.
"""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

IN_FLIGHT = 4  # frames that may be on their way to the browser
PATIENCE = 2.0  # seconds to wait for a browser that does not answer


class Picture(anywidget.AnyWidget):
    """PNG bytes above a line or two of HTML."""

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    _css = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")

    value = traitlets.Bytes().tag(sync=True)
    caption = traitlets.Unicode().tag(sync=True)
    alt = traitlets.Unicode("The map. Its numbers are in the text below.").tag(sync=True)
    count = traitlets.Int().tag(sync=True)
    receipt_every = traitlets.Int(IN_FLIGHT // 2).tag(sync=True)

    def __init__(self, clicked: Callable[[float, float], None]) -> None:
        super().__init__()
        self._clicked, self._shown, self._sent_at = clicked, 0, 0.0
        self.on_msg(self.receive)

    def show(self, png: bytes, caption: str = "") -> None:
        """Send a frame."""
        with self.hold_sync():
            self.value, self.caption, self.count = png, caption, self.count + 1
        self._sent_at = time.monotonic()

    def receive(self, _: Any, message: dict[str, Any], *buffers: Any) -> None:
        """A receipt for a frame, or a click in the picture's own pixels."""
        if "shown" in message:
            self._shown = max(self._shown, message["shown"])
        else:
            self._clicked(message["x"], message["y"])

    @property
    def behind(self) -> bool:
        """Whether the next frame should wait. If not, a slow browser would play on after Pause."""
        waiting = self.count - self._shown >= IN_FLIGHT
        return waiting and time.monotonic() - self._sent_at < PATIENCE
