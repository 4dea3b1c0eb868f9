#!/usr/bin/env bash
# games.sh [SCENARIO] times automatic games beside release 1.0. games.c has the method.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=tests/bench/libraries.sh
source tests/bench/libraries.sh

run_beside_release bench_games "$@"
