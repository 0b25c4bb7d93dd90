"""A CSV, TSV or xlsx file as delimited text, one piece per sheet."""

import csv
import io
import os
import re
import zipfile
from pathlib import Path
from typing import BinaryIO, NamedTuple

from bs4 import UnicodeDammit
from python_calamine import CalamineError, CalamineWorkbook

from rocviz.text import listed

Source = str | os.PathLike[str] | BinaryIO

MOST_BYTES, MOST_CELLS = 2 * 10**9, 10**8
NOT_A_TABLE = "This is not a CSV, TSV or xlsx file, or it is damaged. Save it again as one of those."
START_LENGTH = 2**18  # the header is looked for in this much text


class Sheet(NamedTuple):
    start: str
    whole: Path | BinaryIO  # pandas reads a path on every core, and an open file on only one
    encoding: str = "utf-8"


def sheets(source: Source, sheet: str | None = None) -> dict[str, Sheet]:
    """The text of each sheet, or of the one named. A text file is a single sheet with no name."""
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        if not path.is_file():
            raise ValueError(f"There is no file at {str(source)!r}. Check its name and its folder.")
        with path.open("rb") as file:
            return _sheets_in(file, sheet, path.resolve())
    return _sheets_in(source, sheet)


def _sheets_in(file: BinaryIO, sheet: str | None, path: Path | None = None) -> dict[str, Sheet]:
    _refuse_if_large(file.seek(0, os.SEEK_END), "The file is")
    file.seek(0)
    start = file.read(START_LENGTH)
    if start.startswith(b"PK\x03\x04"):
        try:
            return _workbook(file, sheet)
        except (zipfile.BadZipFile, CalamineError) as error:
            raise ValueError(NOT_A_TABLE) from error
    decoded = UnicodeDammit(_excerpt(start, file), user_encodings=["utf-8", "cp1252"])
    text = decoded.unicode_markup or ""
    if "\0" in text:
        raise ValueError(NOT_A_TABLE)
    return {"": Sheet(text[:START_LENGTH], path or file, decoded.original_encoding or "utf-8")}


def _excerpt(start: bytes, rest: BinaryIO) -> bytes:
    """The start and the next part that is not plain ASCII, as decoding all of a large file is slow."""
    excerpt = start
    while block := rest.read(START_LENGTH):
        if not block.isascii() or b"\0" in block:
            excerpt += block
            if block[-1:].isascii():  # or else a letter may be cut in two
                break
    return excerpt


def _refuse_if_large(size: int, subject: str) -> None:
    if size > MOST_BYTES:
        raise ValueError(
            f"{subject} {size / 1e9:.2f} GB, and the limit is {MOST_BYTES / 1e9:g} GB. "
            "Save only the columns that you need, or a sample of the rows."
        )


def _workbook(file: BinaryIO, wanted: str | None) -> dict[str, Sheet]:
    with zipfile.ZipFile(file) as archive:
        _refuse_if_large(sum(part.file_size for part in archive.infolist()), "Unpacked, the workbook is")
        for name in archive.namelist():
            with archive.open(name) as part:
                _refuse_if_vast(part.read(4096))
    file.seek(0)
    book = CalamineWorkbook.from_filelike(file)
    if wanted is not None and wanted not in book.sheet_names:
        raise ValueError(f"There is no sheet {wanted!r}. The sheets are {listed(book.sheet_names, 20)}.")
    texts = {}
    for name in book.sheet_names if wanted is None else [wanted]:
        text = io.StringIO()
        csv.writer(text, delimiter="\t").writerows(book.get_sheet_by_name(name).to_python(skip_empty_area=False))
        whole = text.getvalue()
        texts[name] = Sheet(whole[:START_LENGTH], io.BytesIO(whole.encode()))
    return texts


def _refuse_if_vast(start_of_part: bytes) -> None:
    """One stray cell far from the table makes a tiny file into billions of empty cells."""
    if corner := re.search(rb'<dimension ref="(?:\w+:)?([A-Z]+)(\d+)"', start_of_part):
        columns = sum((letter - 64) * 26**place for place, letter in enumerate(corner[1][::-1]))
        if columns * int(corner[2]) > MOST_CELLS:
            raise ValueError(
                f"A sheet reaches to cell {(corner[1] + corner[2]).decode()}, past the limit of {MOST_CELLS:,} "
                "cells. Copy the table to a new workbook."
            )
