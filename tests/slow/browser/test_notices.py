"""The site names the authors and the terms of all the code that it passes on."""

import re
from pathlib import Path
from zipfile import ZipFile

from bs4 import BeautifulSoup

from tools.site.downloads import download

ROOT = Path(__file__).parents[3]
# A mark that a library leaves in Pyodide's files, and words from its notice.
IN_PYODIDE = {
    b"PyInit__pyodide_core": "Mozilla Public License",
    b"Py_GetCopyright": "PYTHON SOFTWARE FOUNDATION",
    b"ffi_prep_cif": "Anthony Green",
    b"expat_2": "Thai Open Source Software Center",
    b"ZSTD_": "Meta Platforms",
    b"libbzip2": "Julian R Seward",
    b"deflate 1": "Mark Adler",
    b"libmpdec": "Stefan Krah",
    b"Hacl_Hash": "INRIA",
    b"mimalloc": "Daan Leijen",
    b"MiniLZ4": "Pierre Curto",
    b"__cxa_throw": "LLVM",
    b"PyInit_unicodedata": "Unicode, Inc.",
    b"PyInit__random": "Makoto Matsumoto",
}


def notices_of(site):
    links = BeautifulSoup((site / "credits.html").read_bytes(), "html.parser").select("article a[href$='.txt']")
    return "\n".join((site / link["href"]).read_text(encoding="utf-8") for link in links)


def test_each_library_in_pyodide_has_its_notice(site, with_python):
    pyodide, text = download(ROOT / "build" / "downloads") / "node_modules" / "pyodide", notices_of(site)
    program = b"".join(path.read_bytes() for path in pyodide.glob("pyodide.asm.*"))
    assert [mark for mark, words in IN_PYODIDE.items() if mark not in program or words not in text] == []
    assert "NumPy Developers" in text


def test_a_new_pin_of_pyodide_links_no_library_without_a_notice(site, with_python):
    with ZipFile(download(ROOT / "build" / "downloads") / "node_modules/pyodide/python_stdlib.zip") as library:
        settings = library.read(next(name for name in library.namelist() if "_sysconfigdata" in name)).decode()
    flags = re.search(r"(?s)'LOCALMODLIBS':(.*?)'[A-Z_]+':", settings)[1]
    linked = set(re.findall(r"(?:(?<!\w)-l|/lib(?=\w+\.a))(\w+)", flags)) - {"m"}
    named = re.findall(r"(?m)^(?:lib)?(\w+):$", notices_of(site).replace("bzip2:", "bz2:"))
    assert {"zstd", "expat"} <= linked <= set(named)


def test_the_scripts_and_styles_of_others_have_their_notices(site, with_python):
    text = notices_of(site)
    for name, words in {
        "pygments.css": "pygments: LICENSE",
        "mystnb*.css": "ExecutableBookProject",
        "reveal.js": "Hakim El Hattab",
        "zip.js": "Gildas Lormeau",
    }.items():
        assert any(site.rglob(name)) and words in text, name
    ours = {path.name for path in (ROOT / "tools" / "site" / "built").iterdir()} | {"python.js", "search-index.js"}
    assert {path.name for path in (site / "_static").glob("*.js")} <= ours | {"zip.js"}


def test_no_notice_is_a_blank_form(site):
    assert re.findall(r"<year> <(?:copyright holders|owner)>", notices_of(site)) == []
