#!/usr/bin/env bash
# Sourced by the benchmarks beside it, in a clone with the release's commit in its history.

release=051f661
folder=build-bench

# build SOURCE FOLDER TARGET...
build() {
    cmake -S "$1" -B "$2" -DCMAKE_BUILD_TYPE=Release >/dev/null
    cmake --build "$2" --parallel "$(getconf _NPROCESSORS_ONLN)" --target "${@:3}" >/dev/null
}

build_release() {
    mkdir -p "$folder/$release"
    git archive "$release" | tar -x -C "$folder/$release"
    build "$folder/$release" "$folder/release" umpire
}

# run_beside_release PROGRAM [ARGUMENT...] builds release 1.0 and today's library alike, and gives
# the program both.
run_beside_release() {
    build_release
    build . "$folder/today" umpire "$1"
    "$folder/today/bin/$1" "$folder/release/libumpire.so" "$folder/today/libumpire.so" "${@:2}"
}
