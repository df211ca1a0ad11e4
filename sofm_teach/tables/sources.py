"""Get the bytes of a file, however it was handed over."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

MAX_BYTES = 1_000_000_000


def check_size(size: int) -> None:
    """Refuse a table that is too large for a notebook to hold."""
    if size > MAX_BYTES:
        raise ValueError(
            f"The table takes more than {MAX_BYTES:,} bytes, which is the limit. "
            "Save fewer rows or columns in a new file."
        )


def contents(source: Any) -> bytes | str:
    """What a path, bytes, an open file or an upload button holds."""
    if isinstance(source, str | os.PathLike):
        path = _existing(source)
        check_size(path.stat().st_size)
        with path.open("rb") as file:
            return contents(file)
    if isinstance(source, bytes | bytearray | memoryview):
        check_size(len(source))
        return bytes(source)
    if isinstance(source, Mapping) and "content" in source:
        return contents(source["content"])
    if callable(getattr(source, "read", None)):
        data = source.read(MAX_BYTES + 1)
        check_size(len(data))
        return data
    files = getattr(source, "value", source)
    if not isinstance(files, tuple) or not all(isinstance(file, Mapping) for file in files):
        raise TypeError(
            "read_table takes a path, bytes, an open file or an upload button, "
            f"not a {type(source).__name__}."
        )
    if not files:
        raise ValueError(
            "No file has been chosen yet. Click the button and choose one, then run this cell "
            "again. (Running the cell that makes the button empties it.)"
        )
    if len(files) > 1:
        raise ValueError(f"{len(files)} files were chosen. Pass one of them, as button.value[0].")
    return contents(files[0])


def _existing(name: str | os.PathLike[str]) -> Path:
    if isinstance(name, str) and "://" in name[:10]:
        raise ValueError("read_table does not download. Save the file, then pass its path.")
    if isinstance(name, str) and not name.isprintable() and not os.path.exists(name):
        raise ValueError(
            "That path holds a line break or a tab. Write a Windows path as r'C:\\my\\table.csv', "
            "and pass a table that you typed as io.StringIO(text)."
        )
    path = Path(name).expanduser()
    if path.is_dir():
        raise IsADirectoryError(f"{str(path)!r} is a folder. Add the file's name to the path.")
    if not path.exists():
        raise FileNotFoundError(
            f"There is no file {str(path)!r}. Check the spelling, and put the file in the "
            "notebook's folder or give its full path."
        )
    return path
