#!/usr/bin/env bash
# Dependencies point one way. Prints each one that does not, and fails if there is any.
#
#   tests/layers.sh [BUILD]    BUILD is a folder in which the library is built; build/ by default
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
objects=${1:-build}/lib/CMakeFiles/umpire_core.dir

# The folders of lib/, from the bottom. Each may use only itself and those before it.
layers=(base io dice chart rules resolve odds script board game scenario journal play host study render call)

# Prints the lines "FOLDER/FILE VERB FOLDER/FILE ..." whose second folder is above their first.
upward() {
    awk -v layers="${layers[*]}" '
        BEGIN { for (i = split(layers, names); i > 0; i--) height[names[i]] = i }
        { split($1, user, "/"); split($3, used, "/") }
        height[used[1]] > height[user[1]] { print "lib/" $0 }'
}

unlisted_folders() {
    local file folder
    for file in lib/*/*.[ch]; do
        folder=${file#lib/}
        [[ " ${layers[*]} " == *" ${folder%/*} "* ]] || echo "$file is in no layer"
    done
}

upward_includes() {
    (cd lib && grep -E '^\s*#\s*include' -- */*.[ch]) |
        sed -E 's,^([^:]*):[^"<]*["<](\.\./)*([^">]*).*,\1 includes \3,' | upward
}

# A public function is declared for every layer, so only the object files show who calls it.
upward_symbols() {
    local sources
    sources=$(cd lib && printf '%s.o\n' */*.c)
    (cd "$objects" && xargs nm -A -P -g <<<"$sources") | sed 's/\.o: / /' | awk '
        $3 == "U" { user[++uses] = $1; symbol[uses] = $2; next }
        { home[$2] = $1 }
        END { for (i = 1; i <= uses; i++) print user[i], "needs", home[symbol[i]], "for", symbol[i] }' |
        upward
}

# The kernel of a game has no files or JSON, even by way of another header.
kernel_input_and_output() {
    local file
    for file in lib/game/*.[ch]; do
        "${CC:-cc}" -M -MG -Ilib -Iinclude "$file" | tr -s ' ' '\n' | awk -v file="$file" '
            /^lib\/(.*\/)?io\/|(^|\/)(jansson|stdio)\.h$/ && !/\/bits\// { print file, "reaches", $0 }'
    done
}

# A quoted header must lie in the includer's own tree.
strays() {
    local file header
    git grep -E '^\s*#\s*include' -- "$1/*.[ch]" | sed -E 's/^([^:]*):[^"<]*(["<][^">]*).*/\1 \2/' |
        while read -r file header; do
            case $header in
            \"*) [[ $(realpath -qe "${file%/*}/${header#?}") == "$PWD/$1"/* ]] && continue ;;
            \<umpire/internal/*) [ "$1" = rulesets ] && continue ;;
            \<jansson.h | \<csv.h | *..*) ;;
            *) [ -e "lib/${header#?}" ] || continue ;;
            esac
            echo "$file may not include ${header#?}"
        done
}

# A check that cannot run, as for want of an object file, stops the script.
shopt -s inherit_errexit
found=$(
    unlisted_folders
    upward_includes
    upward_symbols
    kernel_input_and_output
    strays examples
    strays rulesets
    git grep -liE 'morschauser|tucker|rulesets/' -- 'lib/*.[ch]' | sed 's/$/ names a ruleset/' || true
)
[ -z "$found" ] || {
    echo "$found" >&2
    exit 1
}
