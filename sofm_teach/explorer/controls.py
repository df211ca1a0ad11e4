"""The explorer's buttons, slider and menus. They know nothing of what they control."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as widgets

from .clock import FASTEST
from .timeline import STRIDES

SKIM = 0  # the speed that skips steps, so as to finish in SKIM_SECONDS
SKIM_SECONDS, SKIM_FPS = 10, 20
VIEW_NAMES = {"colors": "colours", "mesh": "mesh", "profiles": "profiles", "pca": "PCA"}


def labelled(kind: Any, label: str, width: int, **options: Any) -> Any:
    """A control of that width, whose label is never cut short."""
    layout = {"width": f"{width}px", "flex": "0 0 auto"}
    return kind(description=label, style={"description_width": "initial"}, layout=layout, **options)


def button(label: str, tip: str, icon: str = "", width: int = 76) -> widgets.Button:
    """A button with a word on it."""
    layout = {"width": f"{width}px", "flex": "0 0 auto", "padding": "0 4px"}
    return widgets.Button(description=label, tooltip=tip, icon=icon, layout=layout)


def row(*children: widgets.Widget) -> widgets.HBox:
    """Controls side by side, which wrap in a narrow window."""
    return widgets.HBox(children, layout={"flex_flow": "row wrap", "align_items": "center"})


def watch(control: widgets.Widget, handler: Callable[[Any], Any]) -> None:
    """Call `handler` with each new value."""
    control.observe(lambda change: handler(change["new"]), "value")


class Controls:
    """The row that is always there, and the row that More reveals."""

    def __init__(self, views: Sequence[str], tools: Sequence[str], speed: float) -> None:
        self.first = button("First", "Go to the first step", "fast-backward")
        self.back = button("Back", "Go back", "step-backward")
        self.play = button("Play", "Play or pause", "play", 80)
        self.next = button("Next", "Go forward", "step-forward")
        self.last = button("Last", "Go to the last step", "fast-forward")
        self.slider = widgets.IntSlider(
            description="Time", readout=False, style={"description_width": "initial"},
            layout={"flex": "1 1 150px", "width": "auto"},
        )  # fmt: skip
        self.number = labelled(widgets.BoundedIntText, "Step", 125)
        self.more = widgets.ToggleButton(
            description="More", tooltip="Show more controls", layout={"width": "68px"}
        )
        speeds = [
            (f"{n:g} a second", n) for n in sorted({1, 2, 5, 10, 30, speed} - {FASTEST, SKIM})
        ]
        speeds += [("fastest", FASTEST), (f"skim in {SKIM_SECONDS} s", SKIM)]
        self.by = labelled(widgets.Dropdown, "Move by", 150, options=STRIDES, value="step")
        self.speed = labelled(widgets.Dropdown, "Speed", 175, options=speeds, value=speed)
        shown = [(VIEW_NAMES[view], view) for view in views]
        self.view = labelled(widgets.Dropdown, "View", 140, options=shown)
        offered = [("nothing more", ""), *((tool, tool) for tool in tools)]
        self.tool = labelled(widgets.Dropdown, "Show", 180, options=offered)
        self.jump = button("Next radius change", "Jump to where the radius changes", width=160)

        self.main = row(
            self.first, self.back, self.play, self.next, self.last, self.slider, self.number,
            self.more,
        )  # fmt: skip
        self.extra = row(self.tool, self.by, self.speed, self.view, self.jump)
        self.extra.layout.display = "none"
        watch(self.more, lambda on: setattr(self.extra.layout, "display", None if on else "none"))

    def show_playing(self, playing: bool) -> None:
        """Make the one button read Play or Pause."""
        with self.play.hold_sync():
            self.play.description, self.play.icon = (
                ("Pause", "pause") if playing else ("Play", "play")
            )
