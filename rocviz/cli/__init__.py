"""The entry point of the rocviz command. Each command is a module here, with `add_arguments` and `run`."""

import argparse
import io
import os
import sys
from collections.abc import Container, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from rocviz.inputs import Option, OptionError

COMMANDS = {
    "lessons": "copy the lessons to a folder, and update those that hold no work of yours",
    "lab": "copy the lessons, then open them in JupyterLab (options after -- go to Jupyter)",
    "report": "turn a file of labels and scores into one HTML page",
    "handouts": "write worksheets for practice, or each student's own homework",
}


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    words = list(sys.argv[1:] if argv is None else argv)
    own = words.index("--") if "--" in words and words[0] == "lab" else len(words)
    try:
        options = _parser(words[:1]).parse_args(words[:own], argparse.Namespace(for_jupyter=words[own + 1 :]))
        options.run(options)
        print(end="", flush=True)
    except BrokenPipeError:  # as after `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python complains when it flushes on the way out
        return 141
    except (ValueError, OSError, ModuleNotFoundError) as error:  # a downloaded lesson installs no JupyterLab
        print(f"rocviz: {error.worded(_as_flag) if isinstance(error, OptionError) else error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parser(loaded: Container[str]) -> argparse.ArgumentParser:
    """It lists every command, but imports only those in `loaded`, so that a report does not wait for Jupyter."""
    parser = argparse.ArgumentParser(prog="rocviz", description="Learn classification metrics, and report on your own.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, purpose in COMMANDS.items():
        command = commands.add_parser(name, help=purpose, description=purpose)
        command.register("action", None, _Once)
        command.register("type", Path, _with_home_expanded)
        if name in loaded:
            module = import_module(f"rocviz.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser


class _Once(argparse.Action):
    """Stores an option's value. argparse's own action would let a second value replace the first in silence."""

    def __call__(self, parser: Any, options: argparse.Namespace, value: Any, flag: str | None = None) -> None:
        given = vars(options).setdefault("given", set())
        if self.dest in given:
            parser.exit(1, f"rocviz: {flag} can be given only once.\n")
        given.add(self.dest)
        setattr(options, self.dest, value)


def _with_home_expanded(word: str) -> Path:
    return Path(os.path.expanduser(word))  # noqa: PTH111 (Path.expanduser fails on a name such as ~draft.html)


def flag_of(name: str) -> str:
    return "--id" if name == "ids" else f"--{name.replace('_', '-')}"


def _as_flag(option: Option) -> str:
    flag = flag_of(option.name)
    return flag if option.value is None or option.value is True else f"{flag} {option.value!r}"
