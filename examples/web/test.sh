#!/usr/bin/env bash
# Lints and builds the page, and drives it in Chromium. Arguments go to Playwright.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=examples/setup.sh
source examples/setup.sh

install_packages "${build_packages[@]}"
[ -n "${CHROMIUM:-}" ] || install_packages chromium
bash examples/web/build.sh

# The native command is what the page's rulings and files are checked against.
if [ -z "${UMPIRE:-}" ]; then
    cmake -S . -B build/web-work/native -DBUILD_TESTING=OFF -DCMAKE_BUILD_TYPE=Debug
    cmake --build build/web-work/native --parallel "$(cores)" --target umpire_cli
    UMPIRE=$PWD/build/web-work/native/bin/umpire
fi
CHROMIUM=${CHROMIUM:-$(command -v chromium)}
export UMPIRE CHROMIUM

cd examples/web
npm run lint
npx playwright test "$@"
