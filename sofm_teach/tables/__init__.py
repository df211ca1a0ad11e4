"""A student's own table: read it, pick out its measurements, and write the results."""

from sofm_teach.tables.preparing import Prepared, prepare
from sofm_teach.tables.reading import read_table
from sofm_teach.tables.writing import write_table

__all__ = ["Prepared", "prepare", "read_table", "write_table"]
