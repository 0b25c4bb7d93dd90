"""What is handed over as a DataFrame: any file as text, and the gains table."""

import warnings

import pandas as pd

from rocviz.extras.files.cells import is_missing
from rocviz.extras.files.header import find_table
from rocviz.extras.files.source import Source
from rocviz.gains import gains
from rocviz.scores import Scores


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


def gains_table(scores: Scores, bands: int = 10) -> pd.DataFrame:
    """A row for each band of about equal size, the most suspicious first. Ties stay together, so there may be fewer.

    `from` and `to` are a band's scores, and `rate` its share of positives. `gain`, `fpr`, `ks` and `lift` are those
    of flagging it and every band above.

    >>> rv.gains_table(ten, bands=2)["positives"].tolist()
    [4, 1]
    """
    columns = gains(scores, bands)
    return pd.DataFrame(columns, index=pd.RangeIndex(1, len(columns["cases"]) + 1, name="band"))
