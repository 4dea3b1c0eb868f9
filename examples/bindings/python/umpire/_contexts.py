"""Gets a request to the library and its reply back, from any thread."""

from __future__ import annotations

import json
import os
import secrets
import threading
import weakref
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from ctypes import c_bool
from typing import Any, Callable, Optional

from . import _library
from ._errors import UmpireError, warn

# Takes a request, and perhaps a flag that cancels the work once it is set.
Send = Callable[[bytes, Optional[c_bool]], bytes]

_LONG_CALLS = {"compare", "diff", "solve", "rank", "batch", "battles", "game.auto"}
_LONG_ODDS = ("finish", "simulate", "or_simulate")


class Context:
    """A context of the library, which one thread uses at a time."""

    def __init__(self, scripts: bool) -> None:
        self.scripts = scripts
        self.games: set[int] = set()
        self.cloning = threading.Lock()
        self._dropped_games: list[int] = []
        self._lock = threading.Lock()
        self._address = _library.allocated(
            _library.context_new(_library.catalogs[scripts], secrets.randbits(64), None)
        )
        # At exit, a daemon thread may still be inside a call.
        weakref.finalize(self, _library.context_free, self._address).atexit = False

    def drop_game(self, number: int) -> None:
        """Leaves the closing to the next call, since the collector may run in the midst of one."""
        self._dropped_games.append(number)

    def send(self, request: bytes, stop: c_bool | None) -> bytes:
        with self._lock:
            while self._dropped_games:
                number = self._dropped_games.pop()
                _library.call(self._address, b'{"call": "game.close", "game": %d}' % number)
                self.games.discard(number)
            try:
                if stop is not None:
                    _library.set_progress(self._address, _library.may_go_on, stop)
                reply: bytes = _library.call(self._address, request)
                return reply
            finally:
                if stop is not None:
                    _library.set_progress(self._address, None, None)


class Pool:
    """Lends a context to each call that needs no game, so that threads work side by side."""

    def __init__(self, scripts: bool) -> None:
        self._scripts = scripts
        self._idle: list[Context] = []
        # A child would throw the same dice as its parent.
        os.register_at_fork(after_in_child=self._idle.clear)

    def send(self, request: bytes, stop: c_bool | None) -> bytes:
        try:
            context = self._idle.pop()
        except IndexError:
            context = Context(self._scripts)
        try:
            return context.send(request, stop)
        finally:
            self._idle.append(context)


_pools = {scripts: Pool(scripts) for scripts in (False, True)}
numbered_games = Context(scripts=False)


def pool(scripts: bool) -> Pool:
    return _pools[scripts]


def is_long(name: str, members: Mapping[str, Any]) -> bool:
    """Whether the library can stop the call part way."""
    return name in _LONG_CALLS or (name == "odds" and any(map(members.get, _LONG_ODDS)))


def _send_interruptibly(send: Send, request: bytes) -> bytes:
    """Python handles a signal only in the main thread and outside C, so another does the work."""
    stop = c_bool(False)
    with ThreadPoolExecutor(max_workers=1) as worker:
        try:
            return worker.submit(send, request, stop).result()
        finally:
            stop.value = True


def ask(send: Send, request: bytes, interruptible: bool) -> dict[str, Any]:
    if interruptible and threading.current_thread() is threading.main_thread():
        answer = _send_interruptibly(send, request)
    else:
        answer = send(request, None)
    reply: dict[str, Any] = json.loads(answer.decode())
    if "warning" in reply:
        warn(reply["warning"])
    if "error" in reply:
        raise UmpireError(reply.get("errors", [reply["error"]]))
    return reply
