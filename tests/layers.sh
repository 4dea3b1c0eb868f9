#!/usr/bin/env bash
# Dependencies point one way. Prints each #include that does not, and fails if there is one.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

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

found=$(
    strays examples
    strays rulesets
    git grep -liE 'morschauser|tucker|rulesets/' -- 'lib/*.[ch]' | sed 's/$/ names a ruleset/' || true
)
[ -z "$found" ] || {
    echo "$found" >&2
    exit 1
}
