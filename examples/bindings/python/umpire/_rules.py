"""A set of rules, and the questions that can be put to it."""

from __future__ import annotations

import json
import os
import secrets
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from . import _library, _rows
from ._contexts import ask, is_long, pool
from ._errors import fault
from ._game import Game, refuse_unowned_game, start_game
from ._members import Dice, File, Players, Sweeps, Variant, Variants, converted, encode, unescaped
from ._replies import Reply, Report, Ruling, Table

_LAYOUTS = {"odds": _rows.of_odds, "compare": _rows.of_comparison, "battles": _rows.of_battles}
_SEEDS = 10**9  # as many as the library draws from, which are short enough to type


def _render(request: dict[str, Any], scripts: bool, format: str) -> str:
    """The JSON call gives one format at a time, so this asks again."""
    if format == "json":
        raise fault("bad_usage", "format", "is what the reply holds already. Use json.dumps")
    again = json.dumps({**request, "format": format}).encode()
    return str(ask(pool(scripts).send, again, is_long(request["call"], request))["text"])


class Rules:
    """A ruleset with its changes, from `umpire.rules`. It never changes, and threads may share it.

    A `request` is an action's name, or a whole line as the command takes it. Its parameters are
    keywords, or a mapping after it. A last underscore is dropped, as in `from_` or `dice_`.
    """

    def __init__(self, members: Mapping[str, Any], scripts: bool) -> None:
        request = encode("describe", {}, members)
        self._id = str(ask(pool(scripts).send, request, False)["ruleset"])
        self._scripts = scripts
        # Read back from the request, so that the caller's lists are not shared.
        self._members = {key: value for key, value in json.loads(request).items() if key != "call"}

    def __repr__(self) -> str:
        changes = [key for key in ("variants", "charts", "set", "strict") if self._members.get(key)]
        return f"<umpire.Rules {self._id}{' with ' if changes else ''}{', '.join(changes)}>"

    @property
    def id(self) -> str:
        """The ruleset's name, such as "tucker"."""
        return self._id

    def _ask(self, name: str, members: Mapping[str, Any]) -> dict[str, Any]:
        request = encode(name, members, self._members)
        return ask(pool(self._scripts).send, request, is_long(name, members))

    def _study(self, name: str, members: dict[str, Any]) -> tuple[dict[str, Any], partial[str]]:
        """The reply, and a function that renders the very same findings."""
        if "seed" in members and members["seed"] is None:
            members["seed"] = secrets.randbelow(_SEEDS)
        request = encode(name, members, self._members)
        reply = ask(pool(self._scripts).send, request, is_long(name, members))
        again = json.loads(request)
        again.pop("seconds", None)
        if reply.get("cancelled"):
            again["games"] = reply["games"]
        return reply, partial(_render, again, self._scripts)

    def _report(self, name: str, **members: Any) -> Report:
        return Report(*self._study(name, members))

    def _table(self, name: str, **members: Any) -> Table:
        return Table(*self._study(name, members), _LAYOUTS[name])

    def call(self, name: str, /, **members: Any) -> Reply:
        """Makes any JSON call under these rules, as in `call("chart", slot="weapons")`."""
        refuse_unowned_game(name)
        return Reply(self._ask(name, members))

    def changed(
        self,
        *,
        variants: Variants | None = None,
        charts: Mapping[str, File] | None = None,
        set: Mapping[str, Any] | None = None,
        strict: bool | None = None,
    ) -> Rules:
        """New rules with these changes too. All variants apply first, then charts, then `set`."""
        members = dict(self._members)
        changes = converted({"variants": variants, "charts": charts, "set": set, "strict": strict})
        for key, change in changes.items():
            if key == "variants":
                change = members.get(key, []) + change
            elif isinstance(change, Mapping):
                earlier = members.get(key, {}).items()
                change = {name: old for name, old in earlier if name not in change} | {**change}
            members[key] = change
        return Rules(members, self._scripts)

    def describe(self, action: str | None = None) -> Report:
        """The parameters and the outcome of one action, or of all."""
        return self._report("describe", action=action)

    def resolve(
        self,
        request: str,
        params: Mapping[str, Any] | None = None,
        /,
        *,
        dice: Dice | None = None,
        seed: int | str | None = None,
        **keywords: Any,
    ) -> Ruling:
        """Rules on an action, with the `dice` that were thrown, or else with the library's."""
        params = unescaped(keywords, params)
        members = {"request": request, "params": params, "dice": dice, "seed": seed}
        return Ruling(self._ask("resolve", members))

    def odds(
        self,
        request: str,
        params: Mapping[str, Any] | None = None,
        /,
        *,
        finish: bool | None = None,
        rounds: int | None = None,
        attacker_breaks: int | None = None,
        defender_breaks: int | None = None,
        simulate: int | None = None,
        or_simulate: int | None = None,
        seed: int | str | None = None,
        seconds: float | None = None,
        **keywords: Any,
    ) -> Table:
        """The chance of each outcome of an action, or with `finish` of a fight to the finish."""
        return self._table(
            "odds", request=request, params=unescaped(keywords, params), finish=finish,
            rounds=rounds, attacker_breaks=attacker_breaks, defender_breaks=defender_breaks,
            simulate=simulate, or_simulate=or_simulate, seed=seed, seconds=seconds,
        )

    def compare(
        self,
        request: str,
        params: Mapping[str, Any] | None = None,
        /,
        *,
        vary: Sweeps | None = None,
        against: Variants | None = None,
        finish: bool | None = None,
        rounds: int | None = None,
        attacker_breaks: int | None = None,
        defender_breaks: int | None = None,
        simulate: int | None = None,
        or_simulate: int | None = None,
        seed: int | str | None = None,
        seconds: float | None = None,
        **keywords: Any,
    ) -> Table:
        """The odds at each point of `vary`, beside those of each case in `against`."""
        return self._table(
            "compare", request=request, params=unescaped(keywords, params), vary=vary,
            against=against, finish=finish, rounds=rounds, attacker_breaks=attacker_breaks,
            defender_breaks=defender_breaks, simulate=simulate, or_simulate=or_simulate,
            seed=seed, seconds=seconds,
        )

    def diff(
        self, against: Variant, *, action: str | None = None, seconds: float | None = None
    ) -> Report:
        """The situations in which a change makes the most difference."""
        return self._report("diff", against=against, action=action, seconds=seconds)

    def solve(
        self,
        request: str,
        params: Mapping[str, Any] | None = None,
        /,
        *,
        for_: str,
        outcome: str | None = None,
        target: float | str | None = None,
        finish: bool | None = None,
        rounds: int | None = None,
        attacker_breaks: int | None = None,
        defender_breaks: int | None = None,
        seconds: float | None = None,
        **keywords: Any,
    ) -> Report:
        """The value of `for_` at which a fight is even, or `outcome` meets `target`."""
        return self._report(
            "solve", request=request, params=unescaped(keywords, params), for_=for_,
            outcome=outcome, target=target, finish=finish, rounds=rounds,
            attacker_breaks=attacker_breaks, defender_breaks=defender_breaks, seconds=seconds,
        )

    def rank(
        self,
        request: str,
        params: Mapping[str, Any] | None = None,
        /,
        *,
        outcome: str | None = None,
        only: str | Sequence[str] | None = None,
        finish: bool | None = None,
        rounds: int | None = None,
        attacker_breaks: int | None = None,
        defender_breaks: int | None = None,
        seconds: float | None = None,
        **keywords: Any,
    ) -> Report:
        """The figures and parameters in order of how far a step in each moves the outcome."""
        return self._report(
            "rank", request=request, params=unescaped(keywords, params), outcome=outcome,
            only=only, finish=finish, rounds=rounds, attacker_breaks=attacker_breaks,
            defender_breaks=defender_breaks, seconds=seconds,
        )

    def battles(
        self,
        scenario: File | None = None,
        *,
        text: str | None = None,
        games: int | None = None,
        players: Players | None = None,
        vary: Sweeps | None = None,
        against: Variants | None = None,
        seed: int | str | None = None,
        threads: int | None = None,
        seconds: float | None = None,
    ) -> Table:
        """Has the automatic players play a scenario many times."""
        return self._table(
            "battles", scenario=scenario, text=text, games=games, players=players, vary=vary,
            against=against, seed=seed, threads=threads, seconds=seconds,
        )

    def new_game(
        self,
        scenario: File | None = None,
        *,
        text: str | None = None,
        path: File | None = None,
        seed: int | str | None = None,
        system_dice: bool | None = None,
    ) -> Game:
        """Starts a scenario or a roster, by its name, file or `text`. `path` is for its journal."""
        members = dict(scenario=scenario, text=text, path=path, seed=seed, system_dice=system_dice)
        return start_game(encode("game.new", members, self._members), self._scripts)


def rules(
    ruleset: Variant,
    *,
    variants: Variants | None = None,
    charts: Mapping[str, File] | None = None,
    set: Mapping[str, Any] | None = None,
    strict: bool | None = None,
    scripts: bool = False,
) -> Rules:
    """The rules of a ruleset: one of ours by its id, or your own as a `Path` or a mapping.

    No Lua is run, whether a ruleset's or a variant's, unless `scripts` is true.
    """
    members = converted({"variants": variants, "charts": charts, "set": set, "strict": strict})
    if isinstance(ruleset, os.PathLike):
        members["rules"] = _library.pack(ruleset, scripts)
    else:
        members["rules" if isinstance(ruleset, Mapping) else "ruleset"] = ruleset
    return Rules(members, scripts)
