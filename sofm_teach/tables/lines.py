"""Cut text into numbered lines and cells, and find the separator."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from .cells import NO_NUMBER, is_number

SEPARATORS = [",", "\t", ";", "|", " "]  # a space stands for any run of spaces and tabs
COMMENT = re.compile(r"#+( |$)|```")
SAMPLE_LINES, SAMPLE_CHARACTERS = 300, 60_000
MAX_COLUMNS = 20_000

Line = tuple[int, str]  # its number in the file, from 1, and its text
Record = tuple[int, str, int]  # the same, with its count of cells


def _reader(texts: Iterable[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    if separator == " ":
        texts = (text.replace("\t", " ").strip(" ") for text in texts)
    return csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=strict)


def split(text: str, separator: str) -> list[str]:
    """The cells of one record, without quotes or padding."""
    return [cell.strip() for cell in next(_reader([text], separator))]


def records(lines: Iterable[Line], separator: str) -> Iterator[Record]:
    """Count each row's cells, joining the lines that a quoted cell runs over.

    Blank rows are passed over, and a comment has no cells. pandas does the real parsing, but it
    pads a short row without a word and does not say which line a row came from.
    """
    lines = iter(lines)
    blank = separator + ' \t"\u00a0'
    for number, text in lines:
        if not text.lstrip(blank):
            continue
        if text[0] in "#`" and COMMENT.match(text):
            yield number, text, 0
        elif '"' in text and _needs_parsing(text, separator):
            yield _quoted(number, text, lines, separator)
        elif separator == " ":
            yield number, text, len(text.encode().split())  # as bytes, no-break spaces hold
        else:
            yield number, text, text.count(separator) + 1


def _needs_parsing(text: str, separator: str) -> bool:
    parts = text.split('"')
    return separator == " " or len(parts) % 2 == 0 or separator in "".join(parts[1::2])


def _quoted(number: int, text: str, rest: Iterator[Line], separator: str) -> Record:
    taken = []

    def texts() -> Iterator[str]:
        for _, line in chain([(number, text)], rest):
            taken.append(line)
            yield line

    try:
        cells = next(_reader(texts(), separator, strict=text.count('"') % 2 == 1))
    except csv.Error:
        raise ValueError(
            f'Line {number} opens a quotation mark (") that is not closed where its cell ends. '
            f"Mend the line, or leave it out with skip_lines=[{number}]."
        ) from None
    return number, "\n".join(taken), len(cells)


def sample(rows: Iterable[Record]) -> list[Record]:
    """The first rows: enough to judge a table by, however wide it is."""
    taken: list[Record] = []
    size = 0
    for row in islice((row for row in rows if row[2]), SAMPLE_LINES):
        if row[2] > MAX_COLUMNS:
            raise ValueError(f"Line {row[0]} has {row[2]:,} cells. The limit is {MAX_COLUMNS:,}.")
        taken.append(row)
        size += len(row[1])
        if size > SAMPLE_CHARACTERS and len(taken) >= 20:
            break
    return taken


def usual_width(rows: list[Record]) -> int:
    """The commonest count of cells, with later rows counting more, since titles come first."""
    votes: Counter[int] = Counter()
    for place, (_, _, width) in enumerate(rows):
        votes[width] += len(rows) + place
    return max(votes, key=votes.__getitem__)


def find_separator(lines: list[Line]) -> str:
    """The separator that cuts the first lines most evenly and leaves the most numbers whole."""
    trials = {separator: _trial(lines, separator) for separator in SEPARATORS}
    best = max(trials, key=lambda separator: sum(trials[separator]))
    if best == " ":  # names like "Sample 1" hold numbers too, so spaces must cut more evenly
        best = max(["\t", ";", "|", " "], key=lambda separator: trials[separator][0])
    if best == ",":
        cells = [text.strip() for _, text in lines[:SAMPLE_LINES] if text.strip()]
        if cells and "," not in cells[0] and all(c in NO_NUMBER or is_number(c) for c in cells[1:]):
            return ";"  # one name above one column of numbers: any comma is inside a number
    return best


def _trial(lines: list[Line], separator: str) -> tuple[float, float]:
    """The share of rows that have the usual count of cells, and of cells that are numbers."""
    try:
        rows = sample(records(lines, separator))
    except ValueError:  # a fault to report, if this is the separator after all
        return 0.5 * (separator != " " and any(separator in text for _, text in lines[:20])), 0
    if not rows or (width := usual_width(rows)) == 1:
        return 0, 0
    even = [text for _, text, count in rows if count == width]
    cells = [cell for text in even[-30:] for cell in split(text, separator)[:50] if cell]
    numeric = sum(map(is_number, cells)) / max(len(cells), 1)
    return (len(even) / len(rows), numeric) if numeric or separator != " " else (0, 0)
