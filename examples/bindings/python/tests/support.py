"""What the tests share: the native command, and an empty folder for each."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import umpire

BINDING = Path(__file__).resolve().parents[1]
CHECKOUT = BINDING.parents[2]
CLUB = CHECKOUT / "tests/samples/club"
VOLLEY = "fire weapon=rifled attackers=4 range=7"
ROSTER = "name,side,type,weapon\nFoot,Blue,infantry,rifled\nLigne,Red,infantry,smoothbore\n"

tucker = umpire.rules("tucker")
morschauser = umpire.rules("morschauser")


def command(line: str, *more: object) -> str:
    """What the native command prints. It exits with 2 for bad input, which fails the test."""
    words = [os.environ["UMPIRE"], *line.split(), *map(str, more)]
    done = subprocess.run(words, capture_output=True, encoding="utf-8")
    assert done.stdout and done.returncode != 2, done.stderr
    return done.stdout


def command_json(line: str, *more: object) -> Any:
    return json.loads(command(line, *more, "--json"))


def python(*arguments: object) -> str:
    words = [sys.executable, "-I", *map(str, arguments)]
    return subprocess.check_output(words, encoding="utf-8", timeout=600)


def write(name: str, text: str, encoding: str = "utf-8") -> Path:
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding=encoding)
    return path


class Case(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    @contextmanager
    def refused(self, code: str, text: str) -> Iterator[None]:
        with self.assertRaises(umpire.UmpireError) as caught:
            yield
        self.assertIn(text, str(caught.exception))
        self.assertEqual(caught.exception.code, code)
