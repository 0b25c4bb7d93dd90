"""Build the site, its slides and its handouts: python -m tools.site [SITE] [--lessons FOLDER]"""

import argparse
from pathlib import Path

from tools.site import ROOT
from tools.site.build import build


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.site")
    parser.add_argument("site", nargs="?", type=Path, default=ROOT / "build" / "site")
    parser.add_argument("--lessons", type=lambda folder: Path(folder).expanduser(), help="your own notebooks")
    options = parser.parse_args()
    try:
        return build(options.site, own=options.lessons)
    except ValueError as error:
        raise SystemExit(str(error)) from None


if __name__ == "__main__":
    raise SystemExit(main())
