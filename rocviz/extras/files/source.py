"""A file as rows of text, whatever it was saved as."""

import csv
import gzip
import io
import json
import os
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any, NamedTuple

from bs4 import UnicodeDammit

from rocviz.extras.files.cells import UNSAVED_FORMULA, caseless
from rocviz.inputs import Option, OptionError
from rocviz.text import exact

Source = str | os.PathLike[str] | IO[bytes] | Any  # or a DataFrame
Row = list[str]

MOST_BYTES, MOST_IN_A_CELL, MOST_PARQUET_CELLS = 2 * 10**9, 2 * 10**7, 10**8
SAMPLE_ROWS = 300
SEPARATORS = "\t;|, "  # a comma comes late, as it may be a decimal mark
NOT_A_TABLE = "This is not a CSV, TSV, xlsx, Parquet or JSON lines file, or it is damaged. Save it again."
OTHER_FORMATS = {
    rb"\xd0\xcf\x11\xe0": "an old .xls workbook, or a workbook with a password",
    rb"(?s)PK.{28}mimetype.{,40}opendocument": "an OpenDocument file, such as .ods",
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|!--|\?xml|(html|head|meta|style|table)\b)": "a web page or XML",
}
# A formula that no spreadsheet has calculated. One whose result is empty text has the type "str".
NEVER_CALCULATED = re.compile(rb'f></(x:)?c>|<c (?![^>]*"str")[^>]*><f>[^<]*</f><v ?(/>|></v>)')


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

        def rows() -> Iterator[Row]:
            # Spaces at the end of a line would make one more cell, and so hide a missing one.
            lines = (line.rstrip() + "\n" for line in self.lines()) if separator == " " else self.lines()
            # One more empty row arrives at the end, unless a quote that is never closed takes it in.
            return csv.reader(chain(lines, ["\n"]), delimiter=separator, skipinitialspace=True)

        return Grid(rows, separator=separator)


def contents(source: Source, encoding: str | None = None) -> Text | list[Grid]:
    """What a file holds, unpacked and decoded."""
    if hasattr(source, "columns"):
        return [_frame(source)]
    data = _read(source)
    for start, kind in OTHER_FORMATS.items():
        if re.match(start, data):
            raise ValueError(f"This is {kind}. Open it in a spreadsheet, and save it as CSV or as a plain .xlsx file.")
    if re.match(rb"BZh\d1AY|\xfd7zXZ", data):
        raise ValueError("This file is packed with bzip2 or xz. Unpack it, or pack it with gzip.")
    if data.startswith(b"PAR1"):
        return [_parquet(data)]
    if data.startswith(b"\x1f\x8b"):
        with _library_errors(), gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            data = b"".join(islice(iter(partial(file.read, 10**6), b""), MOST_BYTES // 10**6 + 1))
        refuse_if_large(len(data), "Unpacked, the file")
    elif data.startswith(b"PK\x03\x04"):
        with _library_errors():
            archive = zipfile.ZipFile(io.BytesIO(data))
        refuse_if_large(sum(part.file_size for part in archive.infolist()), "Unpacked, the file")
        if "[Content_Types].xml" in archive.namelist():
            return _workbook(data, archive)
        data = _only_file(archive)
    text = _decoded(data, encoding)
    return [_records(text)] if re.match(rb'\s*\[?\s*\{\s*"', text.utf8) else text


@contextmanager
def _library_errors(message: str = NOT_A_TABLE) -> Iterator[None]:
    """The libraries raise errors of every type for a file that they cannot take apart."""
    try:
        yield
    except MemoryError:
        raise
    except Exception as error:
        raise ValueError(message) from error


def _read(source: Source) -> bytes:
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        if not path.is_file():
            raise ValueError(f"There is no file at {str(source)!r}. Check its name and its folder.")
        with path.open("rb") as file:
            return _read(file)
    if isinstance(source, io.TextIOBase):
        raise ValueError("This file was opened as text. Pass its path, or open it with the mode 'rb'.")
    if not hasattr(source, "seek"):
        raise ValueError(f"This needs a file's path or a DataFrame, but was given a {type(source).__name__}.")
    refuse_if_large(source.seek(0, os.SEEK_END))
    source.seek(0)
    return source.read()


def refuse_if_large(size: int, subject: str = "The file") -> None:
    if size > MOST_BYTES:
        raise ValueError(
            f"{subject} is too large: the limit is {MOST_BYTES / 1e9:g} GB. "
            "Save only the columns that you need, or a sample of the rows."
        )


def _only_file(archive: zipfile.ZipFile) -> bytes:
    # macOS adds hidden files of its own.
    parts = [part for part in archive.infolist() if not part.is_dir() and not Path(part.filename).name.startswith(".")]
    if len(parts) != 1:
        raise ValueError(f"The zip file holds {len(parts)} files. Unpack it, and name the one that you mean.")
    with _library_errors("The zip file is damaged, has a password, or is packed in an unusual way. Unpack it first."):
        return archive.read(parts[0])


def _decoded(data: bytes, encoding: str | None) -> Text:
    # Latin-1 accepts any bytes, so the library never asks a detector that only some installations have.
    usual = ["utf-8", "cp1252", "latin-1"]
    try:
        text = data.decode(encoding) if encoding else UnicodeDammit(data, user_encodings=usual).unicode_markup
    except (LookupError, UnicodeError) as error:
        line = len(data[: error.start + 1].splitlines()) if isinstance(error, UnicodeDecodeError) else 0
        problem = f"line {line} has a character that does not belong to it" if line else error
        raise OptionError("The file cannot be read with ", Option("encoding", encoding), f": {problem}.") from error
    if text is None or "\0" in text:
        line = len(data[: data.find(0) + 1].splitlines())
        raise ValueError(f"Line {line} has a zero byte, which plain text never has. {NOT_A_TABLE}")
    # Files that were pasted together have a byte-order mark at each join.
    return Text(text.replace("\ufeff", "").encode())


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return exact(value)
    return "" if value is None else str(value)


def only_columns(source: Any, wanted: set[str]) -> Source:
    """A DataFrame without its other columns, which would be slow to turn into text. A file stays as it is."""
    found = [name for name in getattr(source, "columns", ()) if caseless(name) in wanted]
    return source[found] if len(found) >= len(wanted) else source


def _frame(frame: Any) -> Grid:
    if len(set(frame.columns)) < len(frame.columns):
        raise ValueError("Two of the DataFrame's columns have the same name. Rename one.")

    def rows() -> Iterator[Row]:
        yield list(map(str, frame.columns))
        yield from map(list, zip(*(map(_cell, frame[name].to_numpy()) for name in frame.columns), strict=True))

    return Grid(rows, first_row=0)


def _workbook(data: bytes, archive: zipfile.ZipFile) -> list[Grid]:
    import openpyxl

    problem = "The workbook is damaged, or is not plain .xlsx. Open it in a spreadsheet, and save it as .xlsx or CSV."
    with _library_errors(problem), warnings.catch_warnings(action="ignore"):  # of styles and rules that we never read
        parts = (archive.read(name) for name in archive.namelist() if "worksheets/" in name)
        uncalculated = any(b"f>" in part and NEVER_CALCULATED.search(part) for part in parts)
        load = partial(openpyxl.load_workbook, read_only=True)
        book = load(io.BytesIO(data), data_only=True)
        formulas = load(io.BytesIO(data)) if uncalculated else None

    def cells(sheet: Any) -> Iterator[Any]:
        sheet.reset_dimensions()  # or one stray cell pads every row out to its column
        unread = sheet.iter_rows(values_only=True)
        while True:
            with _library_errors(problem), warnings.catch_warnings(action="ignore"):  # which must end before a yield
                batch = list(islice(unread, 1000))
            if not batch:
                return
            yield from batch

    def rows(name: str) -> Iterator[Row]:
        typed = cells(formulas[name]) if formulas else None
        for row in cells(book[name]):
            if typed:
                pairs = zip(row, next(typed), strict=True)
                row = [UNSAVED_FORMULA if value is None and formula else value for value, formula in pairs]
            yield list(map(_cell, row))

    return [Grid(partial(rows, sheet.title), sheet.title, sheet.sheet_state != "visible") for sheet in book.worksheets]


def _parquet(data: bytes) -> Grid:
    try:
        from pyarrow import parquet, types
    except ImportError as error:
        raise ValueError("Parquet needs rocviz's parquet extra. Run pip install pyarrow, or save as CSV.") from error
    with _library_errors():
        file = parquet.ParquetFile(io.BytesIO(data))
    if file.metadata.num_rows * file.metadata.num_columns > MOST_PARQUET_CELLS:
        raise ValueError(f"The limit for Parquet is {MOST_PARQUET_CELLS:,} cells. Save only the columns that you need.")

    def texts(column: Any) -> Iterator[str]:
        # Arrow writes a float32 0.7 as 0.7, and dates beyond the year 9999. Python does neither.
        by_arrow = types.is_floating(column.type) or types.is_temporal(column.type)
        return map(_cell, (column.cast("string") if by_arrow else column).to_pylist())

    def rows() -> Iterator[Row]:
        with _library_errors("A column of the Parquet file cannot be read. Save only the columns that you need."):
            yield file.schema_arrow.names
            for batch in file.iter_batches(batch_size=10_000):
                yield from map(list, zip(*map(texts, batch.columns), strict=True))

    return Grid(rows, first_row=0)


def _records(text: Text) -> Grid:
    def records() -> Iterator[dict[str, Any]]:
        for number, line in enumerate(text.lines(), 1):
            try:
                record = json.loads(line) if line.strip() else {}
            except RecursionError:
                raise ValueError(f"Row {number} is nested too deeply. Save only the columns that you need.") from None
            except ValueError:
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
