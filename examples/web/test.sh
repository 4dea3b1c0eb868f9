#!/usr/bin/env bash
# Lints and builds the page, and drives it in Chromium and WebKit. Arguments go to Playwright.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=examples/setup.sh
source examples/setup.sh

[ -n "${CHROMIUM:-}" ] || install_packages chromium
install_packages webkit2gtk-driver xvfb xauth
bash examples/web/build.sh
find_native_command
CHROMIUM=${CHROMIUM:-$(command -v chromium)}
export CHROMIUM

cd examples/web
npm run lint
xvfb-run --auto-servernum npx playwright test "$@"
