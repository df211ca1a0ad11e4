"""What a single cell's text can mean: a number, a gap, a date."""

import re
from collections.abc import Iterable

MISSING = frozenset({"", "?", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "<NA>"})
# Among words these could be real answers, so they mark a gap only among numbers.
NO_NUMBER = MISSING | {"-", "--", "–", "—", ".", "..", "na", "NAN", "None", "none", "missing"}

SPACERS = " '’\u00a0\u202f\u2009"  # set between thousands
UNIT = re.compile(r"^[$€£¥]\s*|\s*[%$€£¥]$")
CODE = re.compile(r"0\d+|\d{16,}")  # digits that a number would not give back, such as 007
DATE = re.compile(
    r"(\d{4}[-/]\d\d?([-/]\d\d?)?|\d\d?[-/. ](\d\d?|[A-Za-z]{3,9})[-/. ]\d{2,4}"
    r"|[A-Za-z]{3,9} \d\d?, \d{4}|\d\d?:\d\d(:\d\d)?)([ T].*)?"
)
# The apostrophe that keeps a spreadsheet from running such text as a formula goes before this.
FORMULA = r"(?='*[=+\-@\t\r])"


def _number(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{thousands}{SPACERS}]\d{{3}})+)"
    digits = rf"(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?"
    return re.compile(rf"[-+−]?(?:{digits}|(?i:inf|infinity))")


NUMBER = {".": _number(".", ","), ",": _number(",", ".")}  # by decimal mark


def marks(cell: str) -> list[str]:
    """The decimal marks under which a cell is a number: none, one or, as for 1,234, both."""
    return [mark for mark, number in NUMBER.items() if number.fullmatch(cell)]


def is_number(cell: str) -> bool:
    """Whether the writer meant a number, counting $5, 5%, and the accountant's (5) and 5-."""
    return bool(marks(UNIT.sub("", cell.strip("()").removesuffix("-"))))


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark, if some cells show it beyond doubt and none show the other."""
    sure = {found[0] for found in map(marks, cells) if len(found) == 1}
    return sure.pop() if len(sure) == 1 else None


_PLAIN = {
    mark: str.maketrans({mark: ".", "−": "-"} | dict.fromkeys(other + SPACERS, ""))
    for mark, other in (".,", ",.")
}


def to_number(cell: str, mark: str) -> float:
    """The value of a cell that `NUMBER[mark]` matches."""
    return float(cell.translate(_PLAIN[mark]))
