#!/usr/bin/env bash
# Times the careful player beside release 1.0, and then matches the players. players.c has the method.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=tests/bench/libraries.sh
source tests/bench/libraries.sh

build_release
build . "$folder/today" bench_players
"$folder/today/bin/bench_players" time "$folder/release/libumpire.so"
"$folder/today/bin/bench_players" matches
