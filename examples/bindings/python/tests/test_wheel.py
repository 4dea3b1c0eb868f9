"""What is installed: its libraries, notices, public names, manual and example."""

from __future__ import annotations

import doctest
import inspect
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import Any

import umpire
from support import BINDING, CHECKOUT, CLUB, Case, command, command_json, python

PACKAGE = Path(umpire.__file__).parent
NOTICES = PACKAGE.with_name(f"umpire-{umpire.__version__}.dist-info") / "licenses"


def keywords(name: str, function: Any) -> Iterator[str]:
    for parameter in inspect.signature(function).parameters.values():
        is_named = parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY)
        if is_named and parameter.name != "self":
            yield f"{name} {parameter.name}"


def public_names() -> Iterator[str]:
    yield "__version__"
    yield from (f"UmpireError.{name}" for name in vars(example_error()))
    for name in umpire.__all__:
        yield name
        value = getattr(umpire, name)
        if inspect.isfunction(value):
            yield from keywords(name, value)
            continue
        for member_name, member in vars(value).items():
            if not member_name.startswith("_"):
                yield f"{name}.{member_name}"
                if inspect.isfunction(member):
                    yield from keywords(f"{name}.{member_name}", member)


def example_error() -> umpire.UmpireError:
    return umpire.UmpireError([{"code": "", "message": "", "where": ""}])


class Wheel(Case):
    def test_the_installed_package_is_the_one_under_test(self) -> None:
        self.assertTrue(PACKAGE.is_relative_to(sys.prefix))
        self.assertTrue((PACKAGE / "py.typed").is_file())

    def test_the_version_is_the_librarys(self) -> None:
        self.assertEqual(metadata.version("umpire"), umpire.__version__)
        self.assertIn(umpire.__version__, command("--version").split())

    def test_it_needs_only_glibc(self) -> None:
        listing = subprocess.check_output(["ldd", PACKAGE / "lib/libumpire.so.1"], text=True)
        found = dict(re.findall(r"(\S+) => (\S+)", listing))
        self.assertEqual(Path(found.pop("libcsv.so.3")).parent, PACKAGE / "lib")
        glibc = {"libc.so.6", "libm.so.6", "libdl.so.2", "libpthread.so.0"}
        self.assertLessEqual(set(found), glibc)
        self.assertIsNone(metadata.requires("umpire"))

    def test_it_exports_nothing_of_its_dependencies(self) -> None:
        nm = ["nm", "--dynamic", "--defined-only", "--just-symbols"]
        listing = subprocess.check_output([*nm, PACKAGE / "lib/libumpire.so.1"], text=True)
        others = [name for name in listing.split() if not name.startswith("ump_")]
        self.assertEqual(others, ["python_may_go_on"])

    def test_it_carries_every_licence(self) -> None:
        for name in ("umpire", "jansson", "utf8proc", "lua"):
            self.assertIn("Permission is hereby granted", (NOTICES / f"{name}.txt").read_text())
        self.assertIn("LESSER GENERAL PUBLIC", (NOTICES / "libcsv/COPYING.LESSER").read_text())

    def test_libcsv_can_be_changed_and_replaced_as_the_notice_says(self) -> None:
        shutil.copytree(NOTICES / "libcsv", ".", dirs_exist_ok=True)
        with open("libcsv.c", "a") as source:
            source.write('\nint puts(const char *);\n__attribute__((constructor))\n')
            source.write('static void greet(void) { puts("mine"); }\n')
        subprocess.check_call((NOTICES / "NOTICE").read_text().splitlines()[-1].split())
        shutil.copytree(PACKAGE, "umpire")
        shutil.copy("libcsv.so.3", "umpire/lib")
        program = r"""import sys; sys.path.insert(0, "."); import umpire
chart = "weapons,short,long\ncarbine,3,6\nsmoothbore,5,10\nrifled,9,18\n"
mine = umpire.rules("tucker", charts={"weapons": chart})
print(mine.call("chart", slot="weapons").text)"""
        self.assertLessEqual({"mine", "rifled,9,18"}, set(python("-c", program).split()))

    def test_the_public_names_are_those_released(self) -> None:
        released = (CHECKOUT / "tests/release/python-names.txt").read_text().splitlines()
        self.assertEqual(set(public_names()), set(released))

    def test_the_readmes_examples(self) -> None:
        readme = (BINDING / "README.md").read_text(encoding="utf-8")
        self.assertIn(readme, (NOTICES.parent / "METADATA").read_text(encoding="utf-8"))
        shutil.copytree(CLUB, "club")
        (opening,) = re.findall(r"```python\n(.*?)```", readme, re.DOTALL)
        (said,) = re.findall(r"That gives (\d+)\.", readme)
        sessions = re.findall(r"```pycon\n(.*?)```", readme, re.DOTALL)
        typed = "".join(f">>> {line}\n" for line in opening.splitlines()) + said + "\n"
        typed += "".join(sessions)
        examples = doctest.DocTestParser().get_doctest(typed, {}, "README", "", 0)
        failed, attempted = doctest.DocTestRunner().run(examples)
        self.assertEqual((failed, attempted), (0, readme.count(">>>") + opening.count("\n")))

    def test_the_plotting_example(self) -> None:
        lines = python(BINDING / "plot_sweep.py", "page.html").splitlines()
        fight = command_json(
            "odds tucker firefight attacker_weapon=rifled defender_weapon=smoothbore "
            "attackers=3 defenders=4 range=7 --finish"
        )
        self.assertTrue(lines[2].endswith(f" {fight['finish']['attacker_wins']:.1%}"), lines)
        self.assertIn("<svg", Path("page.html").read_text(encoding="utf-8"))
