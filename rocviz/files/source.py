"""A file as rows of text, whatever it was saved as."""

import csv
import gzip
import io
import json
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Any, NamedTuple

from bs4 import UnicodeDammit

from rocviz.errors import Option, OptionError
from rocviz.text import exact

Source = str | os.PathLike[str] | IO[bytes]
Row = list[str]

MOST_BYTES, MOST_IN_A_CELL, MOST_PARQUET_CELLS = 2 * 10**9, 2 * 10**7, 10**8
SAMPLE_ROWS = 300
SEPARATORS = "\t;|, "  # a comma comes late, as it may be a decimal mark
NOT_A_TABLE = "This is not a CSV, TSV, xlsx, Parquet or JSON lines file, or it is damaged."


class Grid(NamedTuple):
    """Rows of cells: a sheet of a workbook, records under their keys, or a text cut at a separator."""

    rows: Callable[[], Iterator[Row]]
    name: str = ""
    hidden: bool = False
    first_row: int = 1  # 0 where the header is not a row of the file
    separator: str = ""


class Text(NamedTuple):
    """Delimited text, whose separator is yet to be found."""

    utf8: bytes

    def lines(self) -> Iterator[str]:
        return io.TextIOWrapper(io.BytesIO(self.utf8), encoding="utf-8", newline="")

    def cut_at(self, separator: str) -> Grid:
        csv.field_size_limit(max(csv.field_size_limit(), MOST_IN_A_CELL))
        return Grid(lambda: csv.reader(self.lines(), delimiter=separator, skipinitialspace=True), separator=separator)


def contents(source: Source, encoding: str | None = None) -> Text | list[Grid]:
    """What a file holds, unpacked and decoded."""
    try:
        return _recognised(_read(source), encoding)
    except (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise ValueError(NOT_A_TABLE) from error


def _read(source: Source) -> bytes:
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        if not path.is_file():
            raise ValueError(f"There is no file at {str(source)!r}. Check its name and its folder.")
        with path.open("rb") as file:
            return _read(file)
    refuse_if_large(source.seek(0, os.SEEK_END))
    source.seek(0)
    return source.read()


def refuse_if_large(size: int, subject: str = "The file") -> None:
    if size > MOST_BYTES:
        raise ValueError(
            f"{subject} is too large: the limit is {MOST_BYTES / 1e9:g} GB. "
            "Save only the columns that you need, or a sample of the rows."
        )


def _recognised(data: bytes, encoding: str | None) -> Text | list[Grid]:
    if data.startswith(b"PAR1"):
        return [_parquet(data)]
    if data.startswith(b"\x1f\x8b"):
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MOST_BYTES + 1)
        refuse_if_large(len(data), "Unpacked, the file")
    elif data.startswith(b"PK\x03\x04"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        refuse_if_large(sum(part.file_size for part in archive.infolist()), "Unpacked, the file")
        if "[Content_Types].xml" in archive.namelist():
            return _workbook(data)
        data = _only_file(archive)
    text = _decoded(data, encoding)
    return [_records(text)] if re.match(rb'\s*\[?\s*\{\s*"', text.utf8) else text


def _only_file(archive: zipfile.ZipFile) -> bytes:
    # macOS adds hidden files of its own.
    parts = [part for part in archive.infolist() if not part.is_dir() and not Path(part.filename).name.startswith(".")]
    if len(parts) != 1:
        raise ValueError(f"The zip file holds {len(parts)} files. Unpack it, and name the one that you mean.")
    try:
        return archive.read(parts[0])
    except RuntimeError as error:
        raise ValueError("The zip file has a password, or is packed in an unusual way. Unpack it first.") from error


def _decoded(data: bytes, encoding: str | None) -> Text:
    try:
        text = (
            data.decode(encoding)
            if encoding
            else UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup
        )
    except (LookupError, UnicodeError) as error:
        raise OptionError("The file cannot be read with ", Option("encoding", encoding), f": {error}.") from error
    if text is None or "\0" in text:
        raise ValueError(f"{NOT_A_TABLE} Save it again as one of those.")
    # Files that were pasted together have a byte-order mark at each join.
    return Text(text.replace("\ufeff", "").encode())


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return exact(value)
    return "" if value is None else str(value)


def _workbook(data: bytes) -> list[Grid]:
    import openpyxl

    def rows(sheet: Any) -> Iterator[Row]:
        sheet.reset_dimensions()  # or one stray cell pads every row out to its column
        try:
            for row in sheet.iter_rows(values_only=True):
                yield list(map(_cell, row))
        except (SyntaxError, IndexError, zipfile.BadZipFile, zlib.error) as error:
            raise ValueError(NOT_A_TABLE) from error

    try:
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    except (KeyError, OSError, SyntaxError) as error:
        raise ValueError(NOT_A_TABLE) from error
    return [Grid(partial(rows, sheet), sheet.title, sheet.sheet_state != "visible") for sheet in book.worksheets]


def _parquet(data: bytes) -> Grid:
    try:
        from pyarrow import parquet, types
    except ImportError as error:
        raise ValueError("Parquet needs rocviz's parquet extra. Run pip install pyarrow, or save as CSV.") from error
    if not data.endswith(b"PAR1"):
        raise ValueError(NOT_A_TABLE)
    file = parquet.ParquetFile(io.BytesIO(data))
    if file.metadata.num_rows * file.metadata.num_columns > MOST_PARQUET_CELLS:
        raise ValueError(f"The limit for Parquet is {MOST_PARQUET_CELLS:,} cells. Save only the columns that you need.")

    def rows() -> Iterator[Row]:
        yield file.schema_arrow.names
        for batch in file.iter_batches(batch_size=10_000):
            # Arrow writes a float32 0.7 as 0.7, where Python would write 0.699999988079071.
            columns = (column.cast("string") if types.is_floating(column.type) else column for column in batch.columns)
            yield from map(list, zip(*(map(_cell, column.to_pylist()) for column in columns), strict=True))

    return Grid(rows, first_row=0)


def _records(text: Text) -> Grid:
    def records() -> Iterator[dict[str, Any]]:
        for number, line in enumerate(text.lines(), 1):
            try:
                record = json.loads(line) if line.strip() else {}
            except json.JSONDecodeError:
                record = None
            if not isinstance(record, dict):
                raise ValueError(f"Row {number} is not one JSON object. Save JSON lines, an object to a line, or CSV.")
            yield record

    def rows() -> Iterator[Row]:
        keys = list(dict.fromkeys(key for record in islice(records(), SAMPLE_ROWS) for key in record))
        yield keys
        for record in records():
            yield [_cell(record.get(key)) for key in keys]

    return Grid(rows, first_row=0)
