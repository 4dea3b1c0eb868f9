#!/usr/bin/env bash
# Builds build/web/umpire.html, and beside it the files that make it installable when hosted.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

bash ../bindings/js/build.sh
[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund
node bundle.js
