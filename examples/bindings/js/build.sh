#!/usr/bin/env bash
# Writes the npm package to build/js, as a tarball and unpacked in build/js-work/package.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../../.."
# shellcheck source=examples/setup.sh
source examples/setup.sh

install_packages cmake make dpkg-dev clang lld llvm wasi-libc libclang-rt-dev-wasm32
command -v node >/dev/null || install_packages nodejs npm

here=$PWD/examples/bindings/js
out=$PWD/build/js
work=$PWD/build/js-work
package=$work/package
fetch_dependencies "$work/sources"

cmake -S "$here/module" -B "$work/build" -G "Unix Makefiles" --log-level=WARNING -Wno-dev \
    -DCMAKE_BUILD_TYPE=MinSizeRel -DCMAKE_SYSTEM_NAME=Generic -DCMAKE_C_COMPILER=clang \
    -DCMAKE_C_COMPILER_TARGET=wasm32-wasi -DUSE_URANDOM=OFF -Dumpire_can_bind_early=OFF \
    -DUMPIRE_JANSSON_SOURCE="$jansson" -DUMPIRE_CSV_SOURCE="$libcsv" \
    -DUMPIRE_UTF8PROC_SOURCE="$utf8proc" -DUMPIRE_LUA_SOURCE="$lua"
cmake --build "$work/build" --parallel "$(cores)" --target umpire_parts

rm -rf "$package" "$out"
mkdir -p "$package"/{relink,licences} "$out"

# libcsv's licence asks that a user can link with his own copy. We link in the way that he would.
cp "$work"/build/parts/*.a "$here/module/link.sh" "$libcsv"/{libcsv.c,csv.h} "$package/relink"
bash "$package/relink/link.sh"

cp LICENSE "$here/README.md" "$package"
cp -r "$here/examples" "$package"
cd "$package/licences"
cp "$jansson/LICENSE" jansson.txt
cp "$utf8proc/LICENSE.md" utf8proc.txt
sed '1d; /\*\//,$d' "$libcsv/libcsv.c" | cat - "$libcsv/COPYING.LESSER" >libcsv.txt
write_lua_licence Lua.txt
cat /usr/share/doc/wasi-libc/copyright /usr/share/common-licenses/Apache-2.0 >wasi-libc.txt

cd "$here"
[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund
npx tsc --project tsconfig.esm.json --outDir "$package/esm"
npx tsc --project tsconfig.cjs.json --outDir "$package/cjs"
echo '{"type": "commonjs"}' >"$package/cjs/package.json"
cp package.json "$package"
cd "$package"
npm pkg delete scripts devDependencies
npm pkg set "version=$(sed -n 's/^#define UMP_VERSION "\(.*\)"/\1/p' "$here/../../../include/umpire/base.h")"
echo "Made $out/$(npm pack --silent --pack-destination "$out")"
