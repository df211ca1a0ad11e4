"""Separate a table's measurements from its labels, and say what was done."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from html import escape
from typing import Any, Literal

import numpy as np
import pandas as pd

from .cells import CODE
from .roles import CLASS_NAME, MAX_CLASSES, Role, find_roles, words

MAX_DROPPED = 0.1  # the share of rows that missing="auto" will give up before it fills instead


@dataclass(repr=False, eq=False)
class Prepared:
    """A table made ready for a map. `features` and `labels` keep the table's own index."""

    features: pd.DataFrame
    labels: pd.Series | None
    notes: list[str]
    _table: pd.DataFrame
    _kept: np.ndarray  # the positions in the table of the rows of `features`

    def join(self, results: pd.DataFrame) -> pd.DataFrame:
        """The whole table with each row's results beside it, blank for rows that were dropped.

        Unlike `DataFrame.join`, this is right when the index repeats or a column name is taken.
        """
        results = pd.DataFrame(results)
        if not results.index.equals(self.features.index):
            raise ValueError("The results must have the same rows as `features`, in that order.")
        if len(results) < len(self._table):  # whole numbers stay whole beside the blanks
            results = results.astype(dict.fromkeys(results.select_dtypes("integer"), "Int64"))
        results = results.rename(columns={name: f"{name}_map" for name in self._table})
        joined = self._table.reset_index(drop=True).join(results.set_axis(self._kept))
        return joined.set_axis(self._table.index)

    def _summary(self) -> str:
        rows, columns = self.features.shape
        return f"{rows:,} row(s) of {columns:,} measurement(s): {_names(self.features, 15)}."

    def __repr__(self) -> str:
        return "\n- ".join([self._summary(), *self.notes])

    def _repr_html_(self) -> str:
        items = "".join(f"<li>{escape(note)}</li>" for note in self.notes)
        return (  # the classes keep MathJax away from a $ in a column's name
            '<div class="tex2jax_ignore mathjax_ignore">'
            f"<p><b>{escape(self._summary())}</b></p><ul>{items}</ul></div>"
        )


def prepare(
    frame: pd.DataFrame,
    label: Hashable | None = None,
    *,
    missing: Literal["auto", "drop", "fill"] = "auto",
    keep: str | Iterable[Hashable] = (),
    leave_out: str | Iterable[Hashable] = (),
) -> Prepared:
    """Pick out the columns that a map can learn from. Nothing is scaled.

    label      The column that names or classes the rows. None guesses; False means no labels.
    missing    "drop" the rows that have gaps, or "fill" each gap with its column's median.
               "auto" drops, unless that would cost more than a tenth of the rows.
    keep       Columns to use whatever they look like. Text becomes a 0/1 column for each value.
    leave_out  Columns not to use.
    """
    table = _checked(frame)
    if missing not in ("auto", "drop", "fill"):
        raise ValueError(f'missing= is "auto", "drop" or "fill", not {missing!r}.')
    kept, unwanted = _named(keep, table, "keep"), _named(leave_out, table, "leave_out")
    chosen = [] if label is None or label is False else _named([label], table, "label")
    if both := [name for name in kept if name in unwanted]:
        raise ValueError(f"{_names(both)} cannot be in both keep= and leave_out=.")

    notes = [f"Left out {_names(unwanted)}, as you asked."] if unwanted else []
    rest = [name for name in table if name in kept or name not in unwanted + chosen]
    columns = {name: _as_numbers(table[name].reset_index(drop=True), notes) for name in rest}
    roles = dict(zip(rest, find_roles(list(columns.values())), strict=True))
    roles |= dict.fromkeys(kept, Role.MEASUREMENT)
    if label is None:
        chosen = _guess_label(roles, notes)
    notes += _reasons({name: role for name, role in roles.items() if name not in chosen})
    used = [_measured(columns[name], notes) for name in rest if roles[name] is Role.MEASUREMENT]
    if not used:
        raise ValueError(" ".join(["The table has no column of measurements.", *notes]))

    features = _without_gaps(pd.concat(used, axis="columns"), missing, notes)
    positions = features.index.to_numpy()
    features = features.set_axis(table.index[positions])
    labels = table[chosen[0]].iloc[positions] if chosen else None
    if labels is not None and labels.isna().any():
        notes.append(f"{labels.isna().sum():,} row(s) have no label.")
    if table.index.has_duplicates:
        notes.append(
            "The table's index repeats, so pandas' join would mix up its rows. "
            "Use this object's own .join(results)."
        )
    return Prepared(features, labels, notes + _dominance(features), table, positions)


def _checked(frame: Any) -> pd.DataFrame:
    if not isinstance(frame, pd.DataFrame | pd.Series | np.ndarray):
        raise TypeError(
            f"prepare takes a DataFrame, not a {type(frame).__name__}. "
            "For a file, write prepare(read_table(path))."
        )
    table = pd.DataFrame(frame)
    if table.empty:
        raise ValueError("The table is empty: it has no rows or no columns.")
    if table.columns.has_duplicates:
        repeated = table.columns[table.columns.duplicated()].unique()
        raise ValueError(f"More than one column is called {_names(repeated)}. Rename them.")
    return table


def _named(names: Any, table: pd.DataFrame, argument: str) -> list[Hashable]:
    names = [names] if isinstance(names, str | int) else list(names)
    for name in names:
        if not isinstance(name, Hashable):
            raise TypeError(f"{argument}= takes a column's name, not a {type(name).__name__}.")
        if name not in table.columns:
            near = get_close_matches(str(name), list(map(str, table)), n=1)
            hint = f"Did you mean {near[0]!r}?" if near else f"It has {_names(table, 30)}."
            raise ValueError(
                f"{argument}= names {name!r}, but the table has no such column. {hint}"
            )
    return names


def _names(names: Iterable[Hashable], most: int = 8) -> str:
    shown = [repr(name) if isinstance(name, str) else str(name) for name in names]
    return ", ".join(shown[:most]) + (f" and {len(shown) - most:,} more" if shown[most:] else "")


def _as_numbers(column: pd.Series, notes: list[str]) -> pd.Series:
    """The column as plain NumPy numbers if it holds numbers, in whatever type they came."""
    if column.dtype.kind in "OU" and not isinstance(column.dtype, pd.CategoricalDtype):
        first = column.dropna().iloc[:1000].astype(object)
        if pd.to_numeric(first, errors="coerce").notna().mean() < 0.5:
            return column
        numbers = pd.to_numeric(column.astype(object), errors="coerce")
        if len(strays := column[numbers.isna() & column.notna()]):
            notes.append(
                f"{column.name!r} is mostly numbers, but {len(strays):,} cell(s) hold text such as "
                f"{strays.iloc[0]!r}. Mend those cells to use the column."
            )
            return column
        if any(CODE.fullmatch(cell) for cell in column.unique() if isinstance(cell, str)):
            return column
        column = numbers
    if column.dtype.kind not in "iufb":
        return column
    if column.dtype.kind != "f" and not column.hasnans:
        return column.astype("int64" if column.dtype.itemsize < 8 else column.dtype.type)
    values = column.to_numpy(dtype=float, na_value=np.nan)
    if (infinite := np.isinf(values)).any():
        notes.append(f"{infinite.sum():,} infinite value(s) in {column.name!r} count as gaps.")
        values = np.where(infinite, np.nan, values)
    return pd.Series(values, name=column.name)


def _guess_label(roles: dict[Hashable, Role], notes: list[str]) -> list[Hashable]:
    order = [Role.CATEGORY, Role.CLASS, Role.NAME]
    candidates = [name for role in order for name in roles if roles[name] is role]
    if not candidates:
        return []
    name = max(candidates, key=lambda name: bool(CLASS_NAME.fullmatch(words(name))))
    notes.append(
        f"Took the labels from {name!r}, which {roles[name].value}. The map does not learn from "
        "labels. Choose others with label=, or make it a measurement with keep=."
    )
    return [name]


def _reasons(roles: dict[Hashable, Role]) -> list[str]:
    notes = []
    for role in Role:
        names = [name for name in roles if roles[name] is role]
        if names and role is not Role.MEASUREMENT:
            subject = "each" if names[1:] else "it"
            notes.append(f"Left out {_names(names)}, because {subject} {role.value}.")
    if notes:
        notes[-1] += " To use a column that was left out, name it in keep=."
    return notes


def _measured(column: pd.Series, notes: list[str]) -> pd.Series | pd.DataFrame:
    """A column that is to be used, as numbers."""
    if column.isna().all():
        raise ValueError(f"{column.name!r} is empty, so it cannot be kept.")
    if column.dtype.kind in "iuf":
        return column
    if not isinstance(column.dtype, pd.CategoricalDtype) and column.dtype.kind in "OU":
        numbers = pd.to_numeric(column.astype(object), errors="coerce")
        if numbers.count() == column.count():
            return numbers
    if column.nunique() > MAX_CLASSES:
        raise ValueError(
            f"{column.name!r} is not numbers, and has {column.nunique():,} different values. "
            f"keep= can turn at most {MAX_CLASSES} into 0/1 columns. Make it numbers first."
        )
    flags = pd.get_dummies(column, prefix=str(column.name), prefix_sep="=", dtype=float)
    notes.append(f"Turned {column.name!r} into {flags.shape[1]} columns of 0 and 1.")
    return flags.where(column.notna(), axis="index")


def _without_gaps(features: pd.DataFrame, missing: str, notes: list[str]) -> pd.DataFrame:
    gaps = features.isna()
    partial, blank = gaps.any(axis="columns"), gaps.all(axis="columns")
    if not partial.any():
        return features
    where = _names(features.columns[gaps.any()])
    cost = f"{partial.sum():,} of {len(features):,} rows"
    if missing == "drop" and partial.all():
        raise ValueError(
            f'Every row has a gap, in {where}. Pass missing="fill", or name columns in leave_out=.'
        )
    if missing == "drop" or (missing == "auto" and partial.mean() <= MAX_DROPPED):
        advice = ' To keep them, pass missing="fill".' if (partial & ~blank).any() else ""
        notes.append(f"Dropped {cost}, which have gaps in {where}.{advice}")
        return features[~partial]
    if blank.any():
        notes.append(f"Dropped {blank.sum():,} row(s) with no measurements at all.")
    if (counts := gaps[~blank].sum()).any():
        notes.append(
            f"Filled {counts.sum():,} gap(s) in {_names(counts.index[counts > 0])} with the "
            f'column\'s median, which makes those rows look more ordinary. missing="drop" would '
            f"drop {cost} instead."
        )
    return features[~blank].fillna(features.loc[:, gaps.any()].median())


def _dominance(features: pd.DataFrame) -> list[str]:
    """A column's share of the variance is its share of the mean squared distance between rows."""
    with np.errstate(all="ignore"):
        variances = np.array([column.to_numpy(float).var() for _, column in features.items()])
        shares = variances / variances.sum()
    if len(shares) < 2 or not np.isfinite(shares).all():
        return []
    name = _names([features.columns[shares.argmax()]])
    share = f"{np.floor(shares.max() * 1000) / 10:g}% of the squared distance between rows"
    if shares.max() < np.clip(2 / len(shares), 0.3, 0.8):
        return [f"Unscaled, no one column would dominate: the widest, {name}, makes up {share}."]
    return [
        f"Unscaled, {name} would dominate: it makes up {share}. "
        'Give the map scale="standard" to even that out.'
    ]
