"""Guess what a column is for: a measurement, a class, a name, a date."""

import re
from enum import Enum

import numpy as np
import pandas as pd

from .cells import DATE
from .columns import is_whole

MAX_CLASSES = 30
CLASS_NAME = re.compile(
    r"(.* )?(class|label|target|category|group|type|cluster|species|cultivar|variety)"
    r"|quality|outcome|diagnosis|digit"
)
ID_NAME = re.compile(
    r"(.* )?(id|code|zip|postcode)|id .*|index|row|no|nr|unnamed 0"
    r"|(id|row|sample|case|serial|subject|patient|student|phone|sample code) (no|nr|number)"
)
DATE_NAME = re.compile(r"(.* )?(date|timestamp)")
CALENDAR = {"year": (1000, 2999), "month": (1, 12), "weekday": (0, 7)}
NO_NAME = re.compile(r"(column )?\d+")


class Role(Enum):
    """Each value ends the sentence "The column was left out, because it ..."."""

    MEASUREMENT = ""
    EMPTY = "is more than half empty"
    CONSTANT = "has the same value in every row"
    DATE = "holds dates or times"
    IDENTIFIER = "numbers the rows rather than measuring them"
    CLASS = "looks like a class: a few whole numbers that stand for groups"
    CATEGORY = "holds text"
    NAME = "holds text that differs from row to row"


def words(name: object) -> str:
    """A column's name as lower-case words: "PassengerId" is "passenger id"."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", str(name))
    return " ".join(re.findall(r"[^\W_]+", spaced.lower()))


def find_roles(columns: list[pd.Series]) -> list[Role]:
    """The role of each column. In doubt, numbers are a measurement."""
    roles = [_role(column) for column in columns]
    measured = [i for i, role in enumerate(roles) if role is Role.MEASUREMENT]
    if len(measured) < 3:
        return roles
    if _counts_rows(columns[measured[0]]):
        roles[measured.pop(0)] = Role.IDENTIFIER
    # Among 0/1 attributes or survey answers, one more column of small numbers is no class.
    coded = [i for i in measured if _is_coded(columns[i])]
    if 2 * len(coded) < len(measured) and Role.CLASS not in roles:
        for i in (measured[-1], measured[0]):
            if i in coded and NO_NAME.fullmatch(words(columns[i].name)):
                roles[i] = Role.CLASS
                break
    return roles


def _role(column: pd.Series) -> Role:
    filled, name = column.dropna(), words(column.name)
    if 2 * len(filled) < len(column):
        return Role.EMPTY
    if len(filled) > 1 and (filled == filled.iloc[0]).all():
        return Role.CONSTANT
    if column.dtype.kind in "mM":
        return Role.DATE
    if column.dtype.kind not in "iuf":
        if all(DATE.fullmatch(str(cell)) for cell in filled.iloc[:100]):
            return Role.DATE
        few = filled.nunique() <= min(MAX_CLASSES, len(filled) - 1)
        return Role.CATEGORY if few or CLASS_NAME.fullmatch(name) else Role.NAME
    if DATE_NAME.fullmatch(name):
        return Role.DATE
    if not is_whole(filled):
        return Role.MEASUREMENT
    if name in CALENDAR and filled.between(*CALENDAR[name]).all():
        return Role.DATE
    if ID_NAME.fullmatch(name) and (name not in ("index", "no") or filled.is_unique):
        return Role.IDENTIFIER
    if CLASS_NAME.fullmatch(name) and filled.nunique() <= MAX_CLASSES:
        return Role.CLASS
    return Role.MEASUREMENT


def _counts_rows(column: pd.Series) -> bool:
    """Whether the column runs 1, 2, 3, ... for too long to be chance."""
    return len(column) >= 8 and bool((np.diff(column.to_numpy()) == 1).all())


def _is_coded(column: pd.Series) -> bool:
    """Whether the column holds a few small whole numbers, each many times."""
    if not column.min() >= -1 or not column.max() <= MAX_CLASSES:
        return False
    return is_whole(column) and column.nunique() <= min(10, len(column) / 3)
