"""Widgets for JupyterLab: step through a run, or click a map's units to list their rows."""

from .browser import browse
from .widget import Explorer, explore

__all__ = ["Explorer", "browse", "explore"]
