"""Read a table from a file, as people really save one."""

import codecs
import csv
import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, Literal

import pandas as pd
from bs4 import UnicodeDammit

from ..progress import progress
from .cells import FORMULA
from .columns import Rules, parse
from .layout import find_layout
from .lines import Line, find_separator, records
from .sources import contents
from .workbooks import OLD_EXCEL, ZIP, sheet_lines

MAX_LINES = 20_000_000
NOT_A_TABLE = re.compile(r'\s*(<[?!a-zA-Z][^,;\t]*>\s*<|\{\s*"|\[\s*[{\[]|%PDF|\{\\rtf)')


def read_table(
    source: Any,
    *,
    separator: str | None = None,
    decimal: Literal[".", ","] | None = None,
    header: bool | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    missing: Any = (),
    text_columns: str | Iterable[str] = (),
    skip_lines: int | Iterable[int] = (),
    totals: Literal["drop", "keep"] | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV, text, Excel or OpenDocument file.

    `source` is a path, bytes, an open file or an upload button. The rest is worked out from the
    file, and an error names the argument to pass when it cannot be:

    separator     The character between cells; " " for any run of spaces and tabs.
    decimal       The decimal mark, "." or ",". The other one may set off thousands.
    header        Whether the table starts with column names. If not, they are column_1, ...
    encoding      For text that is not UTF-8, UTF-16 or Western Windows, such as "cp1251".
    sheet         A workbook's sheet, by name or by position from 0.
    missing       More ways of writing a gap, such as [-999, "unknown"].
    text_columns  Columns to leave as they were written.
    skip_lines    How many lines to ignore at the top, or a list of line numbers from 1.
    totals        "drop" or "keep" a last row that is headed Total, Sum or Mean.
    """
    for name, value, allowed in [
        ("decimal", decimal, (".", ",")),
        ("header", header, (True, False)),
        ("totals", totals, ("drop", "keep")),
    ]:
        if value is not None and (value not in allowed or type(value) is int):
            raise ValueError(f"{name}= is {allowed[0]!r} or {allowed[1]!r}, not {value!r}.")
    if separator is not None and not re.fullmatch(r"[!#-~ \t]", separator):
        raise ValueError(f'separator= is one character, such as ";" or " ", not {separator!r}.')

    notes: list[str] = []
    data = contents(source)
    if isinstance(data, bytes) and data.startswith((ZIP, OLD_EXCEL)):
        texts, separator = [_tidy(row) for row in sheet_lines(data, sheet, decimal or ".")], ","
    else:
        texts = _split(data if isinstance(data, str) else _decode(data, encoding, notes))
    del data
    if hint := texts and re.fullmatch(r'"?sep=([,;|\t])"?[,;\t]*', texts[0]):  # a line for Excel
        texts[0], separator = "", separator or hint[1]
    skipped = range(1, skip_lines + 1) if isinstance(skip_lines, int) else set(skip_lines)

    def lines() -> Iterator[Line]:
        numbered = enumerate(texts, 1)
        return (line for line in numbered if line[0] not in skipped) if skipped else numbered

    try:
        with progress("Reading", 3, "pass") as reached:
            separator = separator or find_separator(list(islice(lines(), 5000)))
            reached(1)
            layout = find_layout(
                list(records(lines(), separator)), separator, header, totals, notes
            )
            texts.clear()
            reached(2)
            names = _unique(layout.names)
            rules = Rules(decimal, {str(mark) for mark in _listed(missing)}, _listed(text_columns))
            if unknown := [name for name in rules.text_columns if name not in names]:
                raise ValueError(
                    f"text_columns= names {unknown}, but the columns are {names[:30]}."
                )
            frame = parse(layout, names, separator, rules, notes)
    except (csv.Error, pd.errors.ParserError) as error:
        raise ValueError(
            f"The file cannot be cut into cells ({str(error).strip()}). Look for a stray "
            'quotation mark ("), or pass separator=.'
        ) from error
    unnamed = [name for name, written in zip(names, layout.names, strict=True) if not written]
    frame = frame.drop(columns=[name for name in unnamed if frame[name].isna().all()])
    if frame.empty:
        raise ValueError("The file holds no table: every cell is a gap.")
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return frame


def _listed(values: Any) -> list[Any]:
    return [values] if isinstance(values, str | int | float) else list(values)


def _decode(data: bytes, encoding: str | None, notes: list[str]) -> str:
    asked = [codecs.lookup(encoding).name] if encoding else []
    text = UnicodeDammit(data, known_definite_encodings=asked, user_encodings=["utf-8", "cp1252"])
    used = text.original_encoding
    if data and asked and [used] != asked:
        raise ValueError(f"The file is not in {encoding}. Try it without encoding=.")
    if data and text.contains_replacement_characters:
        raise ValueError(
            'The file cannot be read as text. Name its encoding, such as encoding="cp1251", '
            'or save it again as "CSV UTF-8".'
        )
    if not asked and used and not used.startswith("utf"):
        notes.append(
            f"The file is not UTF-8, and was read as {used}. If some letters look wrong, "
            'name its encoding, such as encoding="cp1251".'
        )
    return text.unicode_markup or ""


def _split(text: str) -> list[str]:
    if NOT_A_TABLE.match(text[:500]) or re.search("[\x01-\x08\x0e-\x19]", text[:5000]):
        raise ValueError(
            "The file is not a table: it looks like a web page, JSON, a picture or an archive. "
            "Unpack it, or save the table as .csv or .xlsx."
        )
    lines = _tidy(text).removesuffix("\x1a").split("\n", MAX_LINES)  # \x1a ends a DOS file
    if len(lines) > MAX_LINES and lines[-1]:
        raise ValueError(f"The file has more than {MAX_LINES:,} lines, which is the limit.")
    return lines


def _tidy(text: str) -> str:
    """One kind of line end, one way to write é, and nothing invisible that parsers trip on."""
    for old, new in [
        ("\r\n", "\n"),
        ("\r", "\n"),
        ("\f", " "),
        ("\v", " "),
        ("\0", ""),
        ("\ufeff", ""),
    ]:
        if old[0] in text:
            text = text.replace(old, new)
    return unicodedata.normalize("NFC", text)


def _unique(written: list[str]) -> list[str]:
    """A name for each column: column_3 where there is none, and x_3 if x is taken."""
    names: dict[str, None] = {}
    for place, text in enumerate(written, 1):
        name = re.sub("^'" + FORMULA, "", " ".join(text.split())) or f"column_{place}"
        while name in names:
            name = f"{name}_{place}"
        names[name] = None
    return list(names)
