"""Memory stays flat, and games are freed without the caller's care."""

from __future__ import annotations

import gc
import os
from contextlib import suppress
from pathlib import Path
from typing import Any, Callable

import umpire
from support import CLUB, ROSTER, VOLLEY, Case, tucker

# Less than three bytes for each of a million calls, and a few dozen games.
ALLOWED_GROWTH = 2 << 20


def resident_bytes() -> int:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


class Memory(Case):
    def assert_flat(self, work: Callable[[], object], times: int) -> None:
        for _ in range(times // 20):
            work()
        before = resident_bytes()
        for _ in range(times):
            work()
        self.assertLess(resident_bytes() - before, ALLOWED_GROWTH)

    def test_a_million_calls(self) -> None:
        game = tucker.new_game("hedgerow")

        def fifty_calls() -> None:
            for _ in range(47):
                tucker.resolve("move unit=infantry")
            tucker.resolve(VOLLEY)
            game.log()
            with suppress(umpire.UmpireError):
                tucker.resolve("fire", weapon="bow")

        self.assert_flat(fifty_calls, 20_000)

    def test_long_calls_and_packed_rules(self) -> None:
        def work() -> None:
            tucker.compare(VOLLEY).render("html")
            umpire.rules(CLUB, scripts=True)

        self.assert_flat(work, 2000)

    def test_dropped_games(self) -> None:
        self.assert_flat(lambda: tucker.new_game(text=ROSTER), 1000)

    def test_dropped_clones(self) -> None:
        game = tucker.new_game(text=ROSTER)
        self.assert_flat(game.clone, 2000)
        # Had the dropped ones stayed open, a new one would have had to move out.
        self.assertIs(game.clone()._context, game._context)

    def test_clones_in_cycles_never_meet_the_limit_on_open_games(self) -> None:
        game = tucker.new_game(text=ROSTER)
        gc.disable()
        self.addCleanup(gc.enable)
        for _ in range(200):
            cycle: list[Any] = [game.clone()]
            cycle.append(cycle)
        gc.collect()
        self.assertIs(game.clone()._context, game._context)
