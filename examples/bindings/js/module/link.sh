#!/usr/bin/env bash
# Links umpire.wasm from the archives in this folder and the libcsv.c beside them, which you may
# change or replace. On Debian it needs clang, lld, wasi-libc and libclang-rt-dev-wasm32.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

# The default stack of 64 KiB overflows on nested JSON.
clang --target=wasm32-wasi -Os -mexec-model=reactor libcsv.c ./*.a -o ../umpire.wasm \
    -Wl,-z,stack-size=1048576,--stack-first,--strip-all \
    -Wl,--export=module_start,--export=module_call,--export=module_run \
    -Wl,--export=malloc,--export=free,--export=__stack_pointer
