"""Any table, written in any supported form, reads back the same."""

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from sofm_teach.tables import read_table, write_table

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=120)

words = some.text("ab é,;|\"'=#\n", max_size=6).map(lambda middle: f"w{middle}z")
whole = some.integers(-(10**6), 10**6)
# One certain fraction in each column, as 1,234 alone is refused for being ambiguous.
fractions = some.floats(-1e9, 1e9, allow_subnormal=False) | some.just(float("nan"))


@some.composite
def tables(draw):
    rows = draw(some.integers(2, 6))

    def column(cells):
        return draw(some.lists(cells, min_size=rows, max_size=rows))

    columns = {"größe": [*column(fractions), 0.5], "n": [*column(whole), 7]}
    if draw(some.booleans()):
        columns["the name"] = [*column(words), "last"]
    return pd.DataFrame(columns)[draw(some.permutations(list(columns)))]


@seeded
@given(
    tables(),
    some.sampled_from(",;\t| "),
    some.sampled_from(".,"),
    some.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    some.sampled_from(["\n", "\r\n"]),
)
def test_text_in_any_form_reads_back_the_same(table, separator, decimal, encoding, line_end):
    gap = "NA" if separator == " " else ""
    text = table.to_csv(
        index=False, sep=separator, decimal=decimal, lineterminator=line_end, na_rep=gap
    )
    pd.testing.assert_frame_equal(read_table(text.encode(encoding)), table, rtol=1e-12)


@seeded
@given(table=tables(), suffix=some.sampled_from([".csv", ".xlsx"]))
def test_what_write_table_saves_reads_back_the_same(tmp_path_factory, table, suffix):
    path = tmp_path_factory.getbasetemp() / f"table{suffix}"
    write_table(table, path)
    pd.testing.assert_frame_equal(read_table(path), table, rtol=1e-12)
