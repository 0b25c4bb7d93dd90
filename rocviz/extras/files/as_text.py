"""Any file as a DataFrame of text."""

import warnings

import pandas as pd

from rocviz.extras.files.cells import is_missing
from rocviz.extras.files.header import find_table
from rocviz.extras.files.source import Source


def read_table(path: Source, *, sheet: str | None = None, encoding: str | None = None) -> pd.DataFrame:
    """Every named column of a file as text, to see what it holds. The index is the file's own row numbers.

    >>> len(rv.read_table(rv.datasets.example_file()))
    4000
    """
    table = find_table(path, sheet=sheet, encoding=encoding)
    columns, notes = table.read([at for at, name in enumerate(table.names) if name])
    for note in notes:
        warnings.warn(note, stacklevel=2)
    texts = [[None if is_missing(cell) else cell.strip() for cell in column.cells] for column in columns]
    return pd.DataFrame(list(zip(*texts, strict=True)), columns[0].rows, [column.name for column in columns])
