"""Adjudicates tabletop wargames. Start with `umpire.rules("tucker")`."""

from __future__ import annotations

from typing import Any

from . import _contexts
from ._errors import UmpireError, UmpireWarning
from ._game import Game, open_game
from ._members import encode
from ._replies import Reply, Report, Ruling, Table
from ._rules import Rules, rules

__all__ = [
    "Game",
    "Reply",
    "Report",
    "Rules",
    "Ruling",
    "Table",
    "UmpireError",
    "UmpireWarning",
    "call",
    "open_game",
    "rules",
    "rulesets",
]


def call(name: str, /, **members: Any) -> Reply:
    """Makes any JSON call. It runs no script, and a game that it opens needs `game.close`."""
    # A game's number means something only in the context that opened it.
    send = _contexts.numbered_games.send if name.startswith("game.") else _contexts.pool(False).send
    return Reply(_contexts.ask(send, encode(name, members), _contexts.is_long(name, members)))


def rulesets() -> list[dict[str, Any]]:
    """The rulesets that come with Umpire, each with its actions, variants and scenarios."""
    return list(call("rulesets")["rulesets"])


__version__: str = call("version")["version"]
