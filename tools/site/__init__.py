"""The static site, with its slides and handouts. docs/contributing.md has a map."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
