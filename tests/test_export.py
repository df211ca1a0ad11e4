"""An exported table opens in a spreadsheet as it was, and nothing in it runs."""

import csv

import numpy as np
import openpyxl
import pandas as pd
import pytest

from sofm_teach.tables import read_table, write_table

RISKY = ["=1+1", "+A1", "-B2", "@SUM(A1)", "{=1+1}", "'=x", "<r>x</r>", "# one", "José 猫"]
TABLE = pd.DataFrame({"=name": RISKY, "x": np.arange(len(RISKY)) - 2.5})


def cells(path):
    return list(openpyxl.load_workbook(path).active.iter_rows())


def test_text_stays_text_in_excel(tmp_path):
    write_table(TABLE, tmp_path / "a.xlsx")
    first = [(row[0].value, row[0].data_type) for row in cells(tmp_path / "a.xlsx")]
    assert first == [(text, "s") for text in ["=name", *RISKY]]


@pytest.mark.parametrize("kind", [object, "string", "category"])
def test_csv_guards_formulas_but_not_negative_numbers(tmp_path, kind):
    write_table(TABLE.astype({"=name": kind}), tmp_path / "a.csv")
    text = (tmp_path / "a.csv").read_bytes().decode("utf-8")
    assert text.startswith("\ufeff")
    rows = list(csv.reader(text[1:].splitlines()))
    assert rows[:2] == [["'=name", "x"], ["'=1+1", "-2.5"]]
    assert not any(row[0][0] in "=+-@" for row in rows)


@pytest.mark.parametrize("name", ["a.csv", "a.XLSX"])
def test_guarded_text_reads_back_as_it_was(tmp_path, name):
    write_table(TABLE, tmp_path / name)
    pd.testing.assert_frame_equal(read_table(tmp_path / name), TABLE)


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_an_index_that_identifies_rows_is_written(tmp_path, name):
    write_table(pd.DataFrame({"x": [1.5, 2.5]}, index=[3, 8]), tmp_path / name)
    assert read_table(tmp_path / name).to_dict("list") == {"row": [3, 8], "x": [1.5, 2.5]}


def test_values_that_excel_would_spoil_become_text(tmp_path):
    day = pd.Timestamp("2024-03-01 12:00")
    row = {"id": 2**60 + 1, "far": np.inf, "gap": pd.NA, "yes": True, "day": day}
    write_table(pd.DataFrame([row]), tmp_path / "a.xlsx")
    values = [cell.value for cell in cells(tmp_path / "a.xlsx")[1]]
    assert values == [str(2**60 + 1), "inf", None, True, day]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (pd.DataFrame({"x": np.zeros(1_048_576)}), "Excel holds 1,048,575 rows"),
        (pd.DataFrame({"x": ["short", "x" * 40_000]}), "Row 2, column 1"),
    ],
)
def test_a_refused_write_leaves_the_old_file_whole(tmp_path, table, message):
    path = tmp_path / "a.xlsx"
    path.write_bytes(b"old")
    with pytest.raises(ValueError, match=message):
        write_table(table, path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


def test_an_unknown_format_is_refused(tmp_path):
    with pytest.raises(ValueError, match=".csv or .xlsx"):
        write_table(TABLE, tmp_path / "a.xls")
