#!/usr/bin/env bash
# Uses Umpire as a tool author would, away from the checkout: from its package, and from its git URL.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=examples/setup.sh
source examples/setup.sh

install_packages "${build_packages[@]}" git file dpkg-dev python3 default-jdk-headless
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# expect TEXT COMMAND... runs the command, whose output must hold the text.
expect() {
    "${@:2}" >"$scratch/output"
    grep -F -m 1 -- "$1" "$scratch/output" || {
        cat "$scratch/output"
        return 1
    }
}

# build_host FOLDER HOW_TO_GET_UMPIRE [CMAKE_OPTION...]
build_host() {
    mkdir "$1"
    cp "$root/examples/hosts/ruling.c" "$1"
    printf '%s\n' 'cmake_minimum_required(VERSION 3.18)' 'project(host C)' 'enable_testing()' "$2" \
        'add_executable(host ruling.c)' 'target_link_libraries(host PRIVATE umpire::umpire)' \
        >"$1/CMakeLists.txt"
    cmake -S "$1" -B "$1/build" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "${@:3}"
    cmake --build "$1/build" --parallel "$(cores)"
    expect "5 figures lost" "$1/build/host"
}

echo "== The packages"
cmake -S . -B build-ci/release -DCMAKE_BUILD_TYPE=Release -DBUILD_TESTING=OFF
cmake --build build-ci/release --parallel "$(cores)"
cpack --config build-ci/release/CPackConfig.cmake -B "$scratch/packages"
cd "$scratch"
expect bin/umpire tar -tf packages/umpire-*.tar.gz
expect libjansson dpkg-deb --field packages/umpire_*.deb Depends
expect libutf8proc dpkg-deb --field packages/umpire_*.deb Depends
expect liblua5.4 dpkg-deb --field packages/umpire_*.deb Depends
dpkg-deb --extract packages/umpire_*.deb installed
prefix=$scratch/installed/usr
library=$(find "$prefix" -name libumpire.so.1)
test -f "$prefix/share/man/man1/umpire.1.gz" -o -f "$prefix/share/man/man1/umpire.1"
expect "May move 6 inches" "$prefix/bin/umpire" tucker move unit=infantry

echo "== What is exported, and the headers alone"
exports=$root/tests/release/exports.txt
nm -D --defined-only "$library" | awk '{print $3}' | LC_ALL=C sort | diff "$exports" -
sed -n 's/^UMP_API[^(]*\(ump_[a-z_]*\)(.*/\1/p' "$prefix"/include/umpire/*.h | LC_ALL=C sort |
    diff "$exports" -
for header in "$prefix"/include/umpire/*.h; do
    for compiler in "cc -std=c11 -x c" "c++ -std=c++11 -x c++"; do
        echo "#include <umpire/${header##*/}>" |
            $compiler -Wall -Wextra -Wpedantic -Werror -fsyntax-only -I "$prefix/include" -
    done
done

echo "== Of jansson, nothing later than 2.13, and no writer, which would ask the locale"
if nm -D --undefined-only "$library" | grep -E 'json_(object_(get|set|del|set_new)n|dump)'; then
    exit 1
fi

echo "== pkg-config, shared and static"
export PKG_CONFIG_PATH=${library%/*}/pkgconfig
read -ra shared <<<"$(pkg-config --cflags --libs umpire)"
read -ra static <<<"$(pkg-config --cflags --libs --static umpire)"
cc "$root/examples/hosts/ruling.c" "${shared[@]}" -Wl,-rpath,"${library%/*}" -o shared-host
cc "$root/examples/hosts/ruling.c" "${static[@]/#-lumpire/-l:libumpire.a}" -o static-host
expect "5 figures lost" ./shared-host
expect "5 figures lost" ./static-host
# Only a host that allows scripts takes Lua's code out of the static library.
cc "$root"/examples/cli/*.c "${static[@]/#-lumpire/-l:libumpire.a}" -o static-umpire
expect "May move 6 inches" ./static-umpire skirmish move pace=walk --rules "$root/tests/samples/skirmish"

echo "== find_package, and the plug-in's recipe"
build_host found 'find_package(umpire REQUIRED)' -DCMAKE_PREFIX_PATH="$prefix"
cp -r "$root/examples/plugin" plugin
cmake -S plugin -B plugin/build -DCMAKE_PREFIX_PATH="$prefix"
cmake --build plugin/build
expect "of which 0 fail" "$prefix/bin/umpire" test broadside --plugin plugin/build/broadside.so

echo "== Python and Java"
expect "5 figures lost" python3 "$root/examples/hosts/ruling.py" "$library"
javac --release 11 -Xlint:all -Werror -d classes "$root/examples/hosts/Ruling.java"
expect '"defender_losses": 5' java -cp classes Ruling "$prefix/bin/umpire"

echo "== FetchContent, with nothing of ours leaking into the parent"
build_host fetched "include(FetchContent)
FetchContent_Declare(umpire GIT_REPOSITORY file://$root GIT_TAG $(git -C "$root" rev-parse HEAD))
FetchContent_MakeAvailable(umpire)"
expect "Total Tests: 0" ctest --test-dir fetched/build -N
if grep -E '^(BUILD_TESTING|CMAKE_BUILD_TYPE:STRING=.)' fetched/build/CMakeCache.txt ||
    grep -E '"command".* -(W|std|f).*fetched/ruling.c' fetched/build/compile_commands.json; then
    echo "Our settings reached the parent project." >&2
    exit 1
fi
