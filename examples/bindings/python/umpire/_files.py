"""Reads variants and charts, since the JSON call takes their contents and not their paths."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Any

from ._errors import fault


def read_text(path: os.PathLike[str]) -> str:
    try:
        return Path(path).read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise fault("bad_file", os.fspath(path), "is not in UTF-8. Save it as that") from None
    except (OSError, ValueError) as error:
        raise fault("bad_file", os.fspath(path), f"cannot be read: {error}") from None


def _read_object(path: Path) -> dict[str, Any]:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        members: dict[str, Any] = {}
        for key, value in pairs:
            if key in members:
                raise fault("bad_file", path, f'has the key "{key}" twice')
            members[key] = value
        return members

    try:
        document = json.loads(read_text(path), object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        place = f"{path}, line {error.lineno}, column {error.colno}"
        raise fault("bad_file", place, f"not valid JSON: {error.msg}") from None
    except RecursionError:
        raise fault("over_limit", path, "is nested too deeply") from None
    if not isinstance(document, dict):
        raise fault("bad_file", path, "must hold a JSON object, in { }")
    return document


def read_chart(chart: Any, folder: Path = Path()) -> Any:
    """As in a variant, text of one line names a file. Anything else is the chart itself."""
    if isinstance(chart, os.PathLike) or (isinstance(chart, str) and "\n" not in chart):
        return read_text(folder / chart) + "\n"
    return chart


def read_variant(file: os.PathLike[str]) -> dict[str, Any]:
    """The variant with the script and the charts that it names inside it."""
    path = Path(file)
    variant = _read_object(path)
    # The library's messages call a variant by its name.
    variant.setdefault("name", path.name)
    script, charts = variant.get("script"), variant.get("charts")
    if isinstance(script, str):
        if os.path.isabs(script) or ".." in script:
            raise fault("bad_file", f"{path}: script", "must name a file in this one's folder")
        variant["script"] = read_text(path.parent / script).split("\n")
    if isinstance(charts, dict):
        variant["charts"] = {slot: read_chart(charts[slot], path.parent) for slot in charts}
    return variant
