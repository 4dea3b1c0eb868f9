"""Lays out odds, comparisons and battles as rows of single values."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

Row = dict[str, Any]

# An interval's columns stand under the name of its figure, and a fight's figures need no prefix.
_PREFIXES = {
    "interval": "probability",
    "intervals": "",
    "mean_interval": "mean",
    "difference_intervals": "difference",
    "finish": "",
}
_NOT_FIGURES = ("outcome", "params", "against", "variant")
_BATTLE_FIGURES = (
    "wins draws losses winner_keeps_half turns orders intervals "
    "difference difference_intervals more_than_chance"
).split()


def _cells(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _cells(f"{name}_{key}" if name else _PREFIXES.get(key, key), inner)
    elif not isinstance(value, list):
        yield name, value
    elif len(value) == 2 and all(isinstance(end, (int, float)) for end in value):
        yield f"{name}_low", value[0]
        yield f"{name}_high", value[1]
    else:
        yield name, ", ".join(map(str, value))


def _figures(entry: Mapping[str, Any]) -> Row:
    return dict(_cells("", {key: entry[key] for key in entry if key not in _NOT_FIGURES}))


def _table(parts: list[tuple[Row, Row]]) -> list[Row]:
    """Joins the ruleset's names to ours, which give way. Every row gets every column."""
    theirs = dict.fromkeys(name for own, _ in parts for name in own)
    ours = {name: f"{name}_" if name in theirs else name for _, row in parts for name in row}
    return [
        {name: own.get(name) for name in theirs} | {ours[name]: row.get(name) for name in ours}
        for own, row in parts
    ]


def _cases(point: Mapping[str, Any]) -> list[tuple[str, Mapping[str, Any]]]:
    return [("base", point)] + [(case["variant"], case) for case in point.get("against", [])]


def of_odds(reply: Mapping[str, Any]) -> list[Row]:
    return _table([(entry["outcome"], _figures(entry)) for entry in reply["outcomes"]])


def of_comparison(reply: Mapping[str, Any]) -> list[Row]:
    entries = [(point, name, case) for point in reply["rows"] for name, case in _cases(point)]
    # The reply leaves out a result that cannot happen, which is not the same as one unknown.
    impossible: dict[str, dict[str, float]] = {}
    for _, _, case in entries:
        for field, chances in case.get("chances", {}).items():
            impossible.setdefault(field, {}).update(dict.fromkeys(chances, 0.0))
    parts = []
    for point, name, case in entries:
        chances = {
            field: impossible[field] | found
            for field, found in case.get("chances", {}).items()
            if found
        }
        parts.append((point["params"], {"case": name} | _figures({**case, "chances": chances})))
    return _table(parts)


def _number_if_one(text: Any) -> Any:
    """Battles give their swept values as they were typed."""
    if not isinstance(text, str) or not re.fullmatch(r"[-+]?[0-9]+(\.[0-9]+)?", text):
        return text
    return float(text) if "." in text else int(text)


def of_battles(reply: Mapping[str, Any]) -> list[Row]:
    parts = []
    for point in [reply, *reply.get("rows", [])]:
        params = {key: _number_if_one(text) for key, text in point.get("params", {}).items()}
        for name, case in _cases(point):
            figures = _figures({key: case[key] for key in _BATTLE_FIGURES if key in case})
            # The limit of turns is often swept under the same name.
            figures = {re.sub("^turns", "mean_turns", key): figures[key] for key in figures}
            parts.append((params, {"case": name, "games": reply["games"]} | figures))
    return _table(parts)
