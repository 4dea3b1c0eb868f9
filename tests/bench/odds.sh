#!/usr/bin/env bash
# Times exact odds beside release 1.0. odds.c has the method.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=tests/bench/libraries.sh
source tests/bench/libraries.sh

run_beside_release bench_odds "$@"
