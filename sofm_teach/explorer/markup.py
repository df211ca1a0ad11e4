"""Numbers, names and tables as HTML that suits JupyterLab's light and dark themes."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

import numpy as np

from ..plots.style import shorten


def number(value: float, digits: int = 4) -> str:
    """A few significant digits, with a true minus sign."""
    return f"{value + 0.0:.{digits}g}".replace("-", "−")


def term(value: float) -> str:
    """A number that follows an operator, and so needs brackets if it is negative."""
    return f"({number(value)})" if value < 0 else number(value)


def name(text: Any, most: int = 22) -> str:
    """A user's words, as text."""
    return escape(shorten(text, most))


def table(head: Sequence[str], rows: Iterable[Sequence[str]], lit: Iterable[int] = ()) -> str:
    """A table of cells that are HTML already. `lit` rows are highlighted."""
    marked = set(lit)
    body = "".join(
        f"<tr{' class=lit' * (i in marked)}>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>"
        for i, row in enumerate(rows)
    )
    return f"<table><tr>{''.join(f'<th>{cell}</th>' for cell in head)}</tr>{body}</table>"


def largest(values: Any, most: int) -> list[int]:
    """The places of the `most` largest values, in their original order."""
    return sorted(np.argsort(-np.abs(values), kind="stable")[:most].tolist())
