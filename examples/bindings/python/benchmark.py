"""Gives the cost of a ruling as a ratio to the bare JSON call. Run it with the wheel installed."""

import ctypes
import json
import statistics
import timeit
from pathlib import Path
from typing import Any

import umpire

ROUNDS, CALLS = 41, 2000

library = ctypes.CDLL(str(Path(umpire.__file__).with_name("lib") / "libumpire.so.1"))
library.ump_catalog_builtin.restype = library.ump_context_new.restype = ctypes.c_void_p
library.ump_context_new.argtypes = [ctypes.c_void_p, ctypes.c_uint64, ctypes.c_void_p]
library.ump_call.restype = ctypes.c_char_p
library.ump_call.argtypes = [ctypes.c_void_p, ctypes.c_char_p]
context = library.ump_context_new(library.ump_catalog_builtin(None), 0, None)
tucker = umpire.rules("tucker")


def bare() -> Any:
    request = {
        "call": "resolve",
        "ruleset": "tucker",
        "action": "fire",
        "params": {"weapon": "rifled", "attackers": 4, "range": 7},
        "dice": [3, 5, 6, 1],
    }
    return json.loads(library.ump_call(context, json.dumps(request).encode()))


def packaged() -> Any:
    return tucker.resolve("fire", weapon="rifled", attackers=4, range=7, dice=[3, 5, 6, 1])


assert bare() == packaged()
# The two take turns, so that a busy spell on the machine falls on both.
rounds = [[timeit.timeit(way, number=CALLS) for way in (bare, packaged)] for _ in range(ROUNDS)]
for name, times in zip(("bare JSON call", "Rules.resolve"), zip(*rounds)):
    print(f"{name:15} {statistics.median(times) / CALLS * 1e6:5.1f} µs")
print(f"{'ratio':15} {statistics.median(ours / theirs for theirs, ours in rounds):5.2f}")
