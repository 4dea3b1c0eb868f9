"""The functions of the C library that the package uses."""

from __future__ import annotations

import ctypes
import json
import os
from ctypes import c_bool, c_char_p, c_int, c_uint64, c_void_p
from pathlib import Path
from typing import Any

from ._errors import UmpireError, fault

_UMP_JSON = 1
_library = ctypes.CDLL(str(Path(__file__).with_name("lib") / "libumpire.so.1"))


def _bind(name: str, result: Any, *arguments: Any) -> Any:
    return ctypes.CFUNCTYPE(result, *arguments)((name, _library))


call = _bind("ump_call", c_char_p, c_void_p, c_char_p)
context_new = _bind("ump_context_new", c_void_p, c_void_p, c_uint64, c_void_p)
context_free = _bind("ump_context_free", None, c_void_p)
set_progress = _bind("ump_context_set_progress", None, c_void_p, c_void_p, ctypes.POINTER(c_bool))
may_go_on = _library.python_may_go_on
_catalog_builtin = _bind("ump_catalog_builtin", c_void_p, c_void_p)
_allow_scripts = _bind("ump_catalog_allow_scripts", None, c_void_p)
_pack = _bind("ump_catalog_pack", c_void_p, c_void_p, c_char_p, c_void_p)
_error_render = _bind("ump_error_render", c_void_p, c_void_p, c_int)
_error_free = _bind("ump_error_free", None, c_void_p)
_free = _bind("ump_free", None, c_void_p)


def allocated(address: int | None) -> int:
    if address is None:
        raise MemoryError
    return address


# By whether they run scripts. They last as long as the process.
catalogs = {scripts: allocated(_catalog_builtin(None)) for scripts in (False, True)}
_allow_scripts(catalogs[True])


def _take_text(address: int | None) -> str:
    try:
        return ctypes.string_at(allocated(address)).decode()
    finally:
        _free(address)


def pack(path: os.PathLike[str], scripts: bool) -> str:
    """A user's ruleset as one text, with the files that it names inside it."""
    name = os.fsencode(path)
    if b"\0" in name:
        raise fault("bad_file", repr(os.fspath(path)), "has a null character in its name")
    error = c_void_p()
    try:
        packed = _pack(catalogs[scripts], name, ctypes.byref(error))
        if packed is None:
            raise UmpireError(json.loads(_take_text(_error_render(error, _UMP_JSON)))["errors"])
        return _take_text(packed)
    finally:
        _error_free(error)
