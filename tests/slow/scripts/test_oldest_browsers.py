"""The styles and scripts use nothing that the oldest supported browsers lack."""

import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
TOO_NEW = {
    "light-dark()": (".css", ":root { --page: light-dark(white, black); }"),
    "nesting": (".css", "a { color: red; & b { color: blue; } }"),
    "@starting-style": (".css", "@starting-style { a { opacity: 0; } }"),
    "grid-template-rows: subgrid": (".css", "a { grid-template-rows: subgrid; }"),
    "user-select": (".html", "<style>a { color: {{ colour }}; user-select: none; }</style>"),
    "Object.groupBy": (".js", "Object.groupBy([1], String);"),
    ".union": (".js", "new Set().union(new Set());"),
    "values().map": (".js", "new Map().values().map(String);"),
    ".showPopover": (".js", "document.body.showPopover();"),
    "Highlight": (".js", "new Highlight();"),
    "requestIdleCallback": (".js", "requestIdleCallback(print);"),
    ":has in a script": (".js", "document.querySelector('p:has(a)');"),
    "its syntax": (".js", "export const letters = /[\\p{L}--[a-z]]/v;"),
}


def faults_in(files):
    if not (ROOT / "node_modules" / "@mdn").exists():
        pytest.skip("MDN's browser data is not installed: run npm install")
    command = ["node", ROOT / "tools" / "oldest-browsers.mjs", *files]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()


def test_the_oldest_browsers_have_all_that_the_pages_need():
    files = [path for folder in ("rocviz", "tools/site") for path in (ROOT / folder).rglob("*")]
    sources = [path for path in files if path.suffix in (".css", ".html", ".js") and "built" not in path.parts[-2:]]
    assert len(sources) > 40
    assert faults_in(sources) == []


def test_a_feature_that_is_too_new_is_found(write):
    files = {name: write(text, f"{number}{kind}") for number, (name, (kind, text)) in enumerate(TOO_NEW.items())}
    found = {line.partition(" is ")[0] for line in faults_in(files.values())}
    assert found >= {f"{file}: {name}" for name, file in files.items()}
