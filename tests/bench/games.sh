#!/usr/bin/env bash
# games.sh [SCENARIO] builds release 1.0 and today's library alike, and times automatic games in
# both. games.c has the method. It needs a clone with the release's commit in its history.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

release=051f661
folder=build-bench

# build SOURCE FOLDER TARGET...
build() {
    cmake -S "$1" -B "$2" -DCMAKE_BUILD_TYPE=Release >/dev/null
    cmake --build "$2" --parallel "$(getconf _NPROCESSORS_ONLN)" --target "${@:3}" >/dev/null
}

mkdir -p "$folder/$release"
git archive "$release" | tar -x -C "$folder/$release"
build "$folder/$release" "$folder/release" umpire
build . "$folder/today" umpire bench_games
"$folder/today/bin/bench_games" "$folder/release/libumpire.so" "$folder/today/libumpire.so" "$@"
