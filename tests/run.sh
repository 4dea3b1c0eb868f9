#!/usr/bin/env bash
# Installs what is missing, builds Umpire and runs the tests. Arguments go to ctest.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=examples/setup.sh
source examples/setup.sh

install_packages "${build_packages[@]}" check
cmake -S . -B build -DBUILD_TESTING=ON
cmake --build build --parallel "$(cores)"
cd build
exec ctest --output-on-failure --no-tests=error --parallel "$(cores)" "$@"
