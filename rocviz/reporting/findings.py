"""A report's findings as JSON. docs/report.md describes the format."""

import hashlib
import json
import math
import os
from pathlib import Path
from typing import Any

import numpy as np

from rocviz.web.saving import require_replaceable, write_whole

FORMAT = {"format": "rocviz report", "version": 1}


def plain_data(findings: dict[str, Any]) -> dict[str, Any]:
    return FORMAT | _plain(findings)


def _plain(part: Any) -> Any:
    if isinstance(part, dict):
        return {name: _plain(value) for name, value in part.items()}
    if hasattr(part, "_asdict"):
        return _plain(part._asdict())
    if isinstance(part, list):
        return list(map(_plain, part))
    part = part.item() if isinstance(part, np.generic) else part
    return None if isinstance(part, float) and not math.isfinite(part) else part  # JSON has no NaN


def as_json(findings: dict[str, Any]) -> bytes:
    seal = hashlib.sha256(json.dumps(findings).encode()).hexdigest()
    return f"{json.dumps(findings | {'seal': seal}, indent=2)}\n".encode()


def _is_as_written(content: bytes) -> bool:
    try:
        return content == as_json({name: part for name, part in dict(json.loads(content)).items() if name != "seal"})
    except (ValueError, TypeError, RecursionError):
        return False


def require_findings_path(path: Path) -> None:
    require_replaceable(path, _is_as_written)


def write_findings(path: str | os.PathLike[str], findings: dict[str, Any]) -> None:
    path = Path(path).expanduser()
    require_findings_path(path)
    write_whole(path, as_json(findings))
