#!/usr/bin/env bash
# Prints the share of the lines of lib/ and of rulesets/ that the tests run, and fails if either is
# under 95%. build-coverage/NAME.txt then lists the lines that were missed.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=examples/setup.sh
source examples/setup.sh

least=95
build="build-coverage"
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(cores)}

install_packages "${build_packages[@]}" check gcovr
cmake -S . -B "$build" -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_COMPILER=gcc -DCMAKE_C_FLAGS=--coverage
cmake --build "$build" --parallel "$jobs"
find "$build" -name '*.gcda' -delete
# Threads would corrupt the counters, and atomic ones are three times as slow.
(cd "$build" && ctest --output-on-failure --no-tests=error --parallel "$jobs" -E 'threads|^locale')

gcovr --root . --object-directory "$build" --json "$build/lines.json" "$build/lib" "$build/rulesets"
status=0
for folder in lib rulesets; do
    summary=$(gcovr --root . --add-tracefile "$build/lines.json" --filter "$folder/" \
        --output "$build/$folder.txt" --print-summary --fail-under-line "$least") || status=1
    printf '%-10s %s\n' "$folder/" "$(grep '^lines' <<<"$summary")"
done
exit "$status"
