#!/usr/bin/env bash
# Builds build/web/umpire.html, and beside it the files that make it installable when hosted.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=examples/setup.sh
source examples/setup.sh

install_packages cmake make dpkg-dev clang lld llvm wasi-libc libclang-rt-dev-wasm32
command -v node >/dev/null || install_packages nodejs npm

out=$PWD/build/web
work=$PWD/build/web-work
fetch_sources "$work/sources" jansson libcsv utf8proc lua5.4
jansson=$(echo "$work"/sources/jansson-*/)
libcsv=$(echo "$work"/sources/libcsv-*/)
utf8proc=$(echo "$work"/sources/utf8proc-*/)
lua=$(echo "$work"/sources/lua5.4-*/)

cmake -S examples/web -B "$work/build" --log-level=WARNING -Wno-dev \
    -DCMAKE_BUILD_TYPE=MinSizeRel -DCMAKE_SYSTEM_NAME=Generic -DCMAKE_C_COMPILER=clang \
    -DCMAKE_C_COMPILER_TARGET=wasm32-wasi -DUSE_URANDOM=OFF -Dumpire_can_bind_early=OFF \
    -DUMPIRE_JANSSON_SOURCE="$jansson" -DUMPIRE_CSV_SOURCE="$libcsv" \
    -DUMPIRE_UTF8PROC_SOURCE="$utf8proc" -DUMPIRE_LUA_SOURCE="$lua"
cmake --build "$work/build" --parallel "$(cores)" --target umpire_web

cd examples/web
[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund
node bundle.js "$work/build/umpire.wasm" "$jansson" "$libcsv" "$utf8proc" "$lua" "$out"
