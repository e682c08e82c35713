"""The tables that people bring: data frames, dicts of columns, structured arrays and plain rows."""

import csv
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core


def _in_numbers(name: object, values: Any) -> tuple[str, NDArray[np.float64]]:
    """Times become seconds, and a column of text is all gaps."""
    if getattr(getattr(values, "dtype", None), "tz", None):
        values = values.dt.tz_localize(None)
    column = np.asarray(values)
    if column.dtype.kind == "M":
        column = column - column[:1]
    if column.dtype.kind == "m":
        return f"{name} (s)", column / np.timedelta64(1, "s")
    if column.dtype.kind == "c":
        raise ValueError(f"{name} holds complex numbers. Give real ones.")
    try:
        numbers = values.to_numpy(float, na_value=np.nan) if hasattr(values, "to_numpy") else column
        return str(name), np.asarray(numbers, np.float64)
    except (TypeError, ValueError):
        return str(name), np.full(column.shape, np.nan)


def names_and_rows(table: Any) -> tuple[list[str], NDArray[Any]]:
    """There are no names if the columns have none, or are merely numbered."""
    if hasattr(table, "to_frame"):
        # A series is one column, or if names index it, one row.
        table = table.to_frame().T if table.index.inferred_type == "string" else table.to_frame()
    if hasattr(table, "reset_index"):
        # An index that only counts the rows says nothing.
        if table.index.names != [None] or table.index.dtype.kind in "fmM":
            table = table.reset_index()
    if hasattr(table, "items"):
        items = list(table.items())
    elif getattr(getattr(table, "dtype", None), "names", None):
        items = [(name, table[name]) for name in table.dtype.names]
    else:
        return [], np.asarray(table)
    columns = [_in_numbers(name, values) for name, values in items]
    if len({column.shape for _, column in columns}) != 1:
        raise ValueError("the columns are not all of one length. Give each a value for every row.")
    has_names = any(isinstance(name, str) for name, _ in items)
    rows = np.stack([column for _, column in columns], axis=-1)
    return [name for name, _ in columns] if has_names else [], rows


def write_table(path: Path, table: Any) -> None:
    names, rows = names_and_rows(table)
    if names:
        rows = rows.reshape(-1, len(names))
    if rows.ndim > 0 and len(rows) >= _core.most_table_lines:
        raise ValueError(
            f"the table has {len(rows)} rows, and the limit is {_core.most_table_lines - 1}. "
            "Keep only the part that you need."
        )
    with open(path, "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([names] if names else [])
        np.savetxt(file, rows, "%.17g", ",")
