"""What both widgets share: a picture to click, errors shown in place, and a tidy end."""

import base64
import threading
from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython

from .picture import Picture

MOST_LIVE = 12  # ipywidgets keeps every widget until it is closed, so the oldest are retired

_live: list["LiveWidget"] = []


def _retire_cell(info: Any) -> None:
    """Before a cell runs again, retire the widgets that it made last time."""
    cell = getattr(info, "cell_id", None)
    for widget in [widget for widget in _live if cell and widget.cell == cell]:
        widget.retire()


def close_all(widget: widgets.Widget) -> None:
    """Close a widget with its children, layout and style, which `close` alone leaves behind."""
    for child in getattr(widget, "children", ()):
        close_all(child)
    for part in (getattr(widget, "layout", None), getattr(widget, "style", None), widget):
        if part is not None:
            part.close()


class LiveWidget(widgets.VBox):
    """A widget around one picture."""

    children: tuple[Any, ...]
    title = ""  # what a reader with no kernel and no pictures sees

    def __init__(self) -> None:
        super().__init__(layout={"max_width": "910px"})
        self.add_class("sofm")
        self.lock = threading.RLock()  # JupyterLab may call handlers on another thread
        self.retired = False
        self.picture = Picture(self.guarded(self.click))
        self.problem = widgets.HTML(layout={"margin": "0"})

        shell, self.cell = get_ipython(), None
        if hasattr(shell, "get_parent"):
            self.cell = shell.get_parent().get("metadata", {}).get("cellId")  # type: ignore
            shell.events.register("pre_run_cell", _retire_cell)  # type: ignore
        _live.append(self)
        if len(_live) > MOST_LIVE:
            _live[0].retire()

    def click(self, x: float, y: float) -> None:
        """A click on the picture, in its own pixels from the top left."""
        raise NotImplementedError

    def still(self) -> bytes:
        """The PNG that a reader with no kernel sees."""
        raise NotImplementedError

    def release(self) -> None:
        """Stop working, and let go of whatever is large."""

    def guarded(self, action: Callable[..., Any], clears: bool = True) -> Callable[..., Any]:
        """Wrap a handler so that its error shows in the widget. Otherwise nobody would see it."""

        def handler(*arguments: Any) -> Any:
            with self.lock:
                if self.retired:
                    return None
                if clears:
                    self.problem.value = ""
                try:
                    return action(*arguments)
                except (Exception, KeyboardInterrupt) as error:
                    words = escape(f"{type(error).__name__}: {error}")
                    self.problem.value = f'<div class="problem" role="alert">{words}</div>'
                    return None

        return handler

    def check_live(self) -> None:
        """Refuse to work once retired."""
        if self.retired:
            raise ValueError("This widget was closed to free memory. Run its cell again.")

    def retire(self) -> None:
        """Stop, free the figure and the controls, and leave a note in their place."""
        with self.lock:
            if self.retired:
                return
            self.retired = True
            _live.remove(self)
            self.release()
            old, self.children = self.children, (self.problem,)
            self.problem.value = "Closed to free memory. Run its cell again to open it."
            for child in {*old, self.picture} - {self.problem}:
                close_all(child)
            self.picture.value = b""

    def close(self) -> None:
        """Retire, and remove the note too."""
        if hasattr(self, "problem") and self.comm is not None:
            self.retire()
            close_all(self.problem)
            self.layout.close()
        super().close()

    def __del__(self) -> None:
        """Reached only as Python exits, when it is too late to close a figure."""

    def __repr__(self) -> str:
        return self.title

    def _repr_mimebundle_(self, **options: Any) -> Any:
        bundle = super()._repr_mimebundle_(**options)
        bundle["text/plain"] = self.title
        with self.lock:
            if not self.retired:
                bundle["image/png"] = base64.b64encode(self.still()).decode()
        return bundle
