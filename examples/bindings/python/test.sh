#!/usr/bin/env bash
# Lints and builds the wheel, and tests it where it is installed, away from the checkout.
# Arguments go to unittest. PYTHON names the interpreter, if it is not to be Debian's.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../../.."
# shellcheck source=examples/setup.sh
source examples/setup.sh

install_packages mypy pyflakes3
here=$PWD/examples/bindings/python
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

pyflakes3 "$here"
mypy --strict --cache-dir="$scratch/mypy" "$here"/{umpire,*.py,tests/*.py}
bash "$here/build.sh"

find_native_command
# The tests run in another folder.
UMPIRE=$(realpath "$(command -v "$UMPIRE")")

"${PYTHON:-/usr/bin/python3}" -m venv "$scratch/venv"
"$scratch/venv/bin/python" -I -m pip install --quiet --no-index build/python/*.whl
cd "$scratch"
venv/bin/python -I -B -W error -m unittest discover --start-directory "$here/tests" "$@"
