#!/usr/bin/env bash
# Builds the Python package, as one wheel in build/python.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../../.."
# shellcheck source=examples/setup.sh
source examples/setup.sh

install_packages build-essential cmake dpkg-dev python3-wheel python3-venv

here=examples/bindings/python
out=$PWD/build/python
work=$PWD/build/python-work
fetch_dependencies "$work/sources"

cmake -S "$here" -B "$work/build" --log-level=WARNING -Wno-dev -DCMAKE_BUILD_TYPE=Release \
    -DJANSSON_SOURCE="$jansson" -DCSV_SOURCE="$libcsv" \
    -DUMPIRE_UTF8PROC_SOURCE="$utf8proc" -DUMPIRE_LUA_SOURCE="$lua"
cmake --build "$work/build" --parallel "$(cores)" --target umpire

version=$(sed -n 's/^#define UMP_VERSION "\(.*\)"$/\1/p' include/umpire/base.h)
package=$work/wheel/umpire
about=$work/wheel/umpire-$version.dist-info
rm -rf "$work/wheel" "$out"
mkdir -p "$package/lib" "$about/licenses/libcsv" "$out"

cp "$here"/umpire/{*.py,py.typed} "$package"
for library in libumpire.so.1 libcsv.so.3; do
    strip --strip-unneeded -o "$package/lib/$library" "$work/build/lib/$library"
done

cp "$here/NOTICE" "$about/licenses"
cp LICENSE "$about/licenses/umpire.txt"
cp "$jansson/LICENSE" "$about/licenses/jansson.txt"
cp "$utf8proc/LICENSE.md" "$about/licenses/utf8proc.txt"
write_lua_licence "$about/licenses/lua.txt"
cp "$libcsv"/{COPYING.LESSER,libcsv.c,csv.h} "$about/licenses/libcsv"

# The tag names the newest glibc whose symbols are used, so pip refuses a system that is too old.
glibc=$(readelf --version-info "$package"/lib/* | grep -o 'GLIBC_2\.[0-9]*' | sort -V | tail -n 1)
cat >"$about/WHEEL" <<END
Wheel-Version: 1.0
Generator: build.sh
Root-Is-Purelib: false
Tag: py3-none-manylinux_2_${glibc#GLIBC_2.}_$(uname -m)
END
cat - "$here/README.md" >"$about/METADATA" <<END
Metadata-Version: 2.1
Name: umpire
Version: $version
Summary: Adjudicates tabletop wargames: rulings, exact odds, whole games and battles
License: MIT, with libcsv under the LGPL 2.1 or later
Classifier: Operating System :: POSIX :: Linux
Classifier: Topic :: Games/Entertainment :: Board Games
Classifier: Typing :: Typed
Requires-Python: >=3.9
Description-Content-Type: text/markdown

END
# Debian's own Python has the package that was installed above, and another on the PATH may not.
/usr/bin/python3 -m wheel pack --dest-dir "$out" "$work/wheel"
