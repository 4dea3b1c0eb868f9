"""Threads, forked processes, and stopping long work."""

from __future__ import annotations

import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Callable

from support import ROSTER, VOLLEY, Case, morschauser, python, tucker

# Each of these would take many minutes.
SLOW_FIGHT = "firefight attackers=1500 defenders=1500"
SLOW: dict[str, Any] = {"finish": True, "simulate": 2_000_000}

FORKS = """
import os, umpire
tucker = umpire.rules("tucker")
game = tucker.new_game("hedgerow")
for _ in range(2):
    if os.fork() == 0:
        clone = game.clone().journal().split('"seed":')[1].split(",")[0]
        print(tucker.resolve("fire weapon=rifled attackers=4 range=7").seed, clone, flush=True)
        os._exit(0)
    os.wait()
"""


class Threads(Case):
    def test_threads_share_rules(self) -> None:
        def rule(seed: int) -> object:
            return tucker.resolve(VOLLEY, seed=seed)

        with ThreadPoolExecutor(8) as threads:
            self.assertEqual(list(threads.map(rule, range(4000))), list(map(rule, range(4000))))

    def test_threads_share_a_game(self) -> None:
        game = tucker.new_game(text=ROSTER)

        def reinforce(number: int) -> None:
            game.order(f"add Unit{number} side=Blue type=infantry")
            game.clone().position()

        with ThreadPoolExecutor(80) as threads:
            list(threads.map(reinforce, range(160)))
        self.assertEqual(len(game.position().units), 162)
        self.assertTrue(game.verify().verified)

    def test_long_work_holds_up_no_other_thread_and_stops_on_time(self) -> None:
        with ThreadPoolExecutor(1) as thread:
            slow = thread.submit(lambda: morschauser.odds(SLOW_FIGHT, seconds=2, **SLOW))
            time.sleep(0.2)
            tucker.resolve(VOLLEY)
            self.assertFalse(slow.done())
            with self.refused("cancelled", "time ran out"):
                slow.result()

    def test_forked_processes_throw_their_own_dice(self) -> None:
        self.assertEqual(len(set(python("-c", FORKS).split())), 4)


class Interrupts(Case):
    def assert_stops(self, work: Callable[[], object]) -> None:
        # A shell starts a background job with the signal ignored.
        before = signal.signal(signal.SIGINT, signal.default_int_handler)
        self.addCleanup(signal.signal, signal.SIGINT, before)
        key = threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT))
        self.addCleanup(key.cancel)
        start = time.monotonic()
        with self.assertRaises(KeyboardInterrupt):
            key.start()
            work()
        self.assertLess(time.monotonic() - start, 20)
        key.join()
        self.assertEqual(threading.active_count(), 1)
        self.assertEqual(tucker.odds(VOLLEY, simulate=50_000).trials, 50_000)

    def test_odds(self) -> None:
        self.assert_stops(lambda: morschauser.odds(SLOW_FIGHT, seconds=40, **SLOW))

    def test_a_comparison(self) -> None:
        self.assert_stops(lambda: morschauser.compare(SLOW_FIGHT, seconds=40, **SLOW))

    def test_battles(self) -> None:
        self.assert_stops(lambda: tucker.battles("hedgerow", games=10**6, seconds=40))
