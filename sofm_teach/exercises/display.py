"""What a student sees. Everything is written once, as Markdown that also reads as plain text."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from markdown_it import MarkdownIt

# A tag in the text is shown, not obeyed.
to_html = MarkdownIt("js-default").disable(["image", "link"]).render


@dataclass(frozen=True, repr=False)
class Note:
    """The course's own words. Jupyter typesets the formulas and colours the code."""

    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return self.text


@dataclass(frozen=True, repr=False)
class Feedback:
    """The verdict on an answer. It is true if the answer passed.

    `mistake` is a short key for what went wrong. It is None for a pass, for a blank, and for a
    wrong answer whose cause is not known.
    """

    message: str
    passed: bool = False
    attempted: bool = True
    mistake: str | None = None

    def __bool__(self) -> bool:
        return self.passed

    @property
    def _look(self) -> tuple[str, str]:
        if self.passed:
            return "Correct.", "#009e73"
        if self.mistake == "partial":
            return "Your turn.", "#888888"
        return ("Not yet.", "#e69f00") if self.attempted else ("Your turn.", "#888888")

    def __repr__(self) -> str:
        return f"{self._look[0]} {self.message}"

    def _repr_html_(self) -> str:
        verdict, color = self._look
        # The tint is translucent and the text keeps the page's colour, to suit any theme.
        style = f"border-left: 4px solid {color}; background: {color}1a; padding: 0.6em 1em"
        return f'<div style="{style}">{to_html(f"**{verdict}** {self.message}")}</div>'


def verbatim(text: str) -> str:
    """A block that shows a student's text exactly, whatever is in it."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"\n\n{fence}\n{text}\n{fence}"


def figures(value: Any, brackets: str = "[]") -> str:
    """A number or an array, to four decimal places at most, alike on every NumPy."""
    if np.ndim(value):
        return brackets[0] + ", ".join(figures(part, brackets) for part in value) + brackets[1]
    return f"{round(float(value), 4) + 0.0:.10g}"


def table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    """A Markdown table, padded so that its columns line up as text too."""
    cells = [[str(cell) for cell in row] for row in [header, *rows]]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, [":".ljust(width, "-") for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)
