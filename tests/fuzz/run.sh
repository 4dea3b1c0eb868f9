#!/usr/bin/env bash
# Fuzzes the parsers under the address and undefined-behaviour sanitizers.
#
#   run.sh                      each target for a fixed number of inputs, from a fixed seed
#   run.sh SECONDS [TARGET...]  each for so long, adding to its corpus in build-fuzz/corpus
#
# An input that fails is kept in build-fuzz/findings. Give it to build-fuzz/bin/fuzz_TARGET to see
# the failure again.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=examples/setup.sh
source examples/setup.sh

# The inputs that each target gets in a brief run, seeds included.
declare -A brief_runs=([request]=3000 [distance]=3000 [rules]=300 [variant]=300 [chart]=300
    [scenario]=300 [journal]=150 [batch]=500 [call]=200 [script]=500 [packed]=100)

seconds=
if [[ ${1-} =~ ^[0-9]+$ ]]; then
    seconds=$1
    shift
fi
mapfile -t known < <(printf '%s\n' "${!brief_runs[@]}" | sort)
[ $# -gt 0 ] || set -- "${known[@]}"
for target in "$@"; do
    if [[ -z $target || -z ${brief_runs[$target]-} ]]; then
        echo "Unknown target '$target'. Choose from: ${known[*]}" >&2
        exit 2
    fi
done

install_packages "${build_packages[@]}" check clang-14 libclang-rt-14-dev dpkg-dev
build=$PWD/build-fuzz
fetch_sources "$build/sources" lua5.4
cmake -S . -B "$build" -DCMAKE_C_COMPILER=clang-14 -DCMAKE_BUILD_TYPE=Debug -DUMPIRE_FUZZ=ON \
    -DUMPIRE_LUA_SOURCE="$(echo "$build"/sources/lua5.4-*/)" \
    -DCMAKE_C_FLAGS="-O1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all \
-fno-omit-frame-pointer -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION"
cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(cores)}" \
    --target umpire_cli "${@/#/fuzz_}"

# libFuzzer learns from the values that are compared, addresses among them, so only fixed addresses
# make a run repeatable. Nor can this sanitizer always start under the widest randomisation.
fixed=(setarch -R)
"${fixed[@]}" true 2>/dev/null || fixed=(env)

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
"${fixed[@]}" bash tests/fuzz/seed.sh "$build/bin/umpire" "$scratch/seeds"
mkdir -p "$build/findings"
cd "$scratch"

for target in "$@"; do
    if [ -n "$seconds" ]; then
        corpus=$build/corpus/$target
        extent=(-max_total_time="$seconds" -timeout=60)
    else
        corpus=corpus/$target
        extent=(-seed=1 -runs="${brief_runs[$target]}" -reload=0)
    fi
    mkdir -p "$corpus"
    words=seeds/words
    [ "$target" != script ] || words=seeds/lua-words
    # As a sorted list, since a folder's order differs from one disk to the next.
    seeds=$(printf '%s\n' "seeds/$target"/* | LC_ALL=C sort | paste -sd,)
    if ! UBSAN_OPTIONS=print_stacktrace=1 "${fixed[@]}" "$build/bin/fuzz_$target" "${extent[@]}" \
        -dict="$words" -artifact_prefix="$build/findings/$target-" \
        -seed_inputs="$seeds" "$corpus" >"$build/$target.log" 2>&1; then
        grep -v '^#[0-9]' "$build/$target.log" | tail -n 80 >&2
        exit 1
    fi
    echo "$target: $(tail -n 1 "$build/$target.log")"
done
