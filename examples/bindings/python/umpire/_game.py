"""A whole game, and the life of its place in a context."""

from __future__ import annotations

import secrets
import weakref
from collections.abc import Mapping
from functools import partial
from typing import Any

from . import _rows
from ._contexts import Context, ask, is_long
from ._errors import UmpireError, fault
from ._members import Dice, File, Players, Variants, encode
from ._replies import Reply, Ruling, Table

# A clone starts in its game's context, which holds 64 at most. Past this many it moves to its own.
_CROWDED = 32

# The default of `side`. None will not do, since a side that is lost by mistake must be refused.
_UMPIRE: Any = ...


def _view(side: str) -> dict[str, str]:
    return {} if side is _UMPIRE else {"side": side}


class Game:
    """A game, from `Rules.new_game` or `open_game`. It is freed when it is closed or dropped."""

    def __init__(self, context: Context, number: int) -> None:
        self._context: Context | None = context
        self._number = number
        context.games.add(number)
        self._drop = weakref.finalize(self, context.drop_game, number)

    def __enter__(self) -> Game:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> str:
        raise TypeError("a game cannot be copied or pickled. Use its clone() or its journal()")

    def close(self) -> None:
        """Frees the game. A journal in a file already holds every order."""
        self._drop()
        self._context = None

    def _open_context(self) -> Context:
        context = self._context
        if context is None:
            raise fault("bad_usage", "game", "is closed")
        return context

    def _ask(self, name: str, **members: Any) -> dict[str, Any]:
        request = encode(name, members, {"game": self._number})
        return ask(self._open_context().send, request, is_long(name, members))

    def call(self, name: str, /, **members: Any) -> Reply:
        """Makes any JSON call on this game, as in `call("game.show", format="svg")`."""
        refuse_unowned_game(name)
        return Reply(self._ask(name, **members))

    def order(
        self,
        order: str,
        *,
        dice: Dice | None = None,
        seed: int | str | None = None,
        same_dice: bool | None = None,
    ) -> Ruling:
        """Gives an order as it is typed. One that the rules forbid changes nothing."""
        return Ruling(
            self._ask("game.order", order=order, dice=dice, seed=seed, same_dice=same_dice)
        )

    def odds(self, order: str) -> Table:
        """The odds of an order, which is not given."""
        ask_odds = partial(self._ask, "game.order", order=order, odds=True)
        reply = ask_odds()

        def render(format: str) -> str:
            if ask_odds() != reply:
                raise fault("bad_usage", "game", "has moved on. Ask for the odds again")
            return str(ask_odds(format=format)["text"])

        return Table(reply, render, _rows.of_odds)

    def undo(self, orders: int = 1) -> Reply:
        """Takes back the last orders."""
        return self.call("game.undo", orders=orders)

    def redo(self, *, dice: Dice | None = None) -> Ruling:
        """Gives again the order that was last taken back."""
        return Ruling(self._ask("game.redo", dice=dice))

    def amend(self, line: int, order: str, *, dice: Dice | None = None) -> Reply:
        """Replaces the order on a `line` of the log, and rules again on those after it."""
        return self.call("game.amend", line=line, order=order, dice=dice)

    def skip(self) -> Reply:
        """Ends phase after phase, until something is due or a side's turn begins."""
        return self.call("game.skip")

    def auto(
        self,
        orders: int | None = None,
        *,
        players: Players | None = None,
        seconds: float | None = None,
    ) -> Reply:
        """Lets the automatic players give so many orders, or else finish the game."""
        if orders == 0:  # which the JSON call takes for no limit
            raise fault("bad_value", "orders", "must be at least 1, or left out to finish the game")
        return self.call("game.auto", orders=orders, players=players, seconds=seconds)

    def show(self, *, side: str = _UMPIRE) -> Reply:
        """The position and the legal orders. With `side`, only what that side knows."""
        return self.call("game.show", **_view(side))

    def position(self, *, side: str = _UMPIRE) -> Reply:
        """As `show`, without the work of finding the legal orders."""
        return self.call("game.position", **_view(side))

    def legal(self, unit: str | None = None, *, side: str = _UMPIRE) -> Reply:
        """The legal orders of one unit, or of all."""
        return self.call("game.legal", unit=unit, **_view(side))

    def sight(
        self, from_: str, to: str, *, facing: str | None = None, side: str = _UMPIRE
    ) -> Reply:
        """The range, arc and line of sight between two units or places."""
        return self.call("game.sight", from_=from_, to=to, facing=facing, **_view(side))

    def report(self, *, side: str = _UMPIRE) -> Reply:
        """The story of the game so far."""
        return self.call("game.report", **_view(side))

    def log(self, orders: int | None = None) -> Reply:
        """The orders that stand, or only the last so many, each with its line."""
        return self.call("game.log", orders=orders)

    def verify(
        self,
        *,
        variants: Variants | None = None,
        charts: Mapping[str, File] | None = None,
        set: Mapping[str, Any] | None = None,
        strict: bool | None = None,
    ) -> Reply:
        """Rules on every order again, under any changes, and lists those that differ."""
        return self.call("game.verify", variants=variants, charts=charts, set=set, strict=strict)

    def journal(self) -> str:
        """The whole game as text, which `open_game` takes."""
        return str(self._ask("game.journal")["text"])

    def clone(self, *, seed: int | str | None = None) -> Game:
        """A copy in memory, which has dice of its own."""
        context = self._open_context()
        # Forked processes would all draw the same seed from the context.
        seed = secrets.randbits(64) if seed is None else seed
        with context.cloning:
            clone = Game(context, self._ask("game.clone", seed=seed)["game_id"])
            if len(context.games) <= _CROWDED:
                return clone
            with clone:
                journal = clone.journal()
        return open_game(text=journal, scripts=context.scripts)

    def _repr_svg_(self) -> str | None:
        try:
            return str(self._ask("game.show", format="svg")["text"])
        except UmpireError:  # it is closed, or has no board
            return None


def refuse_unowned_game(name: str) -> None:
    """No Game would own what these calls open, so nothing would free it."""
    if name in ("game.new", "game.open", "game.clone", "game.close"):
        raise fault("bad_usage", name, "is made by new_game(), open_game(), clone() or close()")


def start_game(request: bytes, scripts: bool) -> Game:
    """Each game has a context of its own, so any number may be open, and played side by side."""
    context = Context(scripts)
    return Game(context, ask(context.send, request, False)["game_id"])


def open_game(path: File | None = None, *, text: str | None = None, scripts: bool = False) -> Game:
    """Opens the journal in a file, which then gets each new order, or else a journal's `text`."""
    return start_game(encode("game.open", {"path": path, "text": text}), scripts)
