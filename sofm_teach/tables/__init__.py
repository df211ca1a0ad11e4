"""A student's own table: read it, pick out its measurements, and write the results."""

from .preparing import Prepared, prepare
from .reading import read_table
from .writing import write_table

__all__ = ["Prepared", "prepare", "read_table", "write_table"]
