"""Turn a sheet of a workbook into CSV lines, so that one set of rules reads every table."""

import csv
import io
import re
import zipfile
from datetime import datetime, time
from typing import Any

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from .cells import FORMULA, is_number
from .sources import MAX_BYTES, check_size

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MAX_SHEET_CELLS = 50_000_000
FILLED_CELL = re.compile(rb'\br="([A-Z]{1,7})(\d{1,12})"[^<>/]{0,200}>')

Rows = list[list[Any]]


def sheet_lines(data: bytes, sheet: str | int | None, decimal: str) -> list[str]:
    """One line for each row of the sheet, from row 1."""
    try:
        sheets = _sheets(data, sheet) if _is_within_limits(data) else None
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # a panic in calamine's Rust code is not an Exception
        raise ValueError(
            f"The file cannot be opened as a workbook ({error}). It may be damaged, locked with "
            "a password, or an archive to unpack first. Save it again as .xlsx or .csv."
        ) from error
    if sheets is None:
        raise ValueError(
            f"The workbook is past the limit of {MAX_BYTES:,} bytes unpacked, or of "
            f"{MAX_SHEET_CELLS:,} cells from A1 to the furthest one. Copy the table to a new file."
        )
    lines, size = [], 0
    for row in _choose(sheets, sheet):
        line = io.StringIO()
        csv.writer(line, quoting=csv.QUOTE_ALL).writerow(_text(cell, decimal) for cell in row)
        lines.append(line.getvalue()[:-2])
        check_size(size := size + len(lines[-1]))
    return lines


def _is_within_limits(data: bytes) -> bool:
    """Measure before opening: calamine makes room for every cell up to the furthest."""
    if not data.startswith(ZIP):
        return True
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            return False
        for member in archive.infolist():
            height, letters, tail = 0, {b"A"}, b""
            with archive.open(member) as part:
                while block := part.read(1 << 22):
                    if places := FILLED_CELL.findall(tail + block):
                        letters.update(column for column, _ in places)
                        height = max(height, *(int(row) for _, row in places))
                    tail = block[-256:]
            width = max(sum((c - 64) * 26**i for i, c in enumerate(n[::-1])) for n in letters)
            if height * width > MAX_SHEET_CELLS:
                return False
    return True


def _sheets(data: bytes, sheet: str | int | None) -> dict[str, Rows | None]:
    """Every sheet's name, with the rows of the one asked for, or else of each visible one."""
    sheets: dict[str, Rows | None] = {}
    with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
        for place, about in enumerate(book.sheets_metadata):
            shown = about.visible == SheetVisibleEnum.Visible
            wanted = shown if sheet is None else sheet in (place, about.name)
            sheets[about.name] = None
            if wanted and about.typ == SheetTypeEnum.WorkSheet:
                page = book.get_sheet_by_index(place, load_merged_cells=False)
                sheets[about.name] = page.to_python(skip_empty_area=False, preserve_errors=True)
    return sheets


def _choose(sheets: dict[str, Rows | None], sheet: str | int | None) -> Rows:
    """The sheet asked for, or the only one that holds a table of numbers."""
    opened = {name: rows for name, rows in sheets.items() if rows is not None}
    if not opened:
        raise ValueError(f"There is no sheet={sheet!r} to read. The sheets are {list(sheets)}.")
    filled = [name for name, rows in opened.items() if rows]
    tables = [
        name
        for name in filled
        if sum(any(is_number(str(cell)) for cell in row) for row in opened[name][:100]) > 1
    ]
    names = tables or filled or list(opened)[:1]
    if len(names) > 1:
        raise ValueError(f"The sheets {names} each hold a table. Choose one: sheet={names[0]!r}.")
    return opened[names[0]]


def _text(cell: Any, decimal: str) -> str:
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        # Written as 1.2340, a true number cannot be mistaken for 1.234 meaning thousands.
        return (text + "0" * (text[-4:-3] == ".")).replace(".", decimal)
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    if isinstance(cell, str) and re.match("'" + FORMULA, cell):
        return "'" + cell  # the first apostrophe is taken off again, as it is in any CSV file
    return cell.value if isinstance(cell, CellError) else str(cell)
