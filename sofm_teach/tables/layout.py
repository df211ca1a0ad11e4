"""Tell a table's column names and rows from the titles, units and totals around them."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from itertools import pairwise

from .cells import NO_NUMBER, decimal_mark, is_number, marks, to_number
from .lines import Record, sample, split, usual_width

TOTALS = re.compile(r"(grand )?(totals?|sum|mean|average|summe|gesamt|totale?):?", re.IGNORECASE)
UNITS = re.compile(
    r"|-|[(\[].*[)\]]|\S*[%°µμ²³$€£]\S*|[a-z]{1,4}/[a-zA-Z]{1,3}\d?|[kcmn]?[mgslLVAWJN]"
    r"|h|min|K|C|k?Hz|[hkM]?Pa|pp[mb]|years?|days?|count|units?|USD|EUR|GBP"
)

Cells = list[str]


@dataclass
class Layout:
    """Where the table lies in a file."""

    names: Cells  # "" where a column has no name
    rows: list[Record]
    decimal: str | None  # the mark that the first rows use, if they show it


def find_layout(
    rows: list[Record], separator: str, header: bool | None, totals: str | None, notes: list[str]
) -> Layout:
    """Find the names and the rows of data, and add a note on any line that is neither."""
    top = sample(rows)
    if not top:
        raise ValueError("The file holds no table: it is empty, or has only comments.")
    width = usual_width(top)
    grid = [split(text, separator) for _, text, _ in top]
    numeric = _numeric_columns([cells for cells in grid if len(cells) == width], width)
    place, is_header = _first_row(top, grid, width, numeric, header)
    names = grid[place] if is_header else []
    start = place + is_header
    if is_header and start < len(top) - 1 and _is_units(grid[start], numeric):
        start += 1
    if start == len(top):
        raise ValueError(
            f"The file has no rows below the names on line {top[place][0]}. "
            "If that line is a row of data, pass header=False."
        )
    cut = bisect_left(rows, top[start])
    above = [row for row in rows[:cut] if not (is_header and row is top[place])]
    if not is_header and header is None and above and not above[-1][2]:
        commented = split(above[-1][1].lstrip("# "), separator)  # as numpy.savetxt writes
        if len(commented) == width and not any(map(is_number, commented)):
            names, above = commented, above[:-1]
    if names:
        names = _fit_names(names, top[place], grid[start], width, separator)
    width = len(names) or width
    body, aside = _body(rows[cut:], width, separator, numeric)
    _settle_totals(body, separator, totals, grid[start:])
    if aside := [row for row in above if row[2] or split(row[1], separator)[1:]] + aside:
        shown = "; ".join(f"line {number}, {text[:40]!r}" for number, text, _ in aside[:5])
        notes.append(f"Passed over {len(aside)} line(s) of titles, units or comments: {shown}.")
    for number, text, _ in body:
        if "\n" in text and all(part.count(separator) == width - 1 for part in text.split("\n")):
            notes.append(f'A quotation mark (") on line {number} joins it to the line below.')
            break
    cells = (row[i] for row in grid[start:] for i in numeric if i < len(row))
    return Layout(names or [""] * width, body, decimal_mark(cells))


def _numeric_columns(grid: list[Cells], width: int) -> list[int]:
    lower = grid[len(grid) // 2 :][-40:]

    def among(rows: list[Cells], i: int) -> Cells:
        return [row[i] for row in rows if row[i] not in NO_NUMBER]

    filled = (among(lower, i) or among(grid[1:], i) for i in range(width))
    return [
        i
        for i, cells in enumerate(filled)
        if cells and 2 * sum(map(is_number, cells)) >= len(cells)
    ]


def _words(cells: Cells, columns: list[int]) -> Cells:
    """The words that stand where numbers belong."""
    found = (cells[i] for i in columns if i < len(cells))
    return [cell for cell in found if cell not in NO_NUMBER and not is_number(cell)]


def _first_row(
    top: list[Record], grid: list[Cells], width: int, numeric: list[int], header: bool | None
) -> tuple[int, bool]:
    """Where the table begins, below any titles, and whether it begins with column names."""
    filled = [sum(map(bool, cells)) for cells in grid]
    full = max(count for count, row in zip(filled, top, strict=True) if row[2] == width)

    def is_data(i: int) -> bool:
        numbers = sum(map(is_number, grid[i]))
        if not any(is_number(grid[i][j]) for j in numeric if j < len(grid[i])):
            return False
        return numbers == filled[i] or (len(grid[i]) == width and filled[i] >= min(full, 3))

    def merit(i: int) -> tuple[bool, int, int]:
        after_gap = i > 0 and top[i][0] > top[i - 1][0] + 1
        fits = len(grid[i]) == width and 2 * filled[i] > full
        return fits, len(set(grid[i]) - {""}), i if after_gap else 0

    first = next(filter(is_data, range(len(grid))), None)
    if first is None:  # no numbers to go by
        return next(i for i, count in enumerate(filled) if 2 * count >= full), header is not False
    worded = [i for i in range(first) if _words(grid[i], numeric) and 2 * filled[i] >= full]
    worded = [i for i in worded if filled[i] > 1 or full == 1 or not grid[i][0]]
    if worded and header is not False:
        return max(worded, key=merit), True
    while first and len(grid[first - 1]) == width and filled[first - 1] >= min(full, 2):
        first -= 1  # rows with gaps where the numbers belong
    if header is None:
        header = _names_with_numbers(top[first][0], grid[first:], numeric)
    return first, header


def _names_with_numbers(line: int, grid: list[Cells], numeric: list[int]) -> bool:
    """Whether a first row that holds numbers is a header, as with years or wavelengths."""

    def values(cells: Cells) -> list[float]:
        return [to_number(cell, marks(cell)[0]) for cell in cells if marks(cell)]

    def rises(row: list[float]) -> bool:
        return all(a < b for a, b in pairwise(row))

    row, below = values(grid[0]), [values(cells) for cells in grid[1:20]]
    words = _words(grid[0], numeric)
    steps = {round(b - a, 9) for a, b in pairwise(row)}
    years = all(1800 <= value <= 2200 and value % 1 == 0 for value in row)
    orderly = len(row) >= 8 or (len(steps) == 1 and (len(row) >= 3 or years))
    ordered = orderly and rises(row) and not all(map(rises, below))
    if years and steps == {1} and not any(1800 <= v <= 2200 for cells in below for v in cells[-1:]):
        return True
    if len(words) > len(row) or (words and ordered):
        return True
    if ordered and row == list(range(len(row))) and any(v % 1 for cells in below for v in cells):
        return True  # the names that pandas gives to columns that have none
    if words or ordered:
        raise ValueError(
            f"Line {line} ({', '.join(grid[0][:6])}) could be the column names or a row of data. "
            "Pass header=True if it holds names, or header=False if it holds data."
        )
    return False


def _is_units(cells: Cells, numeric: list[int]) -> bool:
    return (
        not set(cells) <= NO_NUMBER - {"-"} and bool(numeric) and all(map(UNITS.fullmatch, cells))
    )


def _fit_names(names: Cells, line: Record, first: Cells, width: int, separator: str) -> Cells:
    """Give each column one name, where the header has more or fewer cells than the rows."""
    spaced = re.split(r"\s{2,}|\t", line[1].strip())
    if separator == " " and len(names) != width == len(spaced):
        return spaced
    if len(names) == width or not any(names[width:] + first[len(names) :]):
        return (names + [""] * width)[:width]
    if len(names) == width - 1 and (line[1].startswith('"') or not is_number(first[0])):
        return ["", *names]  # R and pandas put no name over the row names
    raise ValueError(
        f"Line {line[0]} has {len(names)} column name(s), but the rows have {width} cells, "
        f"cut at {separator!r}. Mend the names; or pass separator= if that is the wrong mark; "
        f"or skip_lines=[{line[0]}] if the line is a title."
    )


def _body(
    rows: list[Record], width: int, separator: str, numeric: list[int]
) -> tuple[list[Record], list[Record]]:
    """The rows of data, each checked to be whole, and the comments and footnotes among them."""
    end = len(rows)
    while end > 1 and width > 1:
        number, text, count = rows[end - 1]
        cells = split(text, separator)
        lone = not any(cells[1:]) and not is_number(cells[0])
        prose = separator == " " and count != width and not any(map(is_number, cells))
        stands_apart = count != width or number > rows[end - 2][0] + 1 or _words(cells, numeric)
        if count and not prose and not (lone and stands_apart):
            break
        end -= 1
    body, aside = [], []
    for row in rows[:end]:
        number, text, count = row
        if count == width:
            body.append(row)
        elif count == 0 or text.startswith("#"):
            aside.append(row)
        elif count > width and not any(split(text, separator)[width:]):
            body.append((number, text.rsplit(separator, count - width)[0], width))
        else:
            raise ValueError(
                f"Line {number} has {count} cell(s) where the table has {width}, cut at "
                f"{separator!r}: {text[:60]!r}. Mend the line, leave it out with "
                f"skip_lines=[{number}], or pass separator= if that is the wrong mark."
            )
    return body, aside + rows[end:]


def _settle_totals(
    body: list[Record], separator: str, totals: str | None, top: list[Cells]
) -> None:
    """Take rows of totals off the end, if that was asked for. Unasked, it would be a guess."""
    while len(body) > 1 and totals != "keep":
        number, text, _ = body[-1]
        word = next(filter(TOTALS.fullmatch, split(text, separator)[:2]), None)
        if word is None or sum(word in cells for cells in top) > 1:
            return
        if totals is None:
            raise ValueError(
                f"Line {number} begins with {word!r}, so it looks like a summary of the rows "
                'above. Pass totals="drop" to leave it out, or totals="keep" if it is data.'
            )
        body.pop()
