"""A ruling from Python, through the JSON call. Usage: ruling.py [PATH_TO_LIBRARY]"""

import ctypes
import json
import secrets
import sys
from typing import Any


class Umpire:
    def __init__(self, path: str) -> None:
        self.library = ctypes.CDLL(path)
        pointer, text = ctypes.c_void_p, ctypes.c_char_p
        self.library.ump_catalog_builtin.restype = pointer
        self.library.ump_context_new.restype = pointer
        self.library.ump_context_new.argtypes = [pointer, ctypes.c_uint64, pointer]
        self.library.ump_call.restype = text
        self.library.ump_call.argtypes = [pointer, text]
        catalog = self.library.ump_catalog_builtin(None)
        self.context = self.library.ump_context_new(catalog, secrets.randbits(64), None)

    def call(self, name: str, **members: Any) -> Any:
        request = json.dumps({"call": name, **members}).encode()
        reply = json.loads(self.library.ump_call(self.context, request))
        if reply.get("status") == "error":
            raise ValueError("{where}: {message}".format(**reply["error"]))
        return reply


if __name__ == "__main__":
    umpire = Umpire(sys.argv[1] if len(sys.argv) > 1 else "libumpire.so.1")
    ruling = umpire.call(
        "resolve",
        ruleset="tucker",
        action="fire",
        params={"weapon": "rifled", "attackers": 4, "range": 7},
        dice=[3, 5, 6, 1],
    )
    print(ruling["verdict"])
