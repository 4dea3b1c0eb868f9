# shellcheck shell=bash
# Sourced by the scripts that build Umpire, to install what they need.

# shellcheck disable=SC2034 # used by those scripts
build_packages=(build-essential cmake pkg-config libjansson-dev libcsv-dev libutf8proc-dev
    liblua5.4-dev libedit-dev locales)

cores() {
    getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

install_with_apt() {
    local package missing=()
    for package in "$@"; do
        if [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" != installed ]; then
            missing+=("$package")
        fi
    done
    [ "${#missing[@]}" -gt 0 ] || return 0

    if [ "$(id -u)" -ne 0 ] && ! command -v sudo >/dev/null; then
        echo "As root, run: apt-get install ${missing[*]}" >&2
        return 1
    fi
    echo "Installing ${missing[*]}"
    # One broken source fails the update, though the others may hold all that is needed.
    as_root apt-get update -qq || echo "Going on with the package lists as they are." >&2
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Only programs are looked for here, since CMake names any library that it cannot find.
check_without_apt() {
    echo "This is not Debian or Ubuntu. You need your system's equivalents of: $*"
    local package tool missing=()
    for package in "$@"; do
        case $package in
        lib* | check | locales) continue ;;
        build-essential) tool=cc ;;
        *) tool=$package ;;
        esac
        command -v "$tool" >/dev/null || missing+=("$tool")
    done
    if [ "${#missing[@]}" -gt 0 ]; then
        echo "Not found: ${missing[*]}" >&2
        return 1
    fi
}

# Installs those of the named Debian packages that are missing.
install_packages() {
    if command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; then
        install_with_apt "$@"
    else
        check_without_apt "$@"
    fi
}

# fetch_sources FOLDER PACKAGE... unpacks Debian source packages there, from wherever the machine
# gets its own packages. The machine's settings are left as they are.
fetch_sources() {
    local folder=$1 file
    [ "$(cat "$folder/fetched" 2>/dev/null)" != "${*:2}" ] || return 0
    mkdir -p "$folder/parts" "$folder/lists/partial"
    for file in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
        [ ! -f "$file" ] || sed -E 's/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$file" \
            >"$folder/parts/${file##*/}"
    done
    local options=(-qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$folder/parts"
        -o "Dir::State::Lists=$folder/lists" -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache=
        -o "APT::Sandbox::User=$(id -un)")
    apt-get "${options[@]}" update || echo "Going on with the source lists that came." >&2
    (cd "$folder" && apt-get "${options[@]}" source "${@:2}" && echo "${*:2}" >fetched)
}

# fetch_dependencies FOLDER unpacks the library's dependencies there, and sets jansson, libcsv,
# utf8proc and lua to their folders.
# shellcheck disable=SC2034 # used by the scripts that call it
fetch_dependencies() {
    fetch_sources "$1" jansson libcsv utf8proc lua5.4
    jansson=$(echo "$1"/jansson-*/)
    libcsv=$(echo "$1"/libcsv-*/)
    utf8proc=$(echo "$1"/utf8proc-*/)
    lua=$(echo "$1"/lua5.4-*/)
}

# write_lua_licence FILE, after fetch_dependencies. The licence is the comment that ends lua.h.
write_lua_licence() {
    sed -n '/^\* Copyright/,/^\*\*\*/s/^\*\( \|$\)//p' "$lua/src/lua.h" >"$1"
    grep -q "Permission is hereby granted" "$1"
}

# Exports UMPIRE, the command that the page and the packages are checked against. It is built
# unless that is set already.
find_native_command() {
    if [ -z "${UMPIRE:-}" ]; then
        install_packages "${build_packages[@]}"
        cmake -S . -B build/native -DBUILD_TESTING=OFF -DCMAKE_BUILD_TYPE=Debug
        cmake --build build/native --parallel "$(cores)" --target umpire_cli
        UMPIRE=$PWD/build/native/bin/umpire
    fi
    export UMPIRE
}
