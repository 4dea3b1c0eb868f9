"""What the package raises, and what it warns of."""

from __future__ import annotations

import inspect
import warnings

# The library's advice is for C and the command, so these messages get a line for Python.
_HINTS = {
    "ump_catalog_allow_scripts": "From Python, pass scripts=True to rules() or open_game().",
    "looks like a path": "From Python, give a file as a pathlib.Path.",
}


class UmpireError(Exception):
    """Bad input. `message`, `code` and `where` are of the first fault, and `errors` has all."""

    def __init__(self, errors: list[dict[str, str]]) -> None:
        super().__init__(errors)
        self.errors = errors
        self.message = errors[0]["message"]
        self.code = errors[0]["code"]
        self.where = errors[0]["where"]

    def __str__(self) -> str:
        lines = [": ".join(filter(None, (one["where"], one["message"]))) for one in self.errors]
        return "\n".join(lines + [hint for sign, hint in _HINTS.items() if sign in self.message])


class UmpireWarning(UserWarning):
    """The `warning` of a reply, such as that part of the input was of no use."""


UmpireError.__module__ = UmpireWarning.__module__ = "umpire"


def fault(code: str, where: object, message: str) -> UmpireError:
    return UmpireError([{"code": code, "message": message, "where": str(where)}])


def warn(message: str) -> None:
    """Blames the nearest line outside the package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, UmpireWarning, stacklevel=level)
