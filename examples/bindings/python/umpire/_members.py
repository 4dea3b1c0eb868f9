"""Turns Python's values into the members of a JSON call."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, Callable, Union

from ._errors import fault
from ._files import read_chart, read_variant

File = Union[str, "os.PathLike[str]"]
Variant = Union[File, Mapping[str, Any]]
Variants = Union[Variant, Sequence[Variant]]
Sweeps = Union[str, Sequence[str], Mapping[str, Iterable[Any]]]
Dice = Union[str, Iterable[Union[int, str]]]
Players = Union[str, Mapping[str, str]]


def _plain(value: Any) -> Any:
    """What stands in JSON for a value that has no form of its own there."""
    if hasattr(value, "tolist"):  # the numbers and arrays of NumPy and pandas
        return value.tolist()
    if isinstance(value, (Decimal, Fraction)):
        return float(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable) and not isinstance(value, (bytes, bytearray)):
        return list(value)
    raise TypeError(f"a {type(value).__name__} is not a number, text, a list or a mapping")


_to_json = json.JSONEncoder(default=_plain, allow_nan=False).encode


def _listed(value: Any) -> list[Any]:
    is_one = isinstance(value, (str, Mapping)) or not isinstance(value, Iterable)
    return [value] if is_one else list(value)


def _path(value: Any) -> Any:
    # The library may come back to the file after the program has changed its folder.
    return os.path.join(os.getcwd(), value) if isinstance(value, (str, os.PathLike)) else value


def _scenario(value: Any) -> Any:
    return _path(value) if isinstance(value, os.PathLike) else value


def _seed(value: Any) -> Any:
    # The library's JSON has no room for the largest seeds as numbers.
    return str(value) if isinstance(value, int) else value


def _variants(value: Any) -> list[Any]:
    return [read_variant(one) if isinstance(one, os.PathLike) else one for one in _listed(value)]


def _charts(value: Any) -> Any:
    if not isinstance(value, Mapping):
        return value
    return {slot: read_chart(chart) for slot, chart in value.items()}


def _case(case: Any) -> Any:
    if isinstance(case, os.PathLike):
        variant = read_variant(case)
        return {"name": variant["name"], "variants": [variant]}
    return converted(case) if isinstance(case, Mapping) else case


def _against(value: Any) -> list[Any]:
    return [_case(case) for case in _listed(value)]


def _swept(value: Any) -> str:
    word = "+".join(map(str, _listed(value)))
    if "," in word:
        raise fault("bad_value", "vary", f"'{word}' has a comma, which would make it two values")
    return word


def _vary(value: Any) -> list[Any]:
    if not isinstance(value, Mapping):
        return _listed(value)
    return [
        f"{key}={values if isinstance(values, str) else ','.join(map(_swept, _listed(values)))}"
        for key, values in unescaped(value).items()
    ]


def _only(value: Any) -> str:
    return ",".join(map(str, _listed(value)))


_CONVERTERS: dict[str, Callable[[Any], Any]] = {
    "against": _against,
    "charts": _charts,
    "only": _only,
    "path": _path,
    "scenario": _scenario,
    "seed": _seed,
    "variants": _variants,
    "vary": _vary,
}


def unescaped(
    keywords: Mapping[str, Any], beside: Mapping[str, Any] | None = None
) -> dict[str, Any]:
    """Takes the last underscore off names such as `from_`, and joins them to those `beside`."""
    try:
        joined = {} if beside is None else {**beside}
    except TypeError:
        raise fault("bad_value", "params", "must be a mapping of names to values") from None
    for keyword, value in keywords.items():
        name = keyword.removesuffix("_")
        if name in joined:
            raise fault("bad_value", name, "is given twice")
        joined[name] = value
    return joined


def converted(members: Mapping[str, Any]) -> dict[str, Any]:
    """None leaves a member out, but a `side` of None must not bring the umpire's own view."""
    return {
        name: _CONVERTERS[name](value) if name in _CONVERTERS else value
        for name, value in members.items()
        if value is not None or name == "side"
    }


def encode(name: str, members: Mapping[str, Any], fixed: Mapping[str, Any] | None = None) -> bytes:
    """The request for a call. The `fixed` members are ready, and may not be given again."""
    request = unescaped(converted(members), {"call": name, **(fixed or {})})
    try:
        return _to_json(request).encode()
    except (TypeError, ValueError) as error:
        raise fault("bad_value", name, str(error)) from None
