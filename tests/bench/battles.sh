#!/usr/bin/env bash
# battles.sh [SCENARIO] times battles beside the automatic games of release 1.0.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=tests/bench/libraries.sh
source tests/bench/libraries.sh

run_beside_release bench_battles "$@"
